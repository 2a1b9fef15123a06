"""The four dialects that no test can run for real, against the stand-in in cloud.py."""

import hashlib
import json
import random
import re
import sqlite3
from contextlib import closing

import duckdb
import pytest

import assoc_orchestrator as assoc
from assoc_orchestrator.runtime.templates import load_macros
from support import cloud, oracle
from support.project import ROOT, shared_file

MEASURES = "zhang,jaccard,certainty,kulczynski,cosine,imbalance_ratio,odds_ratio,chi_squared"
TABLE = {"columns": ["store", "Item Name"], "max_size": 2}
# Each flow runs on every dialect and must give what it gives on DuckDB. The last column is a
# piece of SQL which shows that the flow took the path that it is named after.
FLOWS = {
    "dense": ("mine", "dense", {"min_count": 20, "max_size": 4}, "part_3"),
    "sparse": ("mine", "sparse", {"min_support": 0.01, "min_lift": 1.1}, "as wanted"),
    "integer items": ("mine", "dense", {"item": "number", "max_size": 2}, "_item_masks"),
    "two basket columns": ("mine", "sparse", {"basket": ["order", "weight"]}, "rarer.basket_2"),
    "top_k": ("mine", "dense", {"top_k": 3, "max_size": 2}, "limit 3"),
    "support advice": ("mine", "sparse", {"min_count": 900}, "low_item"),
    "lift advice": ("mine", "dense", {"min_lift": 99, "max_size": 2}, "as all_rules"),
    "closer rule bound": (
        "mine",
        "dense",
        {"max_size": 2, "min_confidence": 0.7, "max_rules": 20},
        "as movable",
    ),
    "downloads": ("download", "dense", {"max_size": 2, "null_rows": "all"}, "_bad_data"),
    "sas": ("download", "dense", {"max_size": 2, "preset": "sas", "layout": "sas"}, "_LHAND"),
    "mlxtend": ("download", "dense", {"max_size": 2, "layout": "mlxtend"}, "kulczynski"),
    "where": ("mine", "dense", {"max_size": 2, "where": "number > 0"}, "number > 0"),
    "numbers in text": (
        "mine",
        "dense",
        {"max_size": 1, "where": "store = 1 and digits > 100000000000000007"},
        "as beyond_double",
    ),
    "segments": ("mine", "dense", {"by": "store", "max_size": 2}, "as plain_id"),
    "non-redundant": ("mine", "dense", {"non_redundant": True, "max_size": 3}, "best_confidence"),
    "measures": ("mine", "dense", {"measures": MEASURES, "max_size": 2}, "as chi_squared"),
    "closed": ("mine", "dense", {"itemsets": "closed", "max_size": 2}, "superset_basket_count"),
    "item constraints": (
        "mine",
        "dense",
        {"consequent_item": ["it's"], "exclude_item": ["Tea"], "max_size": 2},
        "as wanted_itemsets",
    ),
    "holdout": ("mine", "dense", {"holdout": 0.3, "max_size": 2}, "as holdout_lift"),
    "score and evidence": ("revisit", "dense", {"max_size": 2}, "as new_lift"),
    "recommend": ("recommend", "sparse", {"min_count": 2, "max_size": 3}, "popular.list_length"),
    "evaluate": ("evaluate", "dense", {"max_size": 2}, "as mean_reciprocal_rank"),
    "profile": ("profile", "sparse", {}, "as is_suggested"),
    "quantity": ("mine", "dense", {"quantity": "number", "max_size": 2}, "quantity"),
    "lists": ("mine", "dense", {"shape": "list", "item": "listed", "max_size": 2}, "cell_1"),
    "table": ("mine", "dense", TABLE | {"shape": "table", "basket": None, "item": None}, "cell_2"),
    "outliers": ("outliers", "dense", TABLE, "as fpof"),
    "sequences": ("sequences", "dense", {"max_size": 2, "max_gap": "9d"}, "as median_gap"),
    "comparison": ("compare", "dense", {"by": "store"}, "as comparison_text"),
    "publish": ("publish", "dense", {"max_size": 1}, "_old_rules"),
    "clean": ("clean", None, {}, "drop table"),
}
DIALECTS = list(cloud.FUNCTIONS)
ITEMS = ["tea", "Tea", "it's", "back\\slash", 'é, "ü"', "${x}\n`"]
ARRAY_COLUMNS = {"items", "antecedent", "consequent", "itemsets", "antecedents", "consequents"}
LEFTOVER = "assoc_work_0000000100000000_items"


def lines(shape):
    """Rows of (order, weight, Item Name, number), with repeats and each kind of missing value."""
    chance = random.Random(1)
    rows = [(1, 0.5, " ", None), (None, 0.5, "tea", 1), (2, float("nan"), "tea", 1)]
    for order in range(150):
        numbers = [chance.randrange(6) for _ in range(5)]
        if shape == "sparse":
            numbers = [*numbers[: order % 5], 6 + order % 40, 46 + order % 30]
        # Times 7, so that the order of the numbers is not that of their text.
        rows += [(order, 0.5, (ITEMS[n:] or [f"item {n}"])[0], n * 7) for n in numbers]
    return rows


def database(shape=None):
    duck = duckdb.connect(config={"threads": 1})
    duck.execute("create schema s")
    if shape:
        duck.execute(
            'create table s.lines as select unnest(?) as "order", unnest(?) as weight,'
            ' unnest(?) as "Item Name", unnest(?) as number',
            [list(column) for column in zip(*lines(shape), strict=True)],
        )
        duck.execute("alter table s.lines add column store integer")
        duck.execute('update s.lines set store = "order" % 2')
        duck.execute("alter table s.lines add column digits varchar")
        duck.execute("update s.lines set digits = 100000000000000000 + number")
        duck.execute("alter table s.lines add column listed varchar")
        duck.execute("update s.lines set listed = concat_ws(';', number, 'x' || number % 3)")
        duck.execute("alter table s.lines add column day varchar")
        duck.execute("""update s.lines set day = date '2024-01-01' + cast("order" // 9 as int)""")
    return duck


def in_order(rows):
    return sorted((list(row.items()) for row in rows), key=repr)


class Calls:
    """The calls that flows name. Each gives plain values to compare."""

    def __init__(self, duck, connection, dialect):
        self.duck = duck
        self.connection = connection
        self.dialect = dialect
        self.host = {"work_schema": "s"} | ({} if connection is duck else {"dialect": dialect})

    def _call(self, function, settings):
        settings = {"basket": "order", "item": "Item Name"} | settings | self.host
        return function(self.connection, "s.lines", **settings)

    def mine(self, **settings):
        with self._call(assoc.mine, settings) as found:
            tables = found.itemsets, found.itemset_items, found.rules, found.top_rules()
            return [in_order(table.rows()) for table in (*tables, found.summary)]

    def download(self, **settings):
        with self._call(assoc.mine, settings) as found:
            tables = [found.itemsets, found.rules, *[found.bad_data] * (found.bad_data is not None)]
            # As text, since NaN equals nothing.
            rows = [repr(in_order(self._downloaded(table))) for table in tables]
            return rows, len(found.rules), repr(found)

    def _downloaded(self, table):
        """Redshift's type for arrays does not say that they are, so they come as JSON text."""
        as_text = ARRAY_COLUMNS if self.dialect == "redshift" else ()
        return [
            {name: json.loads(value) if name in as_text else value for name, value in row.items()}
            for row in table.to_arrow().to_pylist()
        ]

    def revisit(self, **settings):
        with self._call(assoc.mine, settings) as found:
            rule_id = min(rule["rule_id"] for rule in found.rules.rows())
            with (
                self._call(assoc.score, {"rules": found, "where": "store = 1"}) as scores,
                found.evidence(rule_id) as baskets,
            ):
                tables = scores.rules, scores.summary, baskets
                return [in_order(table.rows()) for table in tables], repr(scores), repr(baskets)

    def recommend(self, **settings):
        with (
            self._call(assoc.mine, settings) as found,
            self._call(assoc.recommend, {"rules": found, "fill_popular": True}) as offers,
        ):
            return [
                in_order(table) for table in (offers, offers.summary.rows(), found.also_bought())
            ]

    def evaluate(self, **settings):
        with self._call(assoc.evaluate, settings) as found:
            return found.evaluation.rows(), found.summary.rows()

    def outliers(self, **settings):
        with assoc.outliers(self.connection, "s.lines", **settings, **self.host) as found:
            return in_order(found.outliers)

    def sequences(self, **settings):
        settings |= {"customer": "digits", "time": "day", "item": "store"} | self.host
        with assoc.sequences(self.connection, "s.lines", **settings) as found:
            return in_order(found.sequences.rows()), in_order(found.sequence_rules.rows())

    def compare(self, **settings):
        with self._call(assoc.compare, settings) as found:
            return in_order(found), found.summary.rows()

    def profile(self, **settings):
        with self._call(assoc.profile, settings) as found:
            return [in_order(table.rows()) for table in (found.supports, found.summary)]

    def publish(self, **settings):
        settings |= {"out_schema": "s"}
        self._call(assoc.mine, settings).close()
        with pytest.raises(assoc.AssocError, match="already holds results"):
            self._call(assoc.mine, settings)
        self._call(assoc.mine, settings | {"overwrite": True, "min_count": 90}).close()
        return self.duck.execute("from s.itemsets order by all").fetchall()

    def clean(self):
        self.duck.execute(f"create table s.{LEFTOVER} (a int); create table s.kept (a int)")
        return [table["table_name"] for table in assoc.clean(self.connection, **self.host)]


def outcome(flow, dialect):
    """What a flow gives, the tables that it leaves, and the statements that it sends."""
    call, shape, settings, _ = FLOWS[flow]
    with closing(database(shape)) as duck:
        connection = duck if dialect == "duckdb" else cloud.Connection(duck, dialect)
        given = getattr(Calls(duck, connection, dialect), call)(**settings)
        left = duck.execute("select table_name from duckdb_tables() order by all").fetchall()
        return given, left, [] if connection is duck else connection.statements


@pytest.fixture(scope="module", params=FLOWS)
def flow(request):
    return request.param, outcome(request.param, "duckdb")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_flow_gives_what_duckdb_gives(flow, dialect):
    name, (expected, expected_left, _) = flow
    given, left, statements = outcome(name, dialect)
    assert given == expected
    assert left == expected_left
    assert FLOWS[name][-1] in "\n".join(statements)


def test_redshift_sums_fishers_test_term_by_term():
    tables = [(3, 4, 5, 9), (1, 7, 6, 20), (0, 2, 2, 9), (4, 4, 9, 9), (260, 500, 500, 1000)]
    tables += [(240, 500, 500, 1000), (90, 100, 120, 5000), (5, 5, 5, 6)]
    with closing(database()) as duck:
        connection = cloud.Connection(duck, "redshift")
        duck.execute("create table counts (b bigint, x bigint, y bigint, n bigint)")
        duck.executemany("insert into counts values (?, ?, ?, ?)", tables)
        p = load_macros("redshift").fisher_p("b", "x", "y", "n")
        rows = connection.execute(f"select b, x, y, n, {p} from counts").fetchall()
    expected = {table: oracle.fisher_p(*table) for table in tables}
    assert {row[:4]: row[4] for row in rows} == pytest.approx(expected, rel=1e-9, abs=0)


def test_redshift_keeps_the_significant_rules():
    found = []
    for dialect in ("duckdb", "redshift"):
        with closing(database("sparse")) as duck:
            connection = duck if dialect == "duckdb" else cloud.Connection(duck, dialect)
            calls = Calls(duck, connection, dialect)
            settings = {"item": "paired", "min_count": 5, "max_size": 2, "alpha": 0.05}
            duck.execute(
                'create or replace table s.lines as select range as "order",'
                " unnest([range % 3, 10 + range % 3, 20 + range % 4]) as paired from range(240)"
            )
            found.append(calls.mine(min_confidence=0.2, **settings)[2])
    assert found[0] == found[1]
    assert len(found[0]) == 6


@pytest.mark.parametrize("dialect", [*DIALECTS, "duckdb", "postgres", "spark", "trino"])
def test_every_dispatch_finds_a_macro_as_dbt_demands_when_it_parses(dialect):
    files = (ROOT / "macros").rglob("*.sql")
    text = "".join(file.read_text("utf-8") for file in files)
    parent = {"redshift": "postgres", "databricks": "spark"}.get(dialect, dialect)
    defined = re.findall(rf"macro (?:{dialect}|{parent}|default)__(\w+)", text)
    assert set(re.findall(r'adapter.dispatch\("(\w+)"', text)) == set(defined)


class WithoutAutocommit(cloud.Connection):
    """As Redshift's driver, it begins a transaction for any statement that is outside one."""

    autocommit = False

    def __init__(self, duck):
        super().__init__(duck, "redshift")
        duck.begin()

    def commit(self):
        self.duck.commit().begin()

    def rollback(self):
        self.duck.rollback().begin()


def test_results_are_committed_where_the_driver_does_not_do_it():
    with closing(database("dense")) as duck:
        connection = WithoutAutocommit(duck)
        calls = Calls(duck, connection, "redshift")
        with pytest.raises(assoc.AssocError, match="engine failed"):
            calls.mine(where='cast(trim("Item Name") as integer) = 1')
        published = calls.publish(max_size=1)
        connection.rollback()
        assert duck.execute("from s.itemsets order by all").fetchall() == published != []


@pytest.fixture(scope="module", params=DIALECTS)
def warehouse(request):
    with closing(database()) as duck:
        yield cloud.Connection(duck, request.param)


def on_words(warehouse, expression):
    """Words from all over the 63-bit range, and an expression's value for each `word`."""
    chance = random.Random(2)
    words = [2**place - less for place in range(63) for less in (0, 1)] + [2**63 - 1]
    words += [chance.getrandbits(63) for _ in range(200)]
    warehouse.duck.execute(
        "create or replace table words as select unnest(?) as word, 1 as one", [words]
    )
    return dict(warehouse.execute(f"select word, {expression} from words").fetchall())


@pytest.mark.parametrize(
    ("primitive", "arguments", "meaning"),
    [
        ("popcount", ["word"], int.bit_count),
        ("bit_of", ["word", 62], lambda word: word >> 62),
        ("bit_at", ["mod(word, 63)"], lambda word: 1 << word % 63),
        ("int_divide", ["word", 2**62], lambda word: word // 2**62),
        ("rule_id", [5, "word"], lambda word: 5 ^ (word % 2**62 * 2 + word // 2**62)),
        ("item_id", ["word"], lambda w: int(hashlib.md5(b"%d" % w).hexdigest(), 16) >> 65),
    ],
)
def test_integer_primitive_is_exact_on_63_bits(warehouse, primitive, arguments, meaning):
    values = on_words(warehouse, getattr(load_macros(warehouse.dialect), primitive)(*arguments))
    assert values == {word: meaning(word) for word in values}


def test_lanes_are_all_used_and_never_negative(warehouse):
    lanes = on_words(warehouse, load_macros(warehouse.dialect).lane_of("one, word", 7))
    assert set(lanes.values()) == set(range(7))


@pytest.mark.parametrize("text", [*ITEMS, "\\", "\\'", "a\r\nb"])
def test_any_text_survives_quoting(warehouse, text):
    literal = load_macros(warehouse.dialect).text_literal(text)
    assert warehouse.execute(f"select {literal}").fetchall() == [(text,)]


@pytest.mark.parametrize(
    ("name", "parts"),
    [("s", ["s"]), ('"lake"."s"', ["lake", "s"]), ('lake."a.""b"', ["lake", 'a."b'])],
)
def test_schema_names_split_only_outside_quotes(name, parts):
    assert load_macros("trino").name_parts(name) == parts


@pytest.mark.parametrize(
    ("dialect", "sql", "complaint"),
    [
        ("redshift", "select bit_count(word) from words", "not known to have"),
        ("snowflake", "select word >> 1 from words", "no bit operator"),
        ("redshift", "select 1 as delta", "reserves"),
        ("redshift", "vacuum words", "cannot read"),
    ],
)
def test_stand_in_refuses_foreign_sql(dialect, sql, complaint):
    with pytest.raises(AssertionError, match=complaint):
        cloud.parsed(sql, dialect)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.one_python
def test_retail_to_size_five_with_rules_and_findings_takes_few_statements(dialect):
    with closing(database()) as duck:
        duck.execute(
            "create table s.lines as select basket, unnest(split(trim(line), ' '))::int as item"
            " from"
            " (select row_number() over () as basket, line from read_csv(?, columns={line: text}))",
            [str(shared_file("retail.dat.gz"))],
        )
        connection = cloud.Connection(duck, dialect)
        settings = {"basket": "basket", "item": "item", "min_count": 18, "max_size": 5}
        assoc.mine(connection, "s.lines", dialect=dialect, work_schema="s", **settings).close()
    assert any("_findings " in statement for statement in connection.statements)
    assert len(connection.statements) <= 45


@pytest.mark.parametrize("named", [{}, {"dialect": "oracle"}, {"dialect": "no such"}], ids=str)
def test_a_connection_to_another_engine_is_refused_by_name(named):
    with (
        closing(sqlite3.connect(":memory:")) as connection,
        pytest.raises(assoc.AssocError, match=f"adapter {named.get('dialect', 'sqlite3')}; it has"),
    ):
        assoc.mine(connection, "lines", work_schema="s", **named)


def test_a_connection_need_not_allow_weak_references():
    class Connection:
        __slots__ = ("inner",)

        def cursor(self):
            return self.inner.cursor()

    settings = {"basket": "order", "item": "number", "max_size": 2}
    with closing(database("dense")) as duck:
        connection = Connection()
        connection.inner = cloud.Connection(duck, "snowflake")
        expected = assoc.mine(duck, "s.lines", **settings)
        with assoc.mine(
            connection, "s.lines", dialect="snowflake", work_schema="s", **settings
        ) as result:
            assert in_order(result.itemsets.rows()) == in_order(expected.itemsets.rows())
