"""The dbt package as a user meets it: the manual, the example, and beside the other interfaces."""

import re
import subprocess
import sys

import pytest

import assoc_orchestrator
from support.dbt_project import EXAMPLE, ROOT, DuckDBTarget, Project, copy_example, copy_package
from support.project import shared_file


def manual_files():
    """(path, text) of the manual's code blocks, each of which names its file in a comment."""
    manual = (ROOT / "docs" / "dbt.md").read_text("utf-8")
    return re.findall(r"```\w+\n(?:#|--) (\S+)\n(.*?)```", manual, re.DOTALL)


def git_repository_of_package(folder):
    copy_package(folder)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ("init", "add .", "commit -m Package", "tag v1"):
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    return folder.as_uri()


def test_the_manual_works_from_a_git_url(tmp_path):
    url = git_repository_of_package(tmp_path / "assoc")
    target = DuckDBTarget(tmp_path / "shop.duckdb")
    project = Project.create(tmp_path / "shop", target, install=False)
    project.add_models(order_lines=(EXAMPLE / "models/raw/order_lines.sql").read_text("utf-8"))
    for path, text in manual_files():
        (project.folder / path).parent.mkdir(exist_ok=True)
        with (project.folder / path).open("a", encoding="utf-8") as file:
            file.write(text.replace("<url>", url).replace("<revision>", "v1"))

    project.run("deps")
    project.run("build", "--warn-error")

    assert project.read("my_itemsets") == project.read("assoc_itemsets")
    assert project.read("my_itemset_items") == project.read("assoc_itemset_items")
    assert project.read("my_summary")[0]["rule_count"] == len(project.read("my_rules")) > 0
    assert "{coffee} => {milk}" in {row["rule_text"] for row in project.read("leads_to_milk")}


def test_the_example_finds_its_planted_patterns(tmp_path):
    folder = copy_example(tmp_path)
    project = Project(folder, DuckDBTarget(folder / "shop.duckdb"))

    project.run("deps")
    project.run("build", "--warn-error")
    project.run("show", "--select", "weekly_findings")

    always, weekend = (
        {row["rule_text"] for row in project.read(table)}
        for table in ("assoc_rules", "weekend_rules")
    )
    assert "{Spaghetti 500 g} => {Parmesan 200 g, Tomato sauce}" in always
    assert "{beer} => {crisps}" in weekend
    assert "{Lager 6 x 33 cl} => {Salted crisps}" not in always
    pages = {(row["product"], row["shown_name"]) for row in project.read("product_pages")}
    assert ("coffee", "Milk 1 l") in pages
    assert "beyond chance" in project.read("weekly_findings")[0]["finding_text"]


@pytest.fixture(scope="module")
def groceries(tmp_path_factory):
    """Groceries mined by dbt, by the command and by the API, each as a reader of tables."""
    path = shared_file("groceries_long.csv")
    folder = tmp_path_factory.mktemp("groceries")
    settings = {"basket": "basket", "item": "item", "min_count": 10, "min_confidence": 0.2}

    project = Project.create(folder, DuckDBTarget(folder / "shop.duckdb"))
    # The CSV readers trim the spaces around a cell. In a table, they belong to the item.
    project.add_models(lines=f"select basket, trim(item) as item from read_csv('{path}')")
    project.run("run", assoc_source="lines", **{f"assoc_{k}": v for k, v in settings.items()})

    out = folder / "command.duckdb"
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    command = [sys.executable, "-m", "assoc_orchestrator", "mine", path, *options, "--out", out]
    subprocess.run(command, check=True, capture_output=True)

    with assoc_orchestrator.mine(path, **settings) as result:
        yield {
            "dbt": lambda table: project.read(f"assoc_{table}"),
            "command": lambda table: DuckDBTarget(out).query(f"select * from {table}"),
            "api": lambda table: getattr(result, table).rows(),
        }


@pytest.mark.parametrize("table", ["itemsets", "rules", "findings", "itemset_items", "summary"])
def test_dbt_the_command_and_the_api_give_identical_tables(groceries, table):
    places = {"source": None, "output": None} if table == "summary" else {}
    dbt, command, api = (
        sorted(repr(row | places) for row in read(table)) for read in groceries.values()
    )
    assert dbt
    assert dbt == command == api
