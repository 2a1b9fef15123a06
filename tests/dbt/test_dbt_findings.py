"""Findings under real dbt, against the API."""

import random
import shutil

import pyarrow
import pytest

from assoc_orchestrator import mine, report
from support.dbt_models import COLUMNS, RAW, VIEW, assert_same, call, lines
from support.dbt_project import Project, target_of
from support.reports import contents


def orders():
    """Many customers buy jam with tea. One alone buys ink with pens."""
    chance = random.Random(3)
    extras = [["jam", "tea"]] * 40 + [["ink", "pen"]] * 40 + [[]] * 220
    found = lines([chance.sample("abcdefgh", chance.randint(1, 4)) + extra for extra in extras])
    return found | {"who": [40 if 40 <= key < 80 else key for key in found["order_id"]]}


ORDERS = orders()
PEOPLE = {"plan": ["free"] * 90 + ["paid"] * 110, "churned": ["yes"] * 80 + ["no"] * 120}
BY_VARS = COLUMNS | {"customer": "who", "max_size": 3}
VARS = {"assoc_source": "raw.lines"} | {f"assoc_{name}": value for name, value in BY_VARS.items()}


@pytest.fixture(scope="module", params=["duck"])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("findings")
    project = Project.create(folder, target_of(request, folder))
    project.load("lines", ORDERS)
    project.load("people", PEOPLE)
    project.load("churn__size_classes", {"earlier": [1]})
    project.add_models(
        sets=call("itemsets", RAW, **COLUMNS, max_size=3),
        rules=VIEW + call("rules", "ref('sets')"),
        found=call("findings", "ref('rules')"),
        churn=call("itemsets", "source('raw', 'people')", target="churned"),
        churn_rules=call("rules", "ref('churn')"),
        churn_findings=call("findings", "ref('churn_rules')"),
    )
    project.run("build", "--warn-error", **VARS)
    return project


def test_a_run_by_vars_leaves_out_one_customers_habit(built):
    expected, found = mine(pyarrow.table(ORDERS), **BY_VARS), built.read("assoc_findings")
    assert [row["items"] for row in found] == [["jam", "tea"]]
    assert_same(found, expected.findings)
    assert_same(built.read("assoc_also_bought"), expected.also_bought())
    assert "assoc_sequences" not in built.tables()


def test_a_view_of_rules_gives_the_findings_of_the_api(built):
    assert sorted(row["items"] for row in built.read("found")) == [["ink", "pen"], ["jam", "tea"]]
    assert_same(built.read("found"), mine(pyarrow.table(ORDERS), **COLUMNS, max_size=3).findings)


def test_a_target_gives_the_findings_of_the_api_and_keeps_no_size_classes(built):
    expected = mine(pyarrow.table(PEOPLE), target="churned")
    assert_same(built.read("churn_findings"), expected.findings)
    assert "churn__size_classes" not in built.tables()


def test_the_documented_columns_are_the_actual_ones(built):
    assert list(built.nodes()["assoc_findings"]["columns"]) == list(built.read("found")[0])


def test_the_report_shows_the_packaged_findings(built, tmp_path):
    # dbt keeps its file open in this process.
    built.target.query("checkpoint")
    copy = shutil.copy(built.target.profile["path"], tmp_path / "copy.duckdb")
    [shown] = contents(report(copy).html)["findings"]["rows"]
    assert shown["finding"] == built.read("assoc_findings")[0]["finding_text"]
