"""The macros keep to the Jinja that dbt 2 has too. Its engine is not Python's."""

import jinja2
import pytest
from jinja2 import nodes

from support.project import ROOT

ENVIRONMENT = jinja2.Environment(extensions=["jinja2.ext.do"])
MISSING_METHODS = {"bit_length", "encode", "format", "fromkeys"}


def names_in(node):
    return {
        each.name for each in [node, *node.find_all(nodes.Name)] if isinstance(each, nodes.Name)
    }


def names_changed_in(loop):
    names = {each.name for each in loop.find_all(nodes.NSRef)}
    for each in loop.find_all(nodes.Getattr):
        if each.attr in ("append", "extend", "update", "pop", "remove"):
            names |= names_in(each.node)
    # A loop often reads one field of a stage and changes another.
    return names - {"stage"}


def is_missing_from_dbt_2(node):
    match node:
        case nodes.For(test=nodes.Node()):
            # It filters all the elements first, so the filter cannot see what the body changes.
            return bool(names_in(node.test) & names_changed_in(node) - names_in(node.target))
        case nodes.Filter(name="float"):
            return bool(node.args or node.kwargs)
        case nodes.Filter(name="sum"):
            return bool(node.args) or any(each.key == "attribute" for each in node.kwargs)
        case nodes.Filter(name="format"):
            return True
        case nodes.Getattr():
            return node.attr in MISSING_METHODS
        case nodes.Compare():
            # It takes a < b < c as (a < b) < c.
            return len(node.ops) > 1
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
        "{}.fromkeys(names)",
        "0 < share < 1",
        "items[:0:-1]",
    ],
)
def test_each_construct_is_noticed(expression):
    assert lines_with_missing_constructs("\n{{ " + expression + " }}") == [2]


def test_a_loop_filter_that_reads_what_the_loop_changes_is_noticed():
    loop = "{% for item in items if item not in seen %}{% do seen.append(item) %}{% endfor %}"
    assert lines_with_missing_constructs(loop) == [1]


def test_no_macro_or_model_uses_what_dbt_2_lacks():
    assert [
        f"{file.relative_to(ROOT)}:{line}"
        for file in [*ROOT.glob("macros/**/*.sql"), *ROOT.glob("models/*.sql")]
        for line in lines_with_missing_constructs(file.read_text("utf-8"))
    ] == []
