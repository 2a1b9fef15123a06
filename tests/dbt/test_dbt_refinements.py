"""Segments, item constraints, measures and chance under real dbt, in one build per engine."""

import pyarrow
import pytest

from assoc_orchestrator import evidence, mine, score
from support import oracle
from support.dbt_models import (
    COLUMNS,
    MINING,
    PACKAGED,
    RAW,
    SOURCES,
    VIEW,
    assert_same,
    call,
)
from support.dbt_project import DuckDBTarget, Project, target_of

BY = {"by": "store name"}
WHOLE = {"basket": ["Store Name", "order_id"]}
# The settings of each analysis's itemsets model, and those of its rules model.
ANALYSES = {
    "segmented": (BY, {"non_redundant": True}),
    "measured": (WHOLE | {"itemsets": "maximal"}, {"measures": "all"}),
    "significant": (WHOLE, {"alpha": 0.05}),
    "held": (BY | {"holdout": 0.4}, {"alpha": 0.05}),
    "leading": (BY | {"consequent_item": "b", "exclude_item": ["f"]}, {}),
    "following": ({"antecedent_item": ["a"], "include_item": ["c", "d"]}, {}),
}
VIEWS = ["segmented", "significant", "held", "leading"]
BY_VARS = (
    MINING
    | BY
    | {"itemsets": "closed", "holdout": 0.4, "exclude_item": ["f"]}
    | {"measures": ["zhang", "improvement"], "non_redundant": True, "alpha": 0.05}
)
VARS = {"assoc_source": "raw.lines"} | {f"assoc_{name}": value for name, value in BY_VARS.items()}


def by_api(settings):
    return mine(pyarrow.table(SOURCES["lines"]), **MINING | settings)


def analysis(name):
    of_itemsets, of_rules = ANALYSES[name]
    return by_api(of_itemsets | of_rules)


def first_rule_id():
    return min(rule["rule_id"] for rule in analysis("segmented").rules.rows())


def new_project(folder, target):
    project = Project.create(folder, target)
    for name, columns in SOURCES.items():
        project.load(name, columns)
    return project


@pytest.fixture(scope="module", params=["duck"])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dbt")
    target = target_of(request, folder)
    project = new_project(folder, target)
    for name, (of_itemsets, of_rules) in ANALYSES.items():
        rules = call("rules", f"ref('{name}')", **of_rules)
        project.add_models(
            **{name: call("itemsets", RAW, **MINING | of_itemsets), f"{name}_rules": rules}
        )
        if name in VIEWS:
            project.add_models(**{f"{name}_view": VIEW + rules})
    stored = "ref('segmented')", "ref('segmented_rules')"
    counts = "'basket_count', 'antecedent_basket_count', 'consequent_basket_count'"
    project.add_models(
        maximal=call("condensed_itemsets", "ref('measured')", "'maximal'"),
        scored=call("score", "source('raw', 'later')", *stored, **COLUMNS),
        behind=call("evidence", RAW, stored[1], rule_id=first_rule_id(), **COLUMNS | BY),
        tested=f"select *, {call('fisher_p', counts, repr('total_basket_count'))} as p"
        " from {{ ref('segmented_rules') }}",
    )
    project.run("build", "--warn-error", **VARS)
    return project


def test_a_run_by_vars_is_that_of_the_api(built):
    # The packaged model turns on adjust_all for the sake of alpha.
    expected, places = by_api(BY_VARS | {"adjust_all": True}), {"source": None, "output": None}
    assert_same(built.read("assoc_rules"), expected.rules)
    assert_same(built.read("assoc_condensed_itemsets"), expected.itemsets)
    every_itemset = by_api(BY_VARS | {"itemsets": "all"})
    assert_same(built.read("assoc_itemset_items"), every_itemset.itemset_items)
    [summary] = built.read("assoc_summary")
    assert summary | places == dict(expected.summary) | places


def test_the_condensed_itemsets_are_documented(built):
    columns = built.nodes()["assoc_condensed_itemsets"]["columns"]
    optional = {"Store Name", "segment_id", "holdout_basket_count", "holdout_total_basket_count"}
    actual = built.read("assoc_condensed_itemsets")[0]
    assert list(columns) == [name for name in actual if name not in optional]


@pytest.mark.parametrize("name", ANALYSES)
def test_rules_inherit_from_their_itemsets_and_are_those_of_the_api(built, name):
    assert_same(built.read(f"{name}_rules"), analysis(name).rules)


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_has_the_rules_of_a_table(built, name):
    assert built.read(f"{name}_view") == built.read(f"{name}_rules") != []


def test_itemsets_are_condensed_in_a_model_of_ones_own(built):
    assert_same(built.read("maximal"), analysis("measured").itemsets)


def test_scores_are_those_of_the_api(built):
    expected = score(pyarrow.table(SOURCES["later"]), rules=analysis("segmented"), **COLUMNS)
    assert_same(built.read("scored"), expected.rules)
    assert built.read("scored__run")[0]["source"] == "raw.later"


def test_evidence_is_that_of_the_api(built):
    source, rules = pyarrow.table(SOURCES["lines"]), analysis("segmented")
    expected = evidence(source, rules=rules, rule_id=first_rule_id(), **COLUMNS | BY)
    assert_same(built.read("behind"), expected)


def test_a_measure_works_in_ones_own_sql(built):
    rules = built.read("tested")
    counts = [f"{part}basket_count" for part in ("", "antecedent_", "consequent_", "total_")]
    expected = [oracle.fisher_p(*map(rule.get, counts)) for rule in rules]
    assert [rule["p"] for rule in rules] == pytest.approx(expected, rel=1e-9, abs=0)
    assert min(expected) < 0.001


def test_compiled_sql_follows_the_settings_and_repeated_ids_fail_the_tests(tmp_path):
    project = new_project(tmp_path, DuckDBTarget(tmp_path / "shop.duckdb"))
    variables = VARS | {"assoc_by": "Store Name", "assoc_itemsets": "all"}
    variables |= {"assoc_consequent_item": "b", "assoc_rank_by": "confidence"}
    project.target.query("create table assoc_itemsets as select 1 as built_without_segments")
    project.run("compile", **variables)
    compiled = project.nodes()
    project.run("run", **variables)
    for model in PACKAGED[1:]:
        rows = project.target.query(compiled[model]["compiled_code"])
        assert sorted(rows, key=repr) == project.read(model) != []

    project.target.query("insert into assoc_rules from assoc_rules limit 1")
    failures = project.attempt("test", "--select", "assoc_rules", **variables)
    assert list(failures) == ["assoc_unique_in_segment_assoc_rules_rule_id"]


def test_alpha_needs_the_model_that_mined(tmp_path):
    project = new_project(tmp_path, DuckDBTarget(tmp_path / "shop.duckdb"))
    project.add_models(rules=call("rules", "'some_table'", alpha=0.05))
    assert "comes from no model that calls assoc.itemsets" in project.attempt("run")["rules"]
