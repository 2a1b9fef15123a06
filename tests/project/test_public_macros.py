"""dbt docs describes the macros that users call, and hides the rest."""

import re
import runpy

import yaml

from assoc_orchestrator.runtime.templates import load_macros
from support.project import ROOT

PUBLIC = yaml.safe_load((ROOT / "macros/public/macros.yml").read_text("utf-8"))["macros"]


def test_the_hidden_list_is_in_step():
    expected = runpy.run_path(ROOT / "scripts/hide_macros.py")["hidden_yaml"]()
    is_in_step = (ROOT / "macros/hidden.yml").read_text("utf-8") == expected
    assert is_in_step, "Run python3 scripts/hide_macros.py."


def test_every_macro_in_the_manual_is_described():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/models/*/*")]
    # These two are for those who change the package.
    pages = [page for page in pages if page.name not in ("architecture.md", "dialects.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    measures = set(load_macros("duckdb").further_measures()) - {"improvement"}
    described = {macro["name"].removeprefix("test_") for macro in PUBLIC}
    assert (set(re.findall(r"\bassoc\.(\w+)", text)) | measures) - described == set()


def test_the_described_arguments_are_those_of_the_macros():
    text = "".join(file.read_text("utf-8") for file in ROOT.glob("macros/**/*.sql"))
    signatures = dict(re.findall(r"{%-? macro (\w+)(\(.*?\)) -?%}", text, re.DOTALL))
    for macro in PUBLIC:
        arguments = macro.get("arguments", [])
        names = re.findall(r"[(,]\s*(\w+)", re.sub(r'".*?"', "", signatures[macro["name"]]))
        assert [argument["name"] for argument in arguments] == names, macro["name"]
        assert all(each["description"] for each in [macro, *arguments]), macro["name"]
