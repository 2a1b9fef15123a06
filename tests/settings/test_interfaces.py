"""Every setting of every command is in the command line, the API, dbt and the manual."""

from contextlib import suppress
from functools import cache
from typing import Literal, get_args, get_origin, get_type_hints
from unittest.mock import Mock

import click
import pytest

import assoc_orchestrator
from assoc_orchestrator.api.settings import HostOptions
from assoc_orchestrator.cli.commands import main
from assoc_orchestrator.runtime import templates
from support.project import ROOT

CATALOG = templates.load_macros("duckdb").setting_catalog()
each_command = pytest.mark.parametrize("command", main.commands)

NOT_IN_THE_API = {"report": "a result has the method report()"}
NOT_ON_THE_COMMAND_LINE = {
    "connection": "a connection is a Python object",
    "dialect": "it names the dialect of a connection",
    "schema": "it names the schema of a connection; the command takes that as its argument",
    "progress": "the command turns it on at a terminal",
}
NOT_IN_DBT = {
    "layout": "later models read the standard columns, so each layout is a macro of its own",
    **dict.fromkeys(["source", "results", "rules", "products"], "a macro takes these as refs"),
    **dict.fromkeys(
        [*HostOptions.__annotations__, "table", "schema", "stored_name", "report"],
        "dbt has its own connection and output, and reads no files",
    ),
}
# For each command, the macros that do its work and the packaged models that call them. Without a
# packaged model there are no vars: those commands need a source or rules that a user chooses.
IN_DBT = {
    "mine": (
        ["itemsets", "rules", "findings"],
        ["assoc_itemsets", "assoc_rules", "assoc_findings"],
    ),
    "rules": (["rules", "findings"], ["assoc_rules", "assoc_findings"]),
    "also-bought": (["also_bought"], ["assoc_also_bought"]),
    "sequences": (["sequences", "sequence_rules"], ["assoc_sequences", "assoc_sequence_rules"]),
    **{
        name: ([name], [])
        for name in (
            "profile",
            "score",
            "evidence",
            "recommend",
            "evaluate",
            "outliers",
            "clean",
            "substitutes",
            "compare",
        )
    },
    # It draws what dbt left, and has no setting of the macros.
    "report": ([], []),
}


def options_of(command):
    return {param.name for param in main.commands[command].params}


def arguments_of(command):
    """The API function's arguments, with their types."""
    hints = get_type_hints(getattr(assoc_orchestrator, command.replace("-", "_")), {"Report": None})
    (keywords,) = get_args(hints.pop("arguments"))
    del hints["return"]
    return hints | get_type_hints(keywords)


class Resolved(Exception):
    """Carries the settings that a macro takes."""


@pytest.fixture(scope="module")
def dbt():
    """All macros as dbt sees them while parsing, but they stop at the check of their settings."""

    def resolve_settings(_given, stages):
        raise Resolved(set(macros.settings_of(stages)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(templates, "_DBT_ONLY", ["materialization"])
        patch.setattr(templates, "_sources", cache(templates._sources.__wrapped__))
        macros = templates.Macros("duckdb")
    macros.resolve_settings = resolve_settings
    macros.enable_by_vars = lambda **_: True
    macros.source_from_vars = lambda *_: "lines"
    macros._environment.globals |= {name: Mock() for name in ("api", "target", "ref", "var")}
    macros._environment.globals["execute"] = False
    return macros


def settings_of_macro(dbt, name):
    positional = getattr(dbt._environment.get_template(dbt._homes[name]).module, name).arguments
    with pytest.raises(Resolved) as resolved:
        getattr(dbt, name)(*positional)
    return resolved.value.args[0]


def vars_of_model(dbt, name):
    var = dbt._environment.globals["var"]
    var.reset_mock()
    var.return_value = None
    with suppress(Resolved):
        dbt._environment.from_string((ROOT / "models" / f"{name}.sql").read_text("utf-8")).render()
    return {call.args[0] for call in var.call_args_list}


@each_command
def test_the_command_and_the_api_take_the_same(command):
    options, arguments = options_of(command), arguments_of(command).keys()
    assert options - arguments <= NOT_IN_THE_API.keys()
    assert arguments - options <= NOT_ON_THE_COMMAND_LINE.keys()


@each_command
def test_the_types_have_the_catalogs_choices(command):
    for name, hint in arguments_of(command).items():
        if CATALOG.get(name, {}).get("kind") == "choice":
            (literal,) = [part for part in get_args(hint) if get_origin(part) is Literal]
            # mlxtend has no sequences.
            absent = {"mlxtend"} if command == "sequences" else set()
            assert set(get_args(literal)) == set(CATALOG[name]["choices"]) - absent


@each_command
def test_the_dbt_macros_and_vars_take_the_same(dbt, command):
    macros, models = IN_DBT[command]
    settings = options_of(command) - NOT_IN_DBT.keys()
    if command == "mine":
        # Here the option for a profile's target is also the setting for a table's column.
        settings.add("target")
    assert {name for macro in macros for name in settings_of_macro(dbt, macro)} == settings
    if models:
        read = {name for model in models for name in vars_of_model(dbt, model)}
        assert read == {f"assoc_{name}" for name in settings}


def test_every_setting_belongs_to_a_command():
    assert (
        CATALOG.keys() - {name for command in main.commands for name in options_of(command)}
        == set()
    )


@each_command
def test_the_manual_and_the_help_describe_it_all(command):
    page, described = (ROOT / "docs" / "cli.md").read_text("utf-8"), main.commands[command]
    names = {*options_of(command), *arguments_of(command)} - {"source", "results", "connection"}
    assert {name for name in names if f"`{name}`" not in page} == set()
    assert f"`assoc-rules {command}" in page
    assert f"| `{command.replace('-', '_')}(" in (ROOT / "docs" / "python.md").read_text("utf-8")
    for macro in IN_DBT[command][0]:
        assert f"assoc.{macro}" in (ROOT / "docs" / "dbt.md").read_text("utf-8")

    assert f"assoc-rules {command} " in described.help
    assert not described.get_short_help_str(limit=61).endswith("...")
    assert all(param.help for param in described.params if isinstance(param, click.Option))
