"""The Python packages form layers, and no modules import each other in a circle."""

import ast
from graphlib import TopologicalSorter

import assoc_orchestrator
from support.project import ROOT

PACKAGE = ROOT / "python" / "assoc_orchestrator"
#: Each may import only those before it.
LAYERS = [
    "runtime",
    "engines",
    "storage",
    "inputs",
    "reports",
    "api",
    "__init__",
    "cli",
    "__main__",
]


def imported_names(file):
    """Every dotted name that a file imports, inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def file_of(name):
    path = PACKAGE.parent.joinpath(*name.split("."))
    files = [path / "__init__.py", path.with_suffix(".py")]
    return next(filter(FILES.__contains__, files), None) or file_of(name.rpartition(".")[0])


def layer_of(file):
    return file.relative_to(PACKAGE).parts[0].removesuffix(".py")


FILES = set(PACKAGE.rglob("*.py"))
IMPORTS = {
    file: {file_of(name) for name in imported_names(file) if name.startswith(PACKAGE.name)}
    for file in FILES
}


def test_each_package_imports_only_those_before_it():
    assert set(map(layer_of, FILES)) == set(LAYERS)
    assert [
        (file, other)
        for file, others in IMPORTS.items()
        for other in others
        if LAYERS.index(layer_of(other)) > LAYERS.index(layer_of(file))
    ] == []


def test_no_modules_import_each_other_in_a_circle():
    # A circle raises an error that lists its files.
    assert set(TopologicalSorter(IMPORTS).static_order()) == FILES


def test_no_module_hides_a_function_of_the_api():
    modules = {*LAYERS, *(path.stem for path in (PACKAGE / "api").iterdir())}
    assert modules.isdisjoint(assoc_orchestrator.__all__)


def test_tests_share_code_only_through_the_support_package():
    assert [
        (file, name)
        for file in (ROOT / "tests").rglob("*.py")
        for name in imported_names(file)
        if any(part.startswith(("test_", "conftest")) for part in name.split("."))
    ] == []
