"""dbt-spark, whose session method joins the Spark session that the tests have started."""

import sys

import pyarrow
import pytest

from assoc_orchestrator import mine, score
from assoc_orchestrator.cli.commands import dispatch
from support import oracle
from support.dbt_models import PACKAGED, RAW, TABLES, add_tests, assert_same, call
from support.dbt_project import Project
from support.tables import baskets_of

BASKETS = baskets_of("abC*2 ab bC a d")
LINES = {
    "Order": [key for key, basket in enumerate(BASKETS) for _ in basket],
    "select": [item for basket in BASKETS for item in basket],
}


class SparkTarget:
    def __init__(self, session, schema):
        self.session = session
        self.schema = schema
        self.profile = {"type": "spark", "method": "session", "host": "127.0.0.1", "schema": schema}
        session.sql(f"create schema {schema}")

    def load(self, table, columns):
        frame = self.session.createDataFrame(pyarrow.table(columns))
        frame.write.saveAsTable(f"{self.schema}.{table}", mode="overwrite")

    def query(self, sql):
        return [row.asDict() for row in self.session.sql(sql).collect()]

    def tables(self):
        rows = self.query(f"show tables in {self.schema}")
        return {row["tableName"] for row in rows if not row["isTemporary"]}


@pytest.fixture
def project(spark, tmp_path):
    session = spark.connection
    project = Project.create(tmp_path, SparkTarget(session, "shop"))
    project.load("lines", LINES)
    yield project
    session.sql("drop schema shop cascade")
    # dbt-spark turns this off in the session that it joins.
    session.conf.unset("spark.sql.ansi.enabled")


def counts_of(rows):
    return {tuple(row["items"]): row["basket_count"] for row in rows}


def test_packaged_models_equal_the_oracle_and_duckdb(project, duck):
    project.run(
        "run",
        assoc_source="raw.lines",
        assoc_basket="order",
        assoc_item="select",
        assoc_min_count=2,
        assoc_rank_by="confidence",
    )
    assert counts_of(project.read("assoc_itemsets")) == oracle.itemsets(BASKETS, 2, 5)
    expected = duck.mine(BASKETS, min_count=2)
    for name in ("itemsets", "rules", "itemset_items"):
        assert_same(project.read(f"assoc_{name}"), getattr(expected, name))
    assert_same(project.read("assoc_also_bought"), expected.also_bought(rank_by="confidence"))
    assert project.read("assoc_findings") == expected.findings.rows() == []
    (summary,) = project.read("assoc_summary")
    assert (summary["itemsets_per_level"], summary["rule_count"]) == ([3, 3, 1], 12)
    assert project.target.tables() == {
        "lines",
        *PACKAGED,
        "assoc_findings",
        "assoc_itemsets__run",
        "assoc_itemsets__size_classes",
        "assoc_rules__run",
    }


def test_segments_alpha_and_scores_equal_duckdb(project):
    # In each store, a and b go together, and c and d do.
    baskets = baskets_of("ab*12 cd*12 ac")
    rows = [
        {"Store": store, "id": key, "item": item}
        for store in ("north", "south")
        for key, basket in enumerate(baskets[store == "south" :])
        for item in basket
    ]
    source, columns = pyarrow.Table.from_pylist(rows), {"basket": "id", "item": "item"}
    mining, testing = columns | {"by": "store", "max_size": 2}, {"alpha": 0.05}
    project.load("lines", source.to_pydict())
    project.add_models(
        sets=call("itemsets", RAW, **mining),
        rules=call("rules", "ref('sets')", **testing),
        scored=call("score", RAW, "ref('sets')", "ref('rules')", **columns, where="id > 3"),
    )
    project.run("run")
    with mine(source, **mining, **testing) as expected:
        assert_same(project.read("rules"), expected.rules)
        with score(source, rules=expected, **columns, where="id > 3") as scores:
            assert project.read("scored") == sorted(scores.rules.rows(), key=repr)


def test_a_model_replaces_its_tables_only_if_it_succeeds(project):
    model = (
        "{{ assoc.itemsets(source('raw', 'lines'), basket='order', item='select', max_size=1) }}"
    )
    for name in ("found", "found__run"):
        project.load(name, {"earlier": [1]})
    tables = {"lines", "found", "found__run"}

    # The engine refuses this only when all levels are counted.
    project.add_models(found=model + "{{ config(partition_by='no_such_column') }}")
    assert "no_such_column" in project.attempt("run")["found"]
    assert project.read("found") == project.read("found__run") == [{"earlier": 1}]
    assert project.target.tables() == tables

    project.add_models(found=model)
    project.run("run")
    assert counts_of(project.read("found")) == oracle.itemsets(BASKETS, 2, 1)
    assert project.read("found__run")[0]["itemset_count"] == 3
    tables.add("found__size_classes")
    assert project.target.tables() == tables

    project.target.load("assoc_work_00000001abcdef01_lines", {"left": [1]})
    project.run("run-operation", "assoc.clean")
    assert project.target.tables() == tables


def test_the_command_mines_through_the_profile(project, monkeypatch, capsys):
    command = "assoc-rules mine shop.lines --basket order --item select --max-size 2"
    options = ["--dbt-project", str(project.folder), "--out-schema", "shop"]
    monkeypatch.setattr(sys, "argv", [*command.split(), *options])
    assert dispatch() == 0
    assert "{C} => {b}" in capsys.readouterr().out
    assert counts_of(project.read("itemsets")) == oracle.itemsets(BASKETS, 2, 2)
    assert project.target.tables() == {
        *("lines", "itemsets", "rules", "itemset_items", "summary", "findings", "size_classes")
    }

    assert dispatch() == 2
    assert "already holds results" in capsys.readouterr().err


def test_the_generic_test_stores_its_failures_and_leaves_no_work_tables(project):
    project.load("phones", TABLES["phones"])
    arguments = {"id": "customer", "max_size": 2}
    add_tests(project, {"phones": {"arguments": arguments, "config": {"store_failures": True}}})
    assert "Got 1 result" in project.attempt("build")["phones_follow_rules"]
    (phone,) = project.target.query("select * from shop_dbt_test__audit.phones_follow_rules")
    assert phone["Customer"] == "c99"
    assert "in 98% of rows" in phone["broken_rule_explanation"]
    assert project.target.tables() == {"lines", "phones", "phones_view"}
    project.target.query("drop schema shop_dbt_test__audit cascade")
