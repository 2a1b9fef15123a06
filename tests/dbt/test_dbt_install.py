"""What a project gets by installing the package and setting no var."""

import json

import pytest
import yaml

from support.dbt_models import mining
from support.dbt_project import ROOT, DuckDBTarget, Project


def remove_dialect(project):
    """Make DuckDB an adapter that the installed package has no macros for."""
    for file in project.folder.glob("dbt_packages/assoc/macros/**/*.*"):
        file.write_text(file.read_text("utf-8").replace("duckdb__", "another__"), "utf-8")


@pytest.fixture
def project(tmp_path):
    project = Project.create(tmp_path, DuckDBTarget(tmp_path / "shop.duckdb"))
    project.load("lines", {"order_id": [1], "product": ["jam"]})
    project.add_models(own="select 1 as one")
    return project


def test_no_model_or_warning_comes_and_docs_show_the_public_macros_alone(project):
    project.run("build", "--warn-error")
    assert set(project.nodes()) == {"own", "assoc-on-run-end-0"}
    assert project.tables() == {"lines", "own"}

    manifest = json.loads((project.folder / "target/manifest.json").read_text("utf-8"))
    shown = {
        macro["name"]: macro["description"]
        for macro in manifest["macros"].values()
        if macro["package_name"] == "assoc" and macro["docs"]["show"]
    }
    public = yaml.safe_load((ROOT / "macros/public/macros.yml").read_text("utf-8"))["macros"]
    assert shown == {macro["name"]: macro["description"] for macro in public}


def test_an_adapter_without_a_dialect_fails_only_the_models_that_mine(project):
    remove_dialect(project)
    project.run("build", "--warn-error")
    assert set(project.nodes()) == {"own", "assoc-on-run-end-0"}
    assert project.tables() == {"lines", "own"}

    project.add_models(sets=mining())
    failures = project.attempt("run")
    assert set(failures) == {"sets"}
    assert "assoc has no SQL for the adapter duckdb; it has" in failures["sets"]
