"""The subcommands. Each has the name and the arguments of an API function."""

import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import click

from assoc_orchestrator import api
from assoc_orchestrator.cli.options import (
    PLACE,
    PRODUCTS,
    READING,
    REPORT,
    REPORTING,
    RUNNING,
    STORED_NAME,
    WRITING,
    LazyCommand,
    respelled,
    rules_option,
    setting_options,
)
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.text import printable, text_table
from assoc_orchestrator.runtime.version import __version__

_SOURCE = click.Argument(["source"], type=PLACE)
_RESULTS = click.Argument(["results"], type=PLACE)
_Help = Callable[[], None]


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def main() -> None:
    """Mine association rules in SQL, where the data already is.

    \b
    Example:
      assoc-rules mine orders.csv --basket order_id --item product
    """


def _command(*params: click.Parameter, groups: Sequence[str]) -> Callable[[_Help], None]:
    """Add a command that calls the API. The decorated function gives its name and its help."""

    def add(described: _Help) -> None:
        def call(**arguments: Any) -> None:
            given = {
                name: value for name, value in arguments.items() if value not in (None, (), {})
            }
            _run(getattr(api, described.__name__), given)

        def all_params() -> list[click.Parameter]:
            shared = [param for param in params if param in (PRODUCTS, *READING, *WRITING, REPORT)]
            own = [param for param in params if param not in shared]
            # One option names both a table's target column and the target of a dbt profile.
            running = {param.name for param in RUNNING}
            settings = [param for param in setting_options(*groups) if param.name not in running]
            return [*own, *settings, *shared, *RUNNING]

        name = described.__name__.replace("_", "-")
        main.add_command(LazyCommand(name, all_params, call, described.__doc__))

    return add


@_command(
    _SOURCE,
    PRODUCTS,
    *READING,
    *WRITING,
    REPORT,
    groups=["source", "itemsets", "rules", "findings", "layout"],
)
def mine() -> None:
    """Find itemsets and rules, and the findings that stand out.

    SOURCE is a CSV, Parquet, JSON Lines or xlsx file, a glob of them, - for standard input, a
    .duckdb file, or with --dbt-project a table in the warehouse.

    \b
    Examples:
      assoc-rules mine orders.csv --basket order_id --item product
      assoc-rules mine 'lines/*.parquet' --basket store --basket receipt --item sku --out results
      assoc-rules mine sales.csv --basket order_id --item sku --products products.csv --label name
      assoc-rules mine baskets.csv --shape rows
      assoc-rules mine customers.csv --target churned
      assoc-rules mine survey.xlsx --shape table --columns age,region,answer --bins 4
      assoc-rules mine shop.duckdb --table lines --basket order_id --item product \\
          --min-support 0.01 --min-confidence 0.5 --out shop.duckdb
      assoc-rules mine sales.lines --dbt-project . --basket order_id --item sku --out-schema mining
    """


@_command(_RESULTS, STORED_NAME, *WRITING, REPORT, groups=["rules", "findings", "layout"])
def rules() -> None:
    """Make rules again from stored itemsets, with other thresholds.

    RESULTS is a folder or .duckdb file that mine wrote, or with --dbt-project a schema.

    \b
    Example:
      assoc-rules rules results --min-confidence 0.8 --out stricter
    """


@_command(_SOURCE, *READING, groups=["source"])
def profile() -> None:
    """Describe baskets and items, and suggest a support.

    \b
    Example:
      assoc-rules profile orders.csv --basket order_id --item product
    """


@_command(_SOURCE, rules_option(), STORED_NAME, PRODUCTS, *READING, *WRITING, groups=["source"])
def score() -> None:
    """Recount stored rules on other data, and show the changes.

    \b
    Example:
      assoc-rules score june.csv --rules may_results --basket order_id --item product
    """


@_command(
    _SOURCE,
    rules_option(),
    STORED_NAME,
    PRODUCTS,
    *READING,
    *WRITING,
    groups=["source", "evidence"],
)
def evidence() -> None:
    """List the baskets that hold all items of a rule.

    \b
    Example:
      assoc-rules evidence orders.csv --rules results --rule-id 42 --basket order_id --item product
    """


@_command(
    click.Argument(["source"], type=PLACE, required=False),
    rules_option(),
    STORED_NAME,
    PRODUCTS,
    *READING,
    *WRITING,
    groups=["source", "ranking", "recommend"],
)
def recommend() -> None:
    """Offer items to each basket or customer, or to one cart.

    SOURCE is read as the mined source was, unless options say otherwise. With the rules that
    sequences wrote, it holds customers' histories, and the offers are for their next visits.

    \b
    Examples:
      assoc-rules recommend carts.csv --rules results --top 5 --out offers
      assoc-rules recommend --rules results --cart milk --cart bread
    """


@_command(_RESULTS, STORED_NAME, *WRITING, groups=["ranking", "companions"])
def also_bought() -> None:
    """List each item's top companions, for a product page.

    \b
    Examples:
      assoc-rules also-bought results --top 3 --out pages --format csv
      assoc-rules also-bought results --for-item milk
    """


@_command(_SOURCE, PRODUCTS, *READING, *WRITING, groups=["ranking", "evaluate"])
def evaluate() -> None:
    """Measure how well rules recommend, beside simpler methods.

    This mines a part of the baskets, and hides one item in each of the rest.

    \b
    Examples:
      assoc-rules evaluate orders.csv --basket order_id --item product --top 10
      assoc-rules evaluate orders.csv --basket order_id --item product --customer customer_id \\
          --time day --split-at 2026-06-01
    """


@_command(_SOURCE, PRODUCTS, *READING, *WRITING, REPORT, groups=["substitutes"])
def substitutes() -> None:
    """Find the items that replace each other.

    The same customers buy both, but less often together than chance would have it.

    \b
    Example:
      assoc-rules substitutes sales.csv --basket order_id --item sku --customer customer_id \\
          --products products.csv --label name --within category
    """


@_command(_SOURCE, PRODUCTS, *READING, *WRITING, REPORT, groups=["compare"])
def compare() -> None:
    """Find the rules that differ between periods or segments.

    \b
    Examples:
      assoc-rules compare sales.csv --basket order_id --item sku --time day --period quarter
      assoc-rules compare sales.csv --basket order_id --item sku --by store --against north
    """


@_command(
    _SOURCE,
    rules_option(required=False),
    STORED_NAME,
    *READING,
    *WRITING,
    REPORT,
    groups=["outliers"],
)
def outliers() -> None:
    """Rank a table's rows as outliers, and say why.

    The rules are the table's own, or else those that mine --shape table wrote.

    \b
    Examples:
      assoc-rules outliers customers.csv --id customer_id --out odd
      assoc-rules outliers new_customers.csv --id customer_id --rules results
    """


@_command(
    _SOURCE, PRODUCTS, *READING, *WRITING, REPORT, groups=["sequences", "sequence_rules", "layout"]
)
def sequences() -> None:
    """Find sequential patterns: what customers buy next.

    \b
    Examples:
      assoc-rules sequences orders.csv --customer customer_id --time day --item product
      assoc-rules sequences clicks.parquet --customer user --time at --item page \\
          --same 30min --max-gap 7d --min-support 0.01 --out journeys
    """


@_command(
    click.Argument(["results"], type=PLACE, required=False),
    *REPORTING,
    STORED_NAME,
    groups=["stored"],
)
def report() -> None:
    """Write one HTML file to explore stored results.

    RESULTS is a folder or .duckdb file, or with --dbt-project a schema, by default the profile's.
    The tables that dbt run left count as results.

    \b
    Examples:
      assoc-rules report results --out report.html
      assoc-rules report --dbt-project .
    """


@_command(groups=["clean"])
def clean() -> None:
    """Remove the work tables that killed runs left in a warehouse.

    \b
    Example:
      assoc-rules clean --dbt-project . --dry-run
    """


def _run(function: Callable[..., Any], given: dict[str, Any]) -> None:
    """Call the API. A report's place is checked first, so that a refusal wastes no work."""
    file = None
    if "report" in given:
        from assoc_orchestrator.reports import ReportFile

        file = ReportFile.beside_results(given.pop("report"), given)
    result = function(**given, progress=sys.stderr.isatty())
    with result if hasattr(result, "close") else nullcontext():
        _show(result)
        if file:
            click.echo(f"\n{result.report(file.path, overwrite=file.overwrite)!r}")


def _show(result: Any) -> None:
    """Print what the API returned, with a little style."""
    if isinstance(result, list):
        click.echo(text_table(result) or "There are no work tables.")
        return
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
        # For example, the temporary folder is full or not writable.
        message = f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {printable(message)}", err=True)
    return 2
