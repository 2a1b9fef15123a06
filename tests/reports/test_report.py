"""What a report holds, where it reads from, and what it may replace."""

import shutil
from itertools import combinations

import duckdb
import pyarrow
import pytest

from assoc_orchestrator import AssocError, load, mine, outliers, report, sequences
from assoc_orchestrator.reports import make_report, making
from assoc_orchestrator.reports.contents import Limits
from support.command import assoc_rules, refusal
from support.reports import (
    BASKETS,
    LONG_ID,
    ODD_NAME,
    OUTLIERS,
    SEQUENCES,
    as_dbt_leaves,
    contents,
    lines,
    loaded,
)

SETTINGS = {"basket": "b", "item": "i", "min_count": 2}


@pytest.fixture(autouse=True)
def no_library(monkeypatch):
    """Packing it is most of the time that a small report takes. The browser's tests do that."""
    monkeypatch.setattr("assoc_orchestrator.reports.page._packed_library", str)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "results"
    mine(lines(BASKETS), **SETTINGS, out=folder).close()
    return folder


def rules_in(made):
    return contents(made.html)["baskets"]["rules"]


def test_many_rules_are_chosen_so_that_a_small_segment_has_its_share(engine, monkeypatch):
    monkeypatch.setattr(making, "_FULL", Limits(rules=8, segments=5, outliers=1, sequences=1))
    shops = {"big": [[1, 2, 3]] * 6 + [[4]] * 6, "small": [[1, LONG_ID]] * 2}
    rows = [
        {"a shop": shop} | line
        for shop, baskets in shops.items()
        for line in lines(baskets).to_pylist()
    ]
    # Mined here and copied, since mining on Spark would take most of a minute.
    with mine(pyarrow.Table.from_pylist(rows), by="a shop", **SETTINGS) as result:
        mined = {
            "rules": result.rules.to_arrow().drop_columns("conviction").to_pydict(),
            "itemsets": result.itemsets.to_arrow().to_pydict(),
            "summary": {
                name: [result.summary[name]]
                for name in ("source", "format_version", "mining_settings")
            }
            | {"column_ranges": ["null"]},
        }
    found = contents(make_report(*loaded(engine, mined), None).html)["baskets"]
    ids = set(map(str, mined["rules"]["rule_id"]))
    assert (found["rule_count"], found["quota"]) == (14, 2)
    assert 2 < len(found["rules"]) <= 8
    assert {rule["id"] for rule in found["rules"]} <= ids
    small = found["rules"][-1]
    assert small["segment_values"] == ["small"]
    assert sorted(small["antecedent"] + small["consequent"]) == ["1", str(LONG_ID)]
    assert [(row["segment_values"], row["rule_count"]) for row in found["segments"]] == [
        (["big"], 12),
        (["small"], 2),
    ]
    assert found["items"][0] == {"items": ["1"], "basket_count": 8}


def test_many_rules_are_chosen_so_that_each_item_has_its_share(monkeypatch):
    monkeypatch.setattr(making, "_FULL", Limits(rules=40, segments=1, outliers=1, sequences=1))
    baskets = [list("abcde")] * 9 + [list(pair) for pair in combinations("wxyz", 2)] * 2
    rules = rules_in(mine(lines(baskets), **SETTINGS).report())
    assert len(rules) <= 40
    assert {item for rule in rules for item in rule["consequent"]} == set("abcdewxyz")


@pytest.mark.every_engine
def test_outliers_and_sequences_need_no_rules(engine):
    found = contents(make_report(*loaded(engine, OUTLIERS | SEQUENCES), None).html)
    outliers = found["outliers"]
    assert outliers["ids"] == [ODD_NAME, "place"]
    assert (outliers["row_count"], outliers["breaking_count"]) == (3, 1)
    assert outliers["rows"][0]["id_values"] == ["<b>south</b>", str(LONG_ID)]
    assert [row["place"] for row in outliers["exceptions"]] == [1, 1]
    assert [row["element_numbers"] for row in found["sequences"]["rows"]] == [[1, 2, 2, 3], [1]]
    assert found["sequence_rules"]["rows"][0]["median_gap"] == 2.5


@pytest.mark.parametrize(
    ("out", "settings"),
    [
        ("results.duckdb", {"name": "may"}),
        ("results", {"format": "csv", "layout": "sas"}),
        ("results", {"layout": "mlxtend"}),
        ("results", {"itemsets": "maximal"}),
    ],
)
def test_every_place_and_layout_gives_the_same_rules(results, tmp_path, out, settings):
    expected = contents(report(results).html)["baskets"]
    with mine(lines(BASKETS), **SETTINGS, **settings, out=tmp_path / out) as result:
        assert contents(result.report().html)["baskets"] == expected
    stored = report(tmp_path / out, stored_name=settings.get("name"))
    assert contents(stored.html)["baskets"] == expected


@pytest.mark.parametrize(
    ("out", "settings"),
    [("results.duckdb", {"layout": "mlxtend"}), ("results", {"format": "csv", "layout": "sas"})],
)
def test_findings_reach_the_report_from_every_place_and_layout(tmp_path, out, settings):
    source = lines([["jam", "tea"]] * 30 + [["egg", "ham"]] * 70 + [["oil"]] * 9)
    with mine(source, **SETTINGS, **settings, out=tmp_path / out) as result:
        rows = [{"rank": row["rank"], "finding": row["finding_text"]} for row in result.findings]
        assert "jam" in rows[0]["finding"]
        assert contents(result.report().html)["findings"] == {"count": len(rows), "rows": rows}
    assert contents(report(tmp_path / out).html)["findings"]["rows"] == rows
    assert contents(load(tmp_path / out).report().html)["findings"]["rows"] == rows


@pytest.mark.needs_dbt
def test_the_tables_of_dbt_are_found_in_any_schema_of_its_database(results, tmp_path):
    database, expected = tmp_path / "shop.duckdb", rules_in(report(results))
    as_dbt_leaves(results, database, "mining")
    assert rules_in(report(database)) == expected
    as_dbt_leaves(results, database, "main")
    with pytest.raises(AssocError, match="in main and mining; choose one with `schema`"):
        report(database)
    assert rules_in(report(database, "mining")) == expected

    (tmp_path / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    profile = "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb}}}"
    (tmp_path / "profiles.yml").write_text(profile)
    assert rules_in(report(dbt_project=tmp_path)) == expected
    assert rules_in(report("mining", dbt_project=tmp_path)) == expected


def test_results_load_from_the_schema_main_or_else_from_the_only_one(results, tmp_path):
    database = tmp_path / "shop.duckdb"
    as_dbt_leaves(results, database, "mining")
    with load(database) as loaded, load(results) as expected:
        count = len(expected.rules)
        assert len(loaded.rules) == count > 0
    as_dbt_leaves(results, database, "trial")
    with pytest.raises(AssocError, match="in mining and trial; name one of those schemas"):
        load(database)
    as_dbt_leaves(results, database, "main")
    with duckdb.connect(database) as connection:
        connection.execute("delete from main.assoc_rules")
    with load(database) as loaded:
        assert len(loaded.rules) == 0


def test_a_users_tables_with_our_names_are_left_out(results, tmp_path):
    database, expected = tmp_path / "shop.duckdb", contents(report(results).html).keys()
    as_dbt_leaves(results, database, "mining")
    with duckdb.connect(database) as connection:
        for table in ("outliers", "exceptions", "sequences", "sequence_rules", "itemsets"):
            for schema in ("main", "mining"):
                connection.execute(f"create table {schema}.{table} as select 1 as theirs")
        assert contents(report(connection, "mining").html).keys() == expected
    assert contents(report(database).html).keys() == expected


def test_an_outliers_model_of_dbt_is_found_by_its_side_tables():
    connection, rows = duckdb.connect(), [{"sky": "blue", "dry": key > 0} for key in range(40)]
    connection.from_arrow(pyarrow.Table.from_pylist(rows)).create("days")
    result = outliers(connection, "days")
    expected = contents(result.report().html)["outliers"]

    def build(model):
        tables = {"": result.outliers, "__exceptions": result.exceptions, "__run": result.summary}
        for suffix, table in tables.items():
            connection.execute(f"create table {model}{suffix} as from {table.relation}")

    build("odd_days")
    assert contents(report(connection, "main").html)["outliers"] == expected
    build("odd_nights")
    with pytest.raises(AssocError, match="stored_name"):
        report(connection, "main")
    assert contents(report(connection, "main", stored_name="odd_days").html)["outliers"] == expected


def test_only_a_report_is_replaced_and_only_when_asked(results, tmp_path):
    ours, theirs = tmp_path / "new" / "ours.html", tmp_path / "theirs.html"
    theirs.write_text("<!doctype html>\n<p>Mine")
    assert report(results, out=ours).html == ours.read_text("utf-8")
    with pytest.raises(AssocError, match="already holds a report; give `overwrite`"):
        report(results, out=ours)
    report(results, out=ours, overwrite=True)
    with pytest.raises(AssocError, match="is not from assoc"):
        report(results, out=theirs, overwrite=True)
    with pytest.raises(AssocError, match="Cannot write"):
        report(results, out=theirs / "below.html")
    with pytest.raises(AssocError, match=r"name it like report\.html"):
        report(results, out=results / "summary.json", overwrite=True)
    assert theirs.read_text().endswith("Mine")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["new", "ours.html", "theirs.html"]


def test_a_report_in_the_way_is_refused_before_the_source_is_read(tmp_path):
    (tmp_path / "report.html").write_text("Mine")
    line = refusal("mine", "absent.csv", "--basket", "b", "--item", "i", "--report", cwd=tmp_path)
    assert "report.html exists and is not from assoc" in line


def test_the_commands_write_a_report(results, tmp_path):
    (tmp_path / "lines.csv").write_text("b,i\n1,jam\n1,tea\n2,jam\n2,tea\n")
    mining = ["mine", "lines.csv", "--basket", "b", "--item", "i", "--out", "out", "--report"]
    assert "out/report.html" in assoc_rules(*mining, cwd=tmp_path).stdout
    shutil.copytree(results, tmp_path / "results")
    assert "report.html" in assoc_rules("report", "results", cwd=tmp_path).stdout
    for file, count in {"out/report.html": 2, "report.html": 4}.items():
        assert contents((tmp_path / file).read_text("utf-8"))["baskets"]["rule_count"] == count


def test_a_report_names_no_folder_of_this_machine(tmp_path):
    (tmp_path / "lines.csv").write_text("b,i\n1,jam\n")
    result = mine(tmp_path / "lines.csv", **SETTINGS, out=tmp_path / "results")
    assert tmp_path.name not in result.report().html


def test_stored_outliers_are_reported(tmp_path):
    rows = [{"key": key, "sky": "blue", "dry": "yes" if key else "no"} for key in range(40)]
    with outliers(pyarrow.Table.from_pylist(rows), id="key", out=tmp_path) as result:
        shown = contents(result.report().html)["outliers"]
    assert shown["rows"][0]["id_values"] == ["0"]
    assert contents(report(tmp_path).html)["outliers"] == shown


@pytest.mark.parametrize("layout", ["standard", "sas"])
def test_mined_and_stored_sequences_are_reported(tmp_path, layout):
    visits = [(1, "jam"), (1, "tea"), (2, "egg")]
    rows = [{"who": who, "day": day, "i": item} for who in "ab" for day, item in visits]
    settings = {"customer": "who", "time": "day", "item": "i", "layout": layout}
    with sequences(pyarrow.Table.from_pylist(rows), **settings, max_size=5, out=tmp_path) as result:
        shown = contents(result.report().html)
    assert [1, 1, 2] in [row["element_numbers"] for row in shown["sequences"]["rows"]]
    assert shown["sequence_rules"]["count"] == 3
    assert contents(report(tmp_path).html) == shown
