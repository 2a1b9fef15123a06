"""The package under real dbt. A dbt command takes seconds, so tests share them through fixtures."""

import time

import pytest
import yaml

from support import oracle
from support.dbt_models import (
    BASKETS,
    PACKAGED,
    RAW,
    TARGETS,
    VARS,
    VIEW,
    _random,
    assert_itemsets,
    assert_same,
    call,
    lines,
    mining,
)
from support.dbt_project import DuckDBTarget, PostgresTarget, Project

HOSTILE_ITEMS = [
    "it's",
    'a "b"',
    "{{ 1 }}",
    "{% x",
    "a, b",
    "牛乳",
    "хлеб",
    "\\",
    "%s",
    "null",
    "007",
]
HOSTILE_BASKETS = [_random.sample(HOSTILE_ITEMS, 4) for _ in range(40)]
HOSTILE_COLUMNS = {
    "quotes": ('or"der, {{ 1 }}', "商品's {% name %}"),
    "retyped": ("123", "true"),
    "nullish": ("null", "007"),
}
EPHEMERAL = "{{ config(materialized='ephemeral') }}"
# As long as PostgreSQL allows, and alike up to their last two letters. If only the last differed,
# PostgreSQL's own names for their array types would collide when both are built at once.
LONG_NAMES = {"long_" * 12 + "one": 4, "long_" * 12 + "off": 6}
TOP_K = {"top_k": 7, "min_confidence": 0.5}


def assert_rules(rows, baskets, min_count=4, max_size=5, min_confidence=0.1):
    expected = oracle.rules(baskets, min_count, max_size, min_confidence)
    assert len(rows) == len(expected) > 0
    found = {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in rows}
    for sides, measures in expected.items():
        assert {name: found[sides][name] for name in measures} == pytest.approx(measures)


@pytest.fixture(scope="module")
def new_project(tmp_path_factory, request):
    def create(kind="duck"):
        folder = tmp_path_factory.mktemp("dbt")
        if kind == "postgres":
            target = PostgresTarget(request.getfixturevalue("postgres"))
        else:
            target = DuckDBTarget(folder / "shop.duckdb")
        project = Project.create(folder, target)
        project.load("lines", lines(BASKETS))
        project.add_models(model_lines="select * from {{ " + RAW + " }}")
        return project

    return create


@pytest.fixture(scope="module", params=TARGETS)
def built(new_project, request):
    """The packaged models and many analyses, built on four threads with no warning."""
    project = new_project(request.param)
    seed = "".join(f"{key},{item}\n" for key, item in zip(*lines(BASKETS).values(), strict=True))
    project.write("seeds/seed_lines.csv", "order_id,product\n" + seed)
    project.add_models(
        ephemeral_lines=EPHEMERAL + "select * from {{ ref('model_lines') }}",
        of_source=mining(),
        of_seed=mining("ref('seed_lines')", min_count=6),
        of_ephemeral=mining("ref('ephemeral_lines')", min_count=8),
        of_cte="with kept as (select * from {{ ref('ephemeral_lines') }} where order_id < 40)\n"
        + mining("'kept'")
        + " -- a last comment",
        own_rules=call("rules", "ref('of_source')"),
        own_summary=call("summary", "ref('of_source')", "ref('own_rules')"),
        ephemeral_rules=EPHEMERAL + call("rules", "ref('of_source')"),
        ephemeral_summary=call("summary", "ref('of_source')", "ref('ephemeral_rules')"),
        no_rules=call("rules", "ref('of_source')", min_lift=99),
        no_rules_summary=call("summary", "ref('of_source')", "ref('no_rules')", min_lift=99),
        no_rules_view=VIEW + call("summary", "ref('of_source')", "ref('no_rules')", min_lift=99),
        nothing=mining(min_count=999),
        nothing_rules=call("rules", "ref('nothing')"),
        nothing_summary=call("summary", "ref('nothing')", "ref('nothing_rules')"),
        top_sets=mining(min_count=None, **TOP_K),
        top_rules=call("rules", "ref('top_sets')", **TOP_K),
        supports=call("profile", RAW, basket="order_id", item="product"),
        configured="{{ config(meta={'before': 1}, alias='renamed') }}"
        + mining("source('raw', 'hooked')")
        + """{{ config(
            meta={'after': 2},
            persist_docs={'relation': true},
            pre_hook="delete from {{ source('raw', 'hooked') }} where order_id >= 40",
            post_hook="create table {{ this.schema }}.hook_copy as select * from {{ this }}",
        ) }}""",
    )
    for name, count in LONG_NAMES.items():
        summary = call("summary", f"ref('{name}')", "ref('own_rules')")
        project.add_models(**{name: mining(min_count=count), f"long_summary_{count}": summary})
    project.load("hooked", lines(BASKETS))
    described = {"name": "configured", "description": "Ours.", "config": {"meta": {"yaml": 3}}}
    project.write("models/configured.yml", yaml.safe_dump({"models": [described]}))
    for name, (basket, item) in HOSTILE_COLUMNS.items():
        project.load(f"{name}_lines", lines(HOSTILE_BASKETS, basket, item))
        models = {
            name: mining(f"source('raw', '{name}_lines')", basket=basket, item=item),
            f"{name}_rules": call("rules", f"ref('{name}')"),
            f"{name}_summary": call("summary", f"ref('{name}')", f"ref('{name}_rules')"),
        }
        project.add_models(**models)
    project.run("build", "--warn-error", **VARS)
    return project


def test_vars_alone_fill_the_packaged_tables(built):
    itemsets, rules, _, members, [summary], _ = (built.read(name) for name in PACKAGED)
    assert_itemsets(itemsets, BASKETS, max_size=4)
    assert_rules(rules, BASKETS, max_size=4, min_confidence=0.4)
    assert sorted((row["itemset_id"], row["item"]) for row in members) == sorted(
        (row["itemset_id"], item) for row in itemsets for item in row["items"]
    )
    expected = {
        "source": "model_lines",
        "min_confidence": 0.4,
        "total_basket_count": len(BASKETS),
        "itemset_count": len(itemsets),
        "rule_count": len(rules),
        "advice": None,
    }
    assert {name: summary[name] for name in expected} == expected


@pytest.mark.parametrize("model", PACKAGED)
def test_the_documented_columns_are_the_actual_ones(built, model):
    columns = built.nodes()[model]["columns"]
    assert list(columns) == list(built.read(model)[0])
    assert all(column["description"] for column in columns.values())


@pytest.mark.parametrize(
    ("model", "baskets", "min_count"),
    [
        ("of_source", BASKETS, 4),
        ("of_seed", BASKETS, 6),
        ("of_ephemeral", BASKETS, 8),
        ("of_cte", BASKETS[:40], 4),
    ],
)
def test_analyses_of_each_kind_of_input_run_side_by_side(built, model, baskets, min_count):
    assert_itemsets(built.read(model), baskets, min_count)


def test_rules_and_summary_in_own_models(built):
    assert_rules(built.read("own_rules"), BASKETS)
    assert built.read("own_summary")[0]["source"] == "raw.lines"
    assert built.read("ephemeral_summary") == built.read("own_summary")


@pytest.mark.parametrize(
    ("model", "parents"),
    [
        ("assoc_itemsets", {"model.shop.model_lines"}),
        ("assoc_rules", {"model.assoc.assoc_itemsets"}),
        ("assoc_summary", {"model.assoc.assoc_itemsets", "model.assoc.assoc_rules"}),
        ("assoc_findings", {"model.assoc.assoc_rules"}),
        ("of_source", {"source.shop.raw.lines"}),
        ("of_seed", {"seed.shop.seed_lines"}),
        ("of_ephemeral", {"model.shop.ephemeral_lines"}),
    ],
)
def test_lineage(built, model, parents):
    assert set(built.nodes()[model]["depends_on"]["nodes"]) == parents


@pytest.mark.parametrize("model", HOSTILE_COLUMNS)
def test_items_and_column_names_are_data(built, model):
    assert_itemsets(built.read(model), HOSTILE_BASKETS)
    assert_rules(built.read(f"{model}_rules"), HOSTILE_BASKETS)
    [summary] = built.read(f"{model}_summary")
    assert (summary["basket"], summary["item"]) == HOSTILE_COLUMNS[model]


@pytest.mark.parametrize(
    ("model", "advice"),
    [
        ("no_rules_summary", "No rule reaches a lift of 99.0: lower `min_lift` to "),
        ("no_rules_view", "lower `min_confidence` or `min_lift`"),
        ("nothing_summary", "No pair of items reaches the minimum count of 999"),
    ],
)
def test_no_rules_is_a_success_with_advice(built, model, advice):
    [summary] = built.read(model)
    assert summary["rule_count"] == 0
    assert advice in summary["advice"]


def test_long_names_keep_their_own_tables_and_records(built):
    for name, count in LONG_NAMES.items():
        assert_itemsets(built.read(name), BASKETS, count)
        assert built.read(f"long_summary_{count}")[0]["min_count"] == count


def test_the_tables_are_those_of_the_api(built, duck):
    plain, top = duck.mine(BASKETS, min_count=4), duck.mine(BASKETS, **TOP_K)
    source = duck.load(["b", "i"], list(zip(*lines(BASKETS).values(), strict=True)))
    expected = {
        "of_source": plain.itemsets,
        "own_rules": plain.rules,
        "top_sets": top.itemsets,
        "top_rules": top.rules,
        "supports": duck.call("profile", source, basket="b", item="i").supports,
    }
    for model, table in expected.items():
        assert_same(built.read(model), table)
    assert len(built.read("top_rules")) == TOP_K["top_k"]
    assert built.read("supports__run")[0]["total_basket_count"] == len(BASKETS)


def test_hooks_run_before_and_after_mining(built):
    assert_itemsets(built.read("renamed"), BASKETS[:40])
    assert built.read("hook_copy") == built.read("renamed")


def test_the_users_meta_and_docs_are_kept(built):
    assert set(built.nodes()["configured"]["config"]["meta"]) == {
        "before",
        "after",
        "yaml",
        "assoc",
    }
    query = {
        "duckdb": "select comment from duckdb_tables() where table_name = 'renamed'",
        "postgres": f"select obj_description('{built.target.schema}.renamed'::regclass) as comment",
    }
    assert built.target.query(query[built.target.profile["type"]]) == [{"comment": "Ours."}]


def test_compile_and_docs_mine_nothing_and_the_compiled_sql_is_right(new_project):
    project = new_project()
    variables = VARS | {"assoc_source": "raw.lines"}
    project.run("compile", **variables)
    compiled = project.nodes()
    project.run("docs", "generate", **variables)
    assert project.tables() == {"lines"}

    project.run("run", **variables)
    assert_itemsets(project.read("assoc_itemsets"), BASKETS, max_size=4)
    for model in PACKAGED[1:]:
        rows = project.target.query(compiled[model]["compiled_code"])
        assert sorted(rows, key=repr) == project.read(model)


def test_the_source_may_be_in_another_package(new_project):
    project = new_project()
    project.write("dbt_packages/sales/dbt_project.yml", "name: sales")
    project.write("dbt_packages/sales/models/sold.sql", "select 1")
    project.list_packages()
    project.run("parse", **VARS | {"assoc_source": "sold", "assoc_source_package": "sales"})
    assert project.nodes()["assoc_itemsets"]["depends_on"]["nodes"] == ["model.sales.sold"]


def test_views_follow_itemsets_that_are_rebuilt_larger(new_project):
    project = new_project()
    indexed = "{{ config(indexes=[{'columns': ['itemset_id']}]) }}"
    project.add_models(
        sets=indexed + mining(max_size=2),
        rules=VIEW + call("rules", "ref('sets')"),
        summary=VIEW + call("summary", "ref('sets')", "ref('rules')"),
    )
    project.run("run")
    project.add_models(sets=indexed + mining(min_count=1))
    project.run("run", "--select", "sets")

    assert_rules(project.read("rules"), BASKETS, min_count=1)
    assert project.read("summary")[0]["rule_count"] == len(project.read("rules"))
    assert project.tables() == {
        *("lines", "model_lines", "sets", "sets__run", "sets__size_classes"),
        *("rules", "rules__run", "summary"),
    }


@pytest.mark.parametrize(
    ("model", "variables", "message"),
    [
        (mining(max_size=51), {}, "`max_size` must be a whole number from 1 to 50, but is 51."),
        (mining(min_lift=2), {}, "There is no setting min_lift here"),
        ("select 1", VARS | {"assoc_min_confidence": 40}, "`min_confidence` must be a share"),
        ("select 1", {"assoc_source": "a.b.c"}, "assoc_source must name a model or seed"),
    ],
    ids=["range", "name", "var", "source"],
)
def test_a_bad_setting_fails_at_parse_time(new_project, model, variables, message):
    project = new_project()
    project.add_models(bad=model)
    assert message in project.attempt("parse", **variables)[""]


FAILURES = {
    "overridden": (
        mining() + "{{ config(materialized='table') }}",
        "is materialized as table, so it would hold its input rows",
    ),
    "no_macro": ("{{ config(materialized='assoc_iterative') }} select 1", "does not call"),
    "late_setting": (
        call("itemsets", RAW, "min_count=(3 if execute else 4)", basket="order_id", item="product"),
        "changed after dbt parsed it",
    ),
    "wrong_column": (
        mining(item="sku"),
        'no column named "sku" for `item`; the columns are order_id, product.',
    ),
    "empty_source": (mining() + " where false", "The source raw.lines has no rows."),
    "over_limit": (mining(max_itemsets=10), "or raise `max_itemsets`."),
    "bad_sql": (mining() + " where cast(left(product, 0) || 'misfit' as integer) > 0", "misfit"),
    "bad_hook": (
        mining(min_count=9) + "{{ config(post_hook='select no_such_column') }}",
        "no_such_column",
    ),
}


@pytest.fixture(scope="module", params=TARGETS)
def failed(new_project, request):
    """A good run, and then one in which each of its models fails in another way."""
    project = new_project(request.param)
    project.add_models(good=mining(), **dict.fromkeys(FAILURES, mining()))
    project.add_models(good_rules=call("rules", "ref('good')"))
    project.run("run")
    tables = project.tables()
    project.add_models(**{name: sql for name, (sql, _) in FAILURES.items()})
    project.add_models(good_rules=call("rules", "ref('good')", max_rules=1))
    return project, tables, project.attempt("run")


@pytest.mark.parametrize("model", FAILURES)
def test_a_failure_says_why_and_leaves_the_earlier_tables_whole(failed, model):
    project, _, messages = failed
    assert FAILURES[model][1] in messages[model]
    assert_itemsets(project.read(model), BASKETS)
    assert project.read(f"{model}__run") == project.read("good__run")


def test_too_many_splits_leave_the_earlier_rules_whole(failed):
    project, _, messages = failed
    assert "or raise `max_rules`." in messages["good_rules"]
    assert_rules(project.read("good_rules"), BASKETS)


def test_failures_leave_no_tables_behind(failed):
    project, tables, _ = failed
    assert project.tables() == tables


def test_work_tables_are_dropped_even_where_they_outlive_the_connection(new_project):
    project = new_project()
    project.write(
        "macros/lasting_work_tables.sql",
        """{% macro duckdb__create_work_table(table, select) %}
            {{ return([
                "create table " ~ table ~ " as " ~ select,
                "create table if not exists override_was_used as select 1",
            ]) }}
        {% endmacro %}""",
    )
    project.add_models(good=mining(), refused=mining(max_itemsets=10))
    assert set(project.attempt("run", "--threads", "1")) == {"refused"}
    assert project.tables() == {
        *("lines", "model_lines", "good", "good__run", "good__size_classes", "override_was_used")
    }


def test_postgres_grants_and_indexes_survive_a_rebuild(new_project, postgres):
    project = new_project("postgres")
    schema = project.target.schema
    postgres.connection.execute(f"create role {schema}_reader")
    config = {"grants": {"select": [f"{schema}_reader"]}, "indexes": [{"columns": ["set_size"]}]}
    for count in (6, 4):
        project.add_models(sets="{{ config(" + repr(config) + ") }}" + mining(min_count=count))
        project.run("run", "--select", "sets")

    assert_itemsets(project.read("sets"), BASKETS)
    granted = project.target.query(
        "select table_name from information_schema.table_privileges"
        f" where grantee = '{schema}_reader' order by 1"
    )
    assert [row["table_name"] for row in granted] == ["sets", "sets__run", "sets__size_classes"]
    indexed = project.target.query(
        f"select tablename from pg_indexes where schemaname = '{schema}'"
    )
    assert indexed == [{"tablename": "sets"}]


@pytest.mark.parametrize("kind", TARGETS)
def test_the_clean_operation_removes_old_work_tables_alone(new_project, kind):
    project = new_project(kind)
    recent = f"assoc_work_{int(time.time()):08x}0123abcd_lines"
    for table in ("assoc_work_600000000123abcd_lines", recent, "assoc_work_notes"):
        project.target.load(table, {"number": [1]})
    project.run("run-operation", "assoc.clean")
    assert project.tables() == {"lines", recent, "assoc_work_notes"}
