"""The measure, transform and dialect of docs/architecture.md each work with one file changed."""

import re
import shutil

import duckdb
import pyarrow
import pytest
from sqlglot.dialects.duckdb import DuckDB

from assoc_orchestrator import mine
from assoc_orchestrator.runtime import templates
from support.project import ROOT

PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
LINES = pyarrow.table({"basket": [1, 1, 2, 2, 3], "item": ["jam", "tea", "jam", "tea", "Tea"]})
COLUMNS = {"basket": "basket", "item": "item"}


def example(heading):
    return re.search(rf"^### {heading}\n.*?^```sql\n(.*?)^```", PAGE, re.M | re.S)[1]


def add_to_list(file, list_macro, entry, macro):
    text = re.sub(rf"(macro {list_macro}\(\)[^[]*\[)", rf"\1{entry}, ", file.read_text("utf-8"))
    file.write_text(text + macro, "utf-8")


@pytest.fixture(scope="module", autouse=True)
def extended_macros(tmp_path_factory):
    macros = shutil.copytree(ROOT / "macros", tmp_path_factory.mktemp("extended") / "macros")
    measures, transforms = macros / "measures/measures.sql", macros / "transforms/prepare.sql"
    add_to_list(measures, "further_measures", '"all_confidence"', example("A measure"))
    add_to_list(transforms, "line_transforms", "assoc.in_lower_case", example("A transform"))
    (macros / "dialects/pond.sql").write_text(example("A dialect"), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(templates, "MACRO_FOLDER", macros)
        forget_macros()
        yield
    forget_macros()


def forget_macros():
    templates._sources.cache_clear()
    templates.load_macros.cache_clear()


def by_rule(result, column):
    return {rule["rule_text"]: rule[column] for rule in result.rules.rows()}


def test_the_measure():
    result = mine(LINES, measures="all_confidence", **COLUMNS)
    assert by_rule(result, "all_confidence") == {"{jam} => {tea}": 2 / 3, "{tea} => {jam}": 2 / 3}


def test_the_transform():
    result = mine(LINES, **COLUMNS)
    assert by_rule(result, "confidence") == {"{jam} => {tea}": 1, "{tea} => {jam}": 2 / 3}


class Pond(DuckDB):
    """Defining this class teaches sqlglot the name of the made-up engine."""


class Connection:
    """A DB-API connection that is not known to be DuckDB's."""

    def __init__(self, database):
        self.database = database

    def cursor(self):
        return self

    def close(self):
        """The cursors share one session, which has the temporary tables."""

    def __getattr__(self, name):
        return getattr(self.database, name)


def test_the_dialect():
    database = duckdb.connect()
    database.from_arrow(LINES).create("lines")
    result = mine(Connection(database), "lines", dialect="pond", **COLUMNS)
    assert by_rule(result, "confidence") == {"{jam} => {tea}": 1, "{tea} => {jam}": 2 / 3}
