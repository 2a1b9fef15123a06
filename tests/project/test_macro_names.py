"""All macros share one namespace, in which a second definition or a dead one raises no error."""

import re
from collections import Counter

from support.project import ROOT


def text_of(*patterns):
    files = (file for pattern in patterns for file in ROOT.glob(pattern))
    return "\n".join(file.read_text("utf-8") for file in files)


MACROS = re.sub(r"{#.*?#}", "", text_of("macros/**/*.sql"), flags=re.DOTALL)
NAMES = re.findall(r"{%-? macro (\w+)", MACROS)


def test_no_name_is_defined_twice():
    assert [name for name, count in Counter(NAMES).items() if count > 1] == []


def test_every_macro_is_used():
    # The manual stands in for the callers of public macros.
    callers = MACROS + text_of("python/**/*.py", "models/*", "dbt_project.yml", "docs/*.md")
    used = set(re.findall(r'(?:assoc\.|macros\.|\)\.|")(\w+)', callers))
    # dbt finds a generic test by its prefix, and the report finds a table's query by its name.
    used |= {prefix + name for name in used for prefix in ("test_", "report_")}
    dispatched = set(re.findall(r'adapter\.dispatch\("(\w+)"', MACROS))
    unused = [
        name
        for name in NAMES
        if (name.partition("__")[2] not in dispatched if "__" in name else name not in used)
    ]
    assert unused == []
