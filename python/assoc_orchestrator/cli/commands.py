"""The subcommands."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import click

from assoc_orchestrator import __version__, api
from assoc_orchestrator.cli.options import READING, RUNNING, WRITING, respelled, setting_options
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.text import printable, text_table

_STORED_NAME = click.Option(["--stored-name"], help="The --name that the results were given.")
_STORED = [
    click.Option(["--rules"], metavar="RESULTS", required=True, help="Where mine wrote the rules."),
    _STORED_NAME,
]


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def main() -> None:
    """Mine association rules in SQL, where the data already is.

    \b
    Example:
      assoc-rules mine orders.csv --basket order_id --item product
    """


@main.command(
    params=[
        click.Argument(["source"]),
        *setting_options("source", "itemsets", "rules", "layout"),
        *READING,
        *WRITING,
        *RUNNING,
    ]
)
def mine(**arguments: Any) -> None:
    """Find frequent itemsets and association rules.

    SOURCE is a CSV, Parquet, JSON Lines or xlsx file, a glob of them, - for standard input, a
    .duckdb file, or with --dbt-project a table in the warehouse.

    \b
    Examples:
      assoc-rules mine orders.csv --basket order_id --item product
      assoc-rules mine 'lines/*.parquet' --basket store --basket receipt --item sku --out results
      assoc-rules mine baskets.csv --shape rows
      assoc-rules mine survey.xlsx --shape table --columns age,region,answer --bins 4
      assoc-rules mine shop.duckdb --table lines --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5 --out shop.duckdb
      assoc-rules mine sales.lines --dbt-project . --basket order_id --item sku --out-schema mining
    """
    _run(api.mine, arguments)


@main.command(
    params=[
        click.Argument(["results"]),
        *setting_options("rules", "layout"),
        _STORED_NAME,
        *WRITING,
        *RUNNING,
    ]
)
def rules(**arguments: Any) -> None:
    """Make rules again from stored itemsets, with other thresholds.

    RESULTS is a folder or .duckdb file that mine wrote, or with --dbt-project a schema.

    \b
    Example:
      assoc-rules rules results --min-confidence 0.8 --out stricter
    """
    _run(api.rules, arguments)


@main.command(
    params=[
        click.Argument(["source"]),
        *_STORED,
        *setting_options("source"),
        *READING,
        *WRITING,
        *RUNNING,
    ]
)
def score(**arguments: Any) -> None:
    """Recount stored rules on other data, and show how they changed.

    \b
    Example:
      assoc-rules score june.csv --rules may_results --basket order_id --item product
    """
    _run(api.score, arguments)


@main.command(
    params=[
        click.Argument(["source"]),
        *_STORED,
        *setting_options("evidence", "source"),
        *READING,
        *WRITING,
        *RUNNING,
    ]
)
def evidence(**arguments: Any) -> None:
    """List the baskets that hold all items of a rule.

    \b
    Example:
      assoc-rules evidence orders.csv --rules results --rule-id 42 --basket order_id --item product
    """
    _run(api.evidence, {"rule_id": "missing", **_given(arguments)})


@main.command(params=[click.Argument(["source"]), *setting_options("source"), *READING, *RUNNING])
def profile(**arguments: Any) -> None:
    """Describe baskets and items, and suggest a support.

    \b
    Example:
      assoc-rules profile orders.csv --basket order_id --item product
    """
    _run(api.profile, arguments)


@main.command(params=[*setting_options("clean"), *RUNNING])
def clean(**arguments: Any) -> None:
    """Remove the work tables that killed runs left in a warehouse.

    \b
    Example:
      assoc-rules clean --dbt-project . --dry-run
    """
    click.echo(text_table(api.clean(**_given(arguments))) or "There are no work tables.")


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value not in (None, (), {})}


def _run(
    function: Callable[..., AbstractContextManager[object]], arguments: dict[str, Any]
) -> None:
    """Call the API, and print what it returns with a little style."""
    with function(**_given(arguments), progress=sys.stderr.isatty()) as result:
        head, *tables = repr(result).split("\n\n")
    click.echo(respelled(head))
    for table in tables:
        title, header, body = table.split("\n", 2)
        click.echo(f"\n{click.style(title, bold=True)}\n{click.style(header, dim=True)}\n{body}")


def dispatch() -> int:
    """Run the command line. A mistake gets one sentence and status 2, and never a traceback."""
    try:
        return main(prog_name="assoc-rules", standalone_mode=False) or 0
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        message = error.format_message()
    except AssocError as error:
        message = respelled(str(error))
    except OSError as error:
        # Such as a temporary folder that is full or closed to us.
        message = f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {printable(message)}", err=True)
    return 2
