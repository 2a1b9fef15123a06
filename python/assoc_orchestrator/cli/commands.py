"""The subcommands."""

import sys
from collections.abc import Callable
from typing import Any

import click

import assoc_orchestrator
from assoc_orchestrator.cli.options import READING, RUNNING, WRITING, respelled, setting_options
from assoc_orchestrator.results import Tables


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(assoc_orchestrator.__version__)
def main() -> None:
    """Mine association rules in SQL, where the data already is.

    \b
    Example:
      assoc-rules mine orders.csv --basket order_id --item product
    """


@main.command(
    params=[
        click.Argument(["source"]),
        *setting_options("source", "itemsets", "rules"),
        *READING,
        *WRITING,
        *RUNNING,
    ]
)
def mine(**arguments: Any) -> None:
    """Find frequent itemsets and association rules.

    SOURCE has a row per basket and item. It is a CSV or Parquet file, a glob of them, or a
    .duckdb file.

    \b
    Examples:
      assoc-rules mine orders.csv --basket order_id --item product
      assoc-rules mine 'lines/*.parquet' --basket store --basket receipt --item sku --out results
      assoc-rules mine shop.duckdb --table lines --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5 --out shop.duckdb
    """
    _run(assoc_orchestrator.mine, arguments)


@main.command(params=[click.Argument(["source"]), *setting_options("source"), *READING, *RUNNING])
def profile(**arguments: Any) -> None:
    """Describe baskets and items, and suggest a support.

    \b
    Example:
      assoc-rules profile orders.csv --basket order_id --item product
    """
    _run(assoc_orchestrator.profile, arguments)


def _run(function: Callable[..., Tables], arguments: dict[str, Any]) -> None:
    """Call the API, and print what it returns with a little style."""
    given = {name: value for name, value in arguments.items() if value not in (None, (), {})}
    with function(**given, progress=sys.stderr.isatty()) as result:
        head, *tables = repr(result).split("\n\n")
    click.echo(respelled(head))
    for table in tables:
        title, header, body = table.split("\n", 2)
        click.echo(f"\n{click.style(title, bold=True)}\n{click.style(header, dim=True)}\n{body}")
