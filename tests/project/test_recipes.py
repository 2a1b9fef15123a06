"""Every query of docs/recipes.md finds something in the results that the page makes."""

import re
import subprocess
import sys

import duckdb
import pytest

from support.project import ROOT

PAGE = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    subprocess.run([sys.executable, ROOT / "examples" / "make_orders.py"], cwd=folder, check=True)
    subprocess.run([sys.executable, "-c", "\n".join(blocks("python"))], cwd=folder, check=True)
    return folder


# Each heading has one query, and pytest refuses lists of different lengths.
@pytest.mark.parametrize("query", blocks("sql"), ids=re.findall(r"^## (.*)", PAGE, re.MULTILINE))
def test_recipe_returns_rows(results, query):
    with duckdb.connect(results / "shop.duckdb", read_only=True) as connection:
        assert connection.execute(query).fetchall()
