"""What a team does with any table: dry runs, contracts, full refreshes and retries."""

import pytest
import yaml

from support import shop
from support.dbt_models import RAW, TARGETS, call
from support.dbt_project import Project, target_of
from support.shop import KEYS

PRODUCTS = "products=source('raw', 'range')"
HISTORY = {"customer": "customer", "time": "day"}
VARS = KEYS | HISTORY | {"source": "raw.lines", "products": "raw.range", "level": "category"}
VARS |= {"value": "amount", "label": "name", "exclude_item": "Bread", "itemsets": "closed"}
MODELS = {
    "rivals": call("substitutes", RAW, PRODUCTS, customer="customer", within="category", **KEYS),
    "changes": call("compare", RAW, time="day", period="quarter", **KEYS),
    "stores": call("compare", RAW, by="store", min_support=0.1, **KEYS),
    "trial": call("evaluate", RAW, **KEYS, **HISTORY, max_size=2),
    "sets": call("itemsets", RAW, by="store", holdout=0.2, quantity="amount", max_size=2, **KEYS),
    "rules": call("rules", "ref('sets')", alpha=0.05),
    "top_sets": call("itemsets", RAW, top_k=3, max_size=2, **KEYS),
    "top_rules": call("rules", "ref('top_sets')", top_k=3),
    "rulegen": call("sas_rules", "ref('top_rules')", max_size=2),
    "scores": call("score", RAW, "ref('sets')", "ref('rules')"),
    "offers": call("recommend", RAW, "ref('top_rules')", fill_popular=True),
    "next_visit": call("recommend", RAW, "ref('assoc_sequence_rules')", PRODUCTS),
    "supports": call("profile", RAW, **KEYS),
    "odd": call("outliers", RAW, columns=["store", "item"]),
    "odd_reasons": call("exceptions_of", "ref('odd')"),
}


@pytest.fixture(params=TARGETS)
def project(request, tmp_path):
    project = Project.create(tmp_path, target_of(request, tmp_path))
    project.load("lines", shop.frame([row for row in shop.ROWS if row[0] % 5 == 0]).to_pydict())
    project.load("range", shop.products_frame().to_pydict())
    return project


def columns_of(project):
    rows = project.target.query(
        "select table_name, column_name, data_type from information_schema.columns"
        f" where table_schema = '{project.target.schema}' order by table_name, ordinal_position"
    )
    return [tuple(row.values()) for row in rows]


@pytest.mark.parametrize("project", ["postgres"], indirect=True)
def test_a_dry_run_gives_every_table_its_columns_and_no_rows(project):
    project.add_models(**MODELS)
    variables = {f"assoc_{name}": value for name, value in VARS.items()}
    project.run("run", "--empty", **variables)
    models = {name for name, node in project.nodes().items() if node["resource_type"] == "model"}
    filled = {name for name in models if project.read(name)}
    assert filled == {"assoc_summary", "assoc_sequence_summary"}

    dry = columns_of(project)
    project.run("run", "--full-refresh", **variables)
    assert dry == columns_of(project)
    assert project.read("assoc_rules")


def test_a_broken_contract_keeps_the_table_and_a_retry_builds_the_rest(project):
    def enforce(count_type):
        types = {"itemset_id": "bigint", "items": "bigint[]", "set_size": "integer"}
        types |= {"basket_count": count_type, "support": "float8", "total_basket_count": "bigint"}
        columns = [{"name": name, "data_type": kind} for name, kind in types.items()]
        model = {"name": "sets", "config": {"contract": {"enforced": True}}, "columns": columns}
        project.write("models/contract.yml", yaml.safe_dump({"models": [model]}))

    project.add_models(sets=call("itemsets", RAW, **KEYS), rules=call("rules", "ref('sets')"))
    project.target.load("sets", {"earlier": [1]})
    enforce("text")
    assert "contract" in project.attempt("run")["sets"]
    assert project.read("sets") == [{"earlier": 1}]

    enforce("bigint")
    project.run("retry")
    assert len(project.read("sets")) == project.read("sets__run")[0]["itemset_count"] > 0
    assert "rules" in project.tables()
