"""Results as plain text, for the terminal and for repr."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

# Control characters would let an item move the cursor, and the others would reverse the line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SHARES = ("support", "confidence")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _cell(name: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{100 * value:.3g}%" if name.endswith(_SHARES) else f"{value:,.2f}"
    if type(value) is int and not name.endswith(("_id", "item")):
        return f"{value:,}"
    return printable(str(value))


def text_table(rows: Sequence[Mapping[str, Any]]) -> str:
    """Aligned columns, with numbers to the right. The last is not padded, so it may be long."""
    if not rows:
        return ""
    columns = []
    for name in rows[0]:
        cells = [printable(name), *(_cell(name, row[name]) for row in rows)]
        numeric = any(isinstance(row[name], int | float) for row in rows)
        width = max(map(len, cells))
        columns.append([cell.rjust(width) if numeric else cell.ljust(width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def sections(head: str, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> str:
    """Some lines, and then each table that has rows under its title."""
    titled = [f"{title}\n{text_table(rows)}" for title, rows in tables.items() if rows]
    return "\n\n".join([head, *titled])


def _labelled(lines: Mapping[str, Any]) -> str:
    return "\n".join(f"{label:<9} {printable(text)}" for label, text in lines.items() if text)


def _source_lines(summary: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "Read": f"{counted(summary['rows_read'], 'row')} of {summary['source']}:"
        f" {counted(summary['total_basket_count'], 'basket')},"
        f" {counted(summary['item_count'], 'item')}"
        + (
            f", {counted(summary['segment_count'], 'segment')}"
            if summary["segment_count"] > 1
            else ""
        ),
        "Filtered": summary["rows_filtered"]
        and f"{counted(summary['rows_filtered'], 'row')} by `where`",
        "Removed": summary["rows_removed"]
        and f"{counted(summary['rows_without_basket'], 'row')} without a basket,"
        f" {summary['rows_without_item']:,} without an item",
    }


def profile_report(summary: Mapping[str, Any]) -> str:
    sizes = (
        "{min_basket_size:,} to {max_basket_size:,} items: median {median_basket_size:,}, mean"
        " {mean_basket_size:.1f}, and at most {p99_basket_size:,} in 99%"
    )
    advice = f"Start with `min_support` {summary['suggested_min_support']}"
    return _labelled(
        _source_lines(summary) | {"Baskets": sizes.format(**summary), "Advice": advice}
    )


def score_report(summary: Mapping[str, Any]) -> str:
    changes = ("strengthened", "weakened", "unchanged", "vanished")
    counts = ", ".join(f"{summary[change]:,} {change}" for change in changes)
    return _labelled(_source_lines(summary) | {"Rules": f"{summary['rule_count']:,}: {counts}"})


def run_report(summary: Mapping[str, Any]) -> str:
    sizes = ", ".join(f"{count:,}" for count in summary["itemsets_per_level"] if count)
    lift = f" and lift {summary['min_lift']:g}" if summary["min_lift"] else ""
    lines = {
        "Holdout": summary["holdout"]
        and f"{100 * summary['holdout']:g}% of the baskets, not counted above, measure the rules",
        "Itemsets": f"{summary['itemset_count']:,} in at least"
        f" {counted(summary['min_count'], 'basket')}"
        + (f" ({100 * summary['min_support']:.3g}%)" if summary["min_support"] else "")
        + (f"; by size {sizes}" if sizes else ""),
        "Note": summary["stopped_at_max_size"]
        and f"`max_size` {summary['max_size']} stopped the search; larger itemsets may exist",
        "Rules": f"{summary['rule_count']:,} with at least"
        f" {100 * summary['min_confidence']:g}% confidence{lift}"
        + (", not redundant" if summary["non_redundant"] else "")
        + (f", significant at {summary['alpha']:g}" if summary["alpha"] else ""),
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary) | lines)
