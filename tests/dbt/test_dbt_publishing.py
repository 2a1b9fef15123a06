"""Each way in which a dbt model replaces its tables. DuckDB stands in for the adapters that have
no transactions, by macros that commit as they go."""

import pytest
import yaml

from support.dbt_project import DuckDBTarget, Project, target_of

LINES = {"b": [1, 1, 2, None], "i": ["x", "y", "x", "x"]}
TABLES = {"lines", "sets", "sets__run", "sets__size_classes"}
STAND_IN = """
{% macro duckdb__swap_method() %} {{ return(var("method")) }} {% endmacro %}

{% macro duckdb__is_replaceable(table) %} {{ return(var("replaceable", true)) }} {% endmacro %}

{% macro fail_at(relation) %}
    {% if relation.identifier == var("failing", none) %}
        {% do adapter.commit() %}
        {{ exceptions.raise_compiler_error("The engine failed.") }}
    {% endif %}
{% endmacro %}

{% macro duckdb__rename_relation(old, new) %}
    {% do shop.fail_at(new) %}
    {% call statement() %} alter table {{ old }} rename to {{ new.identifier }} {% endcall %}
{% endmacro %}

{% macro default__get_create_table_as_sql(temporary, relation, sql) %}
    {% do shop.fail_at(relation) %}
    create or replace table {{ relation }} as {{ sql }}
{% endmacro %}
"""


def mining(min_count, null_rows="ignore"):
    settings = f"basket='b', item='i', min_count={min_count}, null_rows='{null_rows}'"
    return "{{ assoc.itemsets(source('raw', 'lines'), " + settings + ") }}"


@pytest.fixture(params=["duckdb", "postgres"])
def project(request, tmp_path):
    return Project.create(tmp_path, target_of(request, tmp_path))


def test_removed_rows_go_when_they_are_no_longer_kept(project):
    project.load("lines", LINES)
    project.add_models(sets=mining(1, null_rows="all"))
    project.run("run")
    assert project.tables() == TABLES | {"sets__bad_data"}
    project.add_models(sets=mining(1))
    project.run("run")
    assert project.tables() == TABLES

    project.add_models(sets__bad_data="select 7 as mine")
    project.run("run", "--select", "sets__bad_data")
    project.run("run", "--select", "sets")
    assert project.read("sets__bad_data") == [{"mine": 7}]


@pytest.mark.parametrize(
    ("variables", "survivor"),
    [
        ({"method": "rename"}, "sets__dbt_backup"),
        ({"method": "replace"}, "sets"),
        ({"method": "replace", "replaceable": False}, "sets__dbt_backup"),
    ],
)
def test_a_failure_without_a_transaction_loses_no_table(tmp_path, variables, survivor):
    project = Project.create(tmp_path, DuckDBTarget(tmp_path / "shop.duckdb"))
    dispatch = {"dispatch": [{"macro_namespace": "assoc", "search_order": ["shop", "assoc"]}]}
    config = (tmp_path / "dbt_project.yml").read_text()
    project.write("dbt_project.yml", config + yaml.safe_dump(dispatch))
    project.write("macros/stand_in.sql", STAND_IN)
    project.load("lines", LINES)
    project.add_models(sets=mining(1))
    for name in ("sets", "sets__run"):
        project.target.load(name, {"earlier": [1]})

    assert "The engine failed" in project.attempt("run", failing="sets", **variables)["sets"]
    assert project.read(survivor) == [{"earlier": 1}]

    project.run("run", **variables)
    assert len(project.read("sets")) == project.read("sets__run")[0]["itemset_count"] == 3
    staged = {name for name in project.tables() if name.startswith("assoc_work_")}
    # Only the failed run's are left. Where there are no temporary tables, a hook drops them.
    assert len(staged) == 3
    assert project.tables() - staged == TABLES
