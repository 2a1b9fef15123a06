"""Command-line options. Those for mining are made from the macros' catalog of settings."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import click

from assoc_orchestrator.api.settings import HostOptions
from assoc_orchestrator.runtime.templates import load_macros
from assoc_orchestrator.storage.files import COMPRESSIONS, FORMATS

_METAVARS = {
    "column": "COLUMN",
    "columns": "COLUMN",
    "support": "SHARE",
    "share": "SHARE",
    "ratio": "NUMBER",
    "count": "N",
    "size": "N",
    "chance": "SHARE",
    "items": "ITEM",
    "words": "WORD",
    "choices": "NAME,...",
    "joined": "COLUMN",
    "ids": "ID",
    "bins": "[COLUMN=]N",
    "duration": "TIME",
    "value": "VALUE",
}

_REPEATABLE = ("columns", "joined", "items", "words", "choices", "ids", "bins")
# The options that may be given without a value.
_BARE: dict[str, dict[str, Any]] = {"fill_down": {"flag_value": "*"}}

# This lets the shell complete file names. It checks nothing, since a glob or a table is valid too.
PLACE = click.Path(readable=False)
STORED_NAME = click.Option(["--stored-name"], help="The --name that the results were given.")
PRODUCTS = click.Option(
    ["--products"],
    type=PLACE,
    metavar="FILE",
    help="A file with a row per item, or a table or sheet beside the source's. It has their names"
    " and categories.",
)

READING = [
    click.Option(["--table"], metavar="NAME", help="Table to read, in a .duckdb file."),
    click.Option(["--delimiter"], help="A text file's delimiter, if not , ; | or tab."),
    click.Option(["--encoding"], help="A text file's encoding, such as cp1252, if not UTF-8."),
    click.Option(
        ["--header/--no-header"], default=None, help="Whether a file's first row has column names."
    ),
    click.Option(
        ["--skip"], type=click.IntRange(0), metavar="N", help="Lines to pass over at a file's top."
    ),
    click.Option(
        ["--sheet"], metavar="NAME", help="Sheet of a workbook.  [default: the first with data]"
    ),
]
WRITING = [
    click.Option(
        ["--out"], type=PLACE, metavar="PATH", help="Folder or .duckdb file for the results."
    ),
    click.Option(["--out-schema"], metavar="SCHEMA", help="Warehouse schema for the results."),
    click.Option(
        ["--format"],
        type=click.Choice(FORMATS, case_sensitive=False),
        help="Format of the files in the folder.  [default: parquet]",
    ),
    click.Option(
        ["--compression"],
        type=click.Choice(COMPRESSIONS, case_sensitive=False),
        help="How to compress the files.",
    ),
    click.Option(
        ["--name"], help="Prefix for the files or tables, so that results can share a place."
    ),
    click.Option(["--overwrite"], is_flag=True, help="Replace the results of an earlier run."),
]
REPORT = click.Option(
    ["--report"],
    type=PLACE,
    metavar="[FILE]",
    is_flag=False,
    flag_value="",
    help="Also write an HTML report.  [default: report.html, in an --out folder or else here]",
)
REPORTING = [
    click.Option(
        ["--out"],
        type=PLACE,
        metavar="FILE",
        default="report.html",
        show_default=True,
        help="HTML file to write.",
    ),
    click.Option(["--overwrite"], is_flag=True, help="Replace an earlier report."),
    click.Option(["--schema"], help="Schema of the results, in a .duckdb file that has several."),
]


def _pairs(_context: click.Context, _option: click.Parameter, texts: list[str]) -> dict[str, str]:
    if not all("=" in text for text in texts):
        raise click.BadParameter("write it as NAME=VALUE.")
    return dict(text.split("=", 1) for text in texts)


RUNNING = [
    click.Option(
        ["--dbt-project"],
        type=PLACE,
        metavar="FOLDER",
        help="Run in the warehouse of this dbt project's profile.",
    ),
    click.Option(
        ["--target"],
        metavar="NAME",
        help="Target of that profile, by default its own. Without --dbt-project, mine takes this"
        " as a table's column to explain: what makes each of its values more or less likely?",
    ),
    click.Option(
        ["--work-schema"],
        metavar="SCHEMA",
        help="Schema for work tables, on engines without temporary ones.  [default: --out-schema,"
        " or the profile's]",
    ),
    click.Option(
        ["--memory-limit"],
        metavar="SIZE",
        help="Memory for the engine, such as 4GB, beyond which it spills to a temporary folder."
        "  [default: half of the machine's]",
    ),
    click.Option(
        ["--threads"], type=click.IntRange(1), metavar="N", help="Cores to use.  [default: all]"
    ),
    click.Option(
        ["--engine-setting"],
        metavar="NAME=VALUE",
        multiple=True,
        callback=_pairs,
        help="Any setting of the engine. Can be repeated.",
    ),
    click.Option(["--show-sql"], is_flag=True, help="Print each statement as it runs."),
]


class LazyCommand(click.Command):
    """A command that makes its options on first use, so that a run makes only its own."""

    def __init__(
        self,
        name: str,
        make_params: Callable[[], list[click.Parameter]],
        callback: Callable[..., None],
        help: str | None,
    ) -> None:
        super().__init__(name, callback=callback, help=help)
        self._make_params = make_params
        del self.params

    @cached_property
    def params(self) -> list[click.Parameter]:  # type: ignore[override]
        return self._make_params()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would keep only the last value of an option that takes one."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            is_single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if count > 1 and is_single and not ctx.resilient_parsing:
                raise click.UsageError(f"{option.opts[0]} takes one value, so give it once.")
        return super().parse_args(ctx, args)


def rules_option(*, required: bool = True) -> click.Option:
    return click.Option(
        ["--rules"],
        type=PLACE,
        metavar="RESULTS",
        required=required,
        help="The folder, .duckdb file or schema that holds the rules.",
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _completions(
    choices: list[str], _context: click.Context, _option: click.Parameter, start: str
) -> list[str]:
    return [choice for choice in choices if choice.startswith(start)]


def setting_options(*groups: str) -> list[click.Option]:
    """Values stay text and defaults stay unset, since the macros check and fill in both."""
    return [
        click.Option(
            [_flag(name)],
            metavar=_METAVARS.get(spec["kind"]) or "|".join(spec.get("choices", [])) or None,
            default=None,
            shell_complete=partial(_completions, spec.get("choices", [])),
            is_flag=spec["kind"] == "flag",
            multiple=spec["kind"] in _REPEATABLE,
            **_BARE.get(name, {}),
            help=spec["help"]
            + (f" They are {', '.join(spec['choices'])}." if spec["kind"] == "choices" else "")
            + (f"  [default: {spec['default']}]" if spec.get("default") else ""),
        )
        for name, spec in load_macros("duckdb").settings_of(groups).items()
    ]


def respelled(message: str) -> str:
    """A message with its `setting_names` written as --options."""
    settings = [*load_macros("duckdb").setting_catalog(), *HostOptions.__annotations__]
    names = "|".join([*settings, "table", "stored_name", "schema", "rules", "products"])
    message = message.replace("`header=False`", "--no-header").replace("`header=True`", "--header")
    return re.sub(f"`({names})`", lambda match: _flag(match[1]), message)
