"""Recommendations, outliers and the generic test under real dbt, against the API."""

import pyarrow
import pytest

from assoc_orchestrator import evaluate, mine, outliers, recommend
from support.dbt_models import MINING, TABLES, add_tests, assert_same, rows_of
from support.dbt_project import Project, target_of

MODELS = {
    "sets": f"assoc.itemsets(source('raw', 'lines'), **{MINING})",
    "mined": "assoc.rules(ref('sets'))",
    "offers": "assoc.recommend(source('raw', 'later'), ref('mined'), top=3, fill_popular=true)",
    "cart": "assoc.recommend(none, ref('mined'), cart=['a', 'c'])",
    "pages": "assoc.also_bought(ref('mined'), top=2, rank_by='lift')",
    "trial": f"assoc.evaluate(source('raw', 'lines'), **{MINING})",
    "odd": "assoc.outliers(source('raw', 'phones'), id='customer')",
    "odd_reasons": "assoc.exceptions_of(ref('odd'))",
    "people_sets": "assoc.itemsets(source('raw', 'people'), shape='table', bins=2)",
    "people_rules": "assoc.rules(ref('people_sets'))",
    "odd_newcomers": "assoc.outliers(source('raw', 'newcomers'), ref('people_rules'))",
}
TESTS = {
    "phones": {"arguments": {"id": "Customer"}, "config": {"store_failures": True}},
    "clean_phones": {},
    "filtered_away": {"config": {"where": "age < 0"}},
    "newcomers": {
        "arguments": {"rules": "ref('people_rules')"},
        "config": {"store_failures": True},
    },
}


def frame(name):
    return pyarrow.table(TABLES[name])


@pytest.fixture(scope="module", params=["postgres"])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("applying")
    project = Project.create(folder, target_of(request, folder))
    for name, columns in TABLES.items():
        project.load(name, columns)
    project.add_models(**{name: f"{{{{ {call} }}}}" for name, call in MODELS.items()})
    add_tests(project, TESTS)
    return project, project.attempt("build")


def test_the_models_equal_the_api(built):
    project, _ = built
    result = mine(frame("lines"), **MINING)
    odd = outliers(frame("phones"), id="customer")
    people = mine(frame("people"), shape="table", bins=2)
    expected = {
        "offers": recommend(frame("later"), rules=result, top=3, fill_popular=True),
        "cart": result.recommend(["a", "c"]),
        "trial": evaluate(frame("lines"), **MINING).evaluation,
        "odd": odd.outliers,
        "odd_reasons": odd.exceptions,
        "odd_newcomers": outliers(frame("newcomers"), rules=people).outliers,
    }
    for model, table in expected.items():
        assert project.read(model) == rows_of(table) != [], model
    assert_same(project.read("pages"), result.also_bought(top=2, rank_by="lift"))
    assert not [name for name in project.tables() if name.startswith("assoc_work")]


def test_the_generic_test_fails_on_the_rows_that_break_rules_and_stores_them(built):
    project, failures = built
    assert set(failures) == {"phones_follow_rules", "newcomers_follow_rules"}
    assert all("Got 1 result" in message for message in failures.values())
    audit = f"select * from {project.target.schema}_dbt_test__audit"
    (phone,) = project.target.query(f"{audit}.phones_follow_rules")
    assert phone["Customer"] == "c99"
    assert "in 98% of rows" in phone["broken_rule_explanation"]
    (newcomer,) = project.target.query(f"{audit}.newcomers_follow_rules")
    assert (newcomer["age"], newcomer["stage"]) == (5, "old")


def test_compiling_mines_nothing(built):
    project, _ = built
    project.run("compile")
    assert "assoc_work" not in project.nodes()["phones_follow_rules"]["compiled_code"]
