"""The macros keep to the Jinja that dbt 2 has too. Its engine is not Python's."""

import jinja2
import pytest
from jinja2 import nodes

from support.project import ROOT

ENVIRONMENT = jinja2.Environment(extensions=["jinja2.ext.do"])


def is_missing_from_dbt_2(node):
    match node:
        case nodes.Filter(name="float"):
            return bool(node.args or node.kwargs)
        case nodes.Filter(name="sum"):
            return bool(node.args) or any(each.key == "attribute" for each in node.kwargs)
        case nodes.Filter(name="format") | nodes.Getattr(attr="format" | "encode" | "bit_length"):
            return True
        case nodes.Slice(step=nodes.Neg()):
            # Backwards, it keeps the element at which it should stop.
            return node.stop is not None
    return False


def lines_with_missing_constructs(text):
    # To plain Jinja, a materialization is a macro.
    text = text.replace("endmaterialization", "endmacro").replace(", default %}", "() %}")
    tree = ENVIRONMENT.parse(text.replace("{% materialization", "{% macro"))
    return [node.lineno for node in tree.find_all(nodes.Node) if is_missing_from_dbt_2(node)]


@pytest.mark.parametrize(
    "expression",
    [
        "text | float(none)",
        "'%08x' | format(1)",
        "'{:,}'.format(1)",
        "rows | sum(attribute='count')",
        "text.encode()",
        "count.bit_length()",
        "items[:0:-1]",
    ],
)
def test_each_construct_is_noticed(expression):
    assert lines_with_missing_constructs("\n{{ " + expression + " }}") == [2]


def test_no_macro_or_model_uses_what_dbt_2_lacks():
    assert [
        f"{file.relative_to(ROOT)}:{line}"
        for file in [*ROOT.glob("macros/**/*.sql"), *ROOT.glob("models/*.sql")]
        for line in lines_with_missing_constructs(file.read_text("utf-8"))
    ] == []
