"""The subcommands."""

import sys
from typing import Any

import click

import assoc_orchestrator
from assoc_orchestrator.cli.options import READING, RUNNING, WRITING, respelled, setting_options
from assoc_orchestrator.results import Table
from assoc_orchestrator.text import text_table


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
    with assoc_orchestrator.mine(**_given(arguments)) as result:
        click.echo(respelled(repr(result.summary)))
        _show("Top rules", result.top_rules())


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in arguments.items() if value not in (None, ())}
    return {**given, "progress": sys.stderr.isatty()}


def _show(title: str, table: Table) -> None:
    if rows := table.rows():
        header, _, body = text_table(rows).partition("\n")
        click.echo(f"\n{click.style(title, bold=True)}\n{click.style(header, dim=True)}\n{body}")
