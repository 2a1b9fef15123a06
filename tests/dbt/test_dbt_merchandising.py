"""Products, value, substitutes, comparisons and histories under real dbt, against the API."""

import pytest

import assoc_orchestrator as assoc
from support import shop
from support.dbt_models import RAW, assert_same, call
from support.dbt_project import Project, target_of
from support.shop import KEYS

PRODUCTS = "products=source('raw', 'range')"
MINING = KEYS | {"label": "name", "level": ["item", "category"], "value": "amount"}
RIVALS = KEYS | {"customer": "customer", "within": "category", "label": "name"}
PERIODS = KEYS | {"time": "day", "period": "quarter", "level": "category"}
FORWARD = KEYS | {"customer": "customer", "time": "day", "split_at": "2026-08-01"}
HISTORY = {"customer": "customer", "time": "day", "item": "item", "max_gap": "9d"}


@pytest.fixture(params=["duck"])
def project(request, tmp_path):
    return Project.create(tmp_path, target_of(request, tmp_path))


def test_the_models_equal_the_api(project):
    lines, products = shop.frame(), shop.products_frame()
    project.load("lines", lines.to_pydict())
    project.load("range", products.to_pydict())
    project.add_models(
        rivals=call("substitutes", RAW, PRODUCTS, **RIVALS),
        changes=call("compare", RAW, PRODUCTS, **PERIODS),
        trial=call("evaluate", RAW, **FORWARD),
        chains=call("sequences", RAW, **HISTORY),
        chain_rules=call("sequence_rules", "ref('chains')"),
        next_visit=call("recommend", RAW, "ref('chain_rules')"),
        offers=call("recommend", RAW, "ref('assoc_rules')", PRODUCTS, top=1),
    )
    settings = MINING | {"source": "raw.lines", "products": "raw.range", "rank_by": "excess_value"}
    project.run("build", **{f"assoc_{name}": value for name, value in settings.items()})

    mined = assoc.mine(lines, products=products, rank_by="excess_value", **MINING)
    for model, table in {
        "assoc_findings": mined.findings,
        "assoc_items": mined.items,
        "assoc_also_bought": mined.also_bought(rank_by="excess_value"),
        "rivals": assoc.substitutes(lines, products=products, **RIVALS),
        "changes": assoc.compare(lines, products=products, **PERIODS),
        "trial": assoc.evaluate(lines, **FORWARD).evaluation,
        "next_visit": assoc.recommend(lines, rules=assoc.sequences(lines, **HISTORY)),
        "offers": assoc.recommend(lines, rules=mined, products=products, top=1),
    }.items():
        assert_same(project.read(model), table)
    assert project.read("assoc_summary")[0]["source"] == "raw.lines"
    assert not [name for name in project.tables() if name.startswith("assoc_work")]
