"""How results were made survives dbt's ways of working, or the run fails and says why."""

import shutil
import subprocess

import pytest
import yaml

from assoc_orchestrator import load
from support.dbt_models import BASKETS, RAW, TARGETS, VARS, VIEW, call, lines, mining
from support.dbt_project import ROOT, DuckDBTarget, Project, copy_package, target_of
from support.project import RELEASE

MODELS = {
    "sets": mining(consequent_item="a"),
    "between": "select * from {{ ref('sets') }}",
    "rules": call("rules", "ref('sets')", min_confidence=0.4),
    "rules_of_between": call("rules", "ref('between')", min_confidence=0.4),
    "summary": call("summary", "ref('sets')", "ref('rules')"),
    "offers": call("recommend", RAW, "ref('rules')"),
    "model_lines": "select * from {{ " + RAW + " }}",
}


def new_project(folder, target):
    project = Project.create(folder, target)
    project.load("lines", lines(BASKETS))
    project.add_models(**MODELS)
    return project


@pytest.fixture(scope="module", params=TARGETS)
def production(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("record")
    project = new_project(folder, target_of(request, folder))
    project.run("run", **VARS)
    shutil.copytree(folder / "target", folder / "state")
    return project


def develop(project, name, *command, **variables):
    """Run a command in another schema. Gives the failures, and a reader of that schema."""
    schema = f"{project.target.schema}_{name}"
    outputs = {"test": project.target.profile, "dev": project.target.profile | {"schema": schema}}
    project.write("profiles.yml", yaml.safe_dump({"shop": {"target": "test", "outputs": outputs}}))
    failures = project.attempt(*command, "--target", "dev", **VARS | variables)
    return failures, lambda table: sorted(
        project.target.query(f"select * from {schema}.{table}"), key=repr
    )


def test_a_model_in_between_keeps_the_constraints(production):
    assert {rule["consequent"][0] for rule in production.read("rules")} == {"a"}
    assert production.read("rules_of_between") == production.read("rules")


def test_a_summary_has_the_settings_of_its_rules(production):
    assert production.read("summary")[0]["min_confidence"] == 0.4


def test_deferred_models_read_the_records_of_production(production):
    models = ["rules", "rules_of_between", "offers"]
    for name, selected in {"all": models, "last": ["offers", "summary"]}.items():
        command = ["run", "--defer", "--state", "state", "--select", *selected]
        failures, read = develop(production, name, *command)
        assert failures == {}
        assert [read(model) for model in selected] == list(map(production.read, selected))


def test_clones_bring_their_records_along(production):
    assert develop(production, "cloned", "clone", "--state", "state")[0] == {}
    failures, read = develop(production, "cloned", "run", "--select", "summary", "assoc_summary")
    assert failures == {}
    assert read("summary")[0] | {"output": 0} == production.read("summary")[0] | {"output": 0}
    assert develop(production, "cloned", "run", "--select", "sets+")[0] == {}


def test_a_changed_var_selects_the_models_that_it_changes(production):
    command = ["run", "--defer", "--state", "state", "--select", "state:modified+,package:assoc"]
    failures, read = develop(production, "changed", *command, assoc_min_confidence=0.45)
    assert failures == {}
    assert 0 < len(read("assoc_rules")) < len(production.read("assoc_rules"))
    assert read("assoc_summary")[0]["min_confidence"] == 0.45


def test_what_cannot_be_known_or_is_over_a_limit_fails_with_the_cause(tmp_path):
    project = new_project(tmp_path, DuckDBTarget(tmp_path / "shop.duckdb"))
    project.add_models(
        lost=mining(),
        top_sets=mining(min_count=None, top_k=5),
        of_lost=call("rules", "ref('lost')"),
        of_no_model=call("rules", "'sets'"),
        of_top=call("rules", "ref('top_sets')", top_k=5, min_confidence=0.9),
        too_many=VIEW + call("rules", "ref('sets')", max_rules=1),
        untrue=call("summary", "ref('sets')", "ref('rules')", min_confidence=0.5),
    )
    failures = project.attempt("run", "--exclude", "of_lost")
    project.target.query("drop table lost__run")
    failures |= project.attempt("run", "--select", "of_lost")
    causes = {
        "of_lost": "is missing, so it is not known how lost was made",
        "of_no_model": "comes from no model that calls assoc.itemsets",
        "of_top": "mine them with the same `top_k` and thresholds",
        "too_many": "or raise `max_rules`",
        "untrue": "were not made with `min_confidence` 0.5",
    }
    assert failures.keys() == causes.keys()
    assert [name for name, cause in causes.items() if cause not in failures[name]] == []


def test_the_tables_of_the_last_release_are_read_and_built_upon(tmp_path):
    project = new_project(tmp_path, DuckDBTarget(tmp_path / "shop.duckdb"))
    package = tmp_path / "dbt_packages" / "assoc"
    shutil.rmtree(package)
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, package], check=True)
    subprocess.run(["git", "-C", package, "checkout", "--quiet", RELEASE], check=True)
    project.run("run", **VARS)
    before = {name: project.read(name) for name in ("rules", "offers", "assoc_rules")}

    shutil.rmtree(package)
    copy_package(package)
    project.run("run", "--select", "offers", **VARS)
    # dbt keeps its file open in this process.
    project.target.query("checkpoint")
    copy = shutil.copy(tmp_path / "shop.duckdb", tmp_path / "copy.duckdb")
    assert sorted(load(copy).rules, key=repr) == before["assoc_rules"]
    project.run("run", "--select", "rules", "summary", **VARS)
    # Those itemsets lack the sizes of their baskets.
    unknown = dict.fromkeys(["expected_basket_count", "adjusted_lift", "surprise"])
    before["rules"] = [rule | unknown for rule in before["rules"]]
    assert {name: project.read(name) for name in before} == before
    assert project.read("summary")[0]["min_confidence"] == 0.4
