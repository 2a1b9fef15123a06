"""dbt's adapters for Trino, on a real server, and for Snowflake, on a stand-in."""

import pytest

import assoc_orchestrator as assoc
from support import oracle, shop
from support.command import assoc_rules
from support.dbt_models import RAW, VIEW, assert_same, call, lines, mining
from support.dbt_project import Project, target_of
from support.shop import KEYS

SETTINGS = KEYS | {"by": "Store", "label": "name", "value": "amount", "max_size": 3}
HISTORY = {"customer": "customer", "time": "day", "item": "item", "max_size": 2}
VARS = SETTINGS | {"source": "raw.lines", "products": "raw.products"}
VARS = {f"assoc_{name}": value for name, value in VARS.items()}


@pytest.fixture(params=["trino", "snowflake"])
def project(request, tmp_path):
    return Project.create(tmp_path, target_of(request, tmp_path))


def test_the_models_equal_duckdbs_and_are_replaced_whole(project):
    # The column's name gets into sentences, so it must be one that the engine keeps as it is.
    store = project.target.engine.stored("Store")
    sales, products = shop.frame().rename_columns({"store": store}), shop.products_frame()
    project.load("lines", sales.to_pydict())
    project.load("products", products.to_pydict())
    project.add_models(chains=call("sequences", RAW, **HISTORY))
    project.run("run", **VARS)
    project.run("run", "--select", "assoc_findings", **VARS)

    mined = assoc.mine(sales, products=products, **SETTINGS)
    for model, table in {
        "assoc_itemsets": mined.itemsets,
        "assoc_rules": mined.rules,
        "assoc_findings": mined.findings,
        "assoc_also_bought": mined.also_bought(),
        "chains": assoc.sequences(sales, **HISTORY).sequences,
    }.items():
        assert_same(project.read(model), table)
    assert not [name for name in project.tables() if "work" in name or "backup" in name]


@pytest.mark.parametrize("project", ["trino"], indirect=True)
def test_a_view_has_the_rules_of_size_ten_as_the_command_does(project, capsys):
    baskets = [list("abcdefghij")] * 4 + [list("abc"), list("cde")]
    project.load("lines", lines(baskets))
    project.add_models(
        sets=mining(max_size=10), rules=VIEW + call("rules", "ref('sets')", min_confidence=0.9)
    )
    project.run("run")

    rules = project.target.query(
        f"select antecedent, consequent from {project.target.schema}.rules"
    )
    found = sorted((tuple(row["antecedent"]), tuple(row["consequent"])) for row in rules)
    assert found == sorted(oracle.rules(baskets, 4, 10, 0.9))

    source = f"{project.target.schema}.lines"
    options = ["--basket", "order_id", "--item", "product", "--min-count", 5, "--max-size", 2]
    assoc_rules(
        "mine", source, "--dbt-project", project.folder, *options, "--out-schema", "default"
    )
    count = project.target.query("select count(*) as n from default.itemsets")[0]["n"]
    assert count == len(oracle.itemsets(baskets, 5, 2))


@pytest.mark.parametrize("project", ["snowflake"], indirect=True)
def test_names_that_snowflake_folds_are_found_by_the_api_and_the_report(project, tmp_path):
    table = {"Row No": [1, 2, 3, 4, 5], "city": list("aaaab"), "code": list("xxxyy")}
    project.target.load("cities", table)
    with assoc.outliers(
        f"{project.target.schema}.cities",
        dbt_project=project.folder,
        id="row no",
        min_confidence=0.7,
    ) as found:
        assert [row["Row No"] for row in found.outliers if row["rules_broken"]] == [4]
        found.report(tmp_path / "report.html")
    assert "CITY=a implies CODE=x" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("project", ["snowflake"], indirect=True)
def test_a_query_tag_covers_all_mining_and_is_taken_off(project):
    project.load("lines", lines([["a", "b"]] * 5))
    project.add_models(sets="{{ config(query_tag='baskets') }}" + mining())
    sent = project.target.engine.statements
    sent.clear()
    project.run("run")
    ours = [sql for sql in sent if "assoc_work_" in sql or "alter session" in sql]
    assert "set query_tag = 'baskets'" in ours[0]
    assert "unset query_tag" in ours[-1]
    assert len(ours) > 10
