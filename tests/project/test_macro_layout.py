"""The macro folders form layers, and their lines are short enough to read."""

import re

from support.project import ROOT

MACROS = ROOT / "macros"
#: Each may call only itself and those before it.
LAYERS = [
    "basics",
    "dialects",
    "runtime",
    "measures",
    "settings",
    "input",
    "transforms",
    "counting",
    "rules",
    "matching",
    "results",
    "analyses",
    "public",
]
TEXTS = {file.relative_to(MACROS): file.read_text("utf-8") for file in MACROS.rglob("*.sql")}
CODE = {file: re.sub(r"{#.*?#}", "", text, flags=re.DOTALL) for file, text in TEXTS.items()}
HOMES = {
    name: file for file, code in CODE.items() for name in re.findall(r"{%-? macro (\w+)", code)
}


def test_each_folder_calls_only_those_before_it():
    assert {file.parts[0] for file in CODE} == set(LAYERS)
    assert [
        (str(file), name)
        for file, code in CODE.items()
        for name in HOMES.keys() & re.findall(r"\bassoc\.(\w+)", code)
        if LAYERS.index(HOMES[name].parts[0]) > LAYERS.index(file.parts[0])
    ] == []


def test_no_line_is_over_100_columns():
    assert [
        f"{file}:{number}"
        for file, text in TEXTS.items()
        for number, line in enumerate(text.splitlines(), 1)
        if len(line) > 100
    ] == []
