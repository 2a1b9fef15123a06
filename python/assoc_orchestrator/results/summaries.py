"""Each kind of summary as a few labelled lines."""

from collections.abc import Mapping
from typing import Any

from assoc_orchestrator.text import counted, printable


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


def of_profile(summary: Mapping[str, Any]) -> str:
    sizes = (
        "{min_basket_size:,} to {max_basket_size:,} items: median {median_basket_size:,}, mean"
        " {mean_basket_size:.1f}, and at most {p99_basket_size:,} in 99%"
    )
    advice = f"Start with `min_support` {summary['suggested_min_support']}"
    return _labelled(
        _source_lines(summary) | {"Baskets": sizes.format(**summary), "Advice": advice}
    )


def of_scores(summary: Mapping[str, Any]) -> str:
    changes = ("strengthened", "weakened", "unchanged", "vanished")
    counts = ", ".join(f"{summary[change]:,} {change}" for change in changes)
    lines = {"Rules": f"{summary['rule_count']:,}: {counts}", "Written": summary["output"]}
    return _labelled(_source_lines(summary) | lines)


def of_mining(summary: Mapping[str, Any]) -> str:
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


def of_recommendations(summary: Mapping[str, Any]) -> str:
    offered = counted(summary["recommendation_count"], "item")
    is_cart = "source" not in summary
    lines = {
        "Offered": f"{offered} by {summary['rank_by']}"
        + ("" if is_cart else f" to {counted(summary['served_basket_count'], 'basket')}"),
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    return _labelled(lines if is_cart else _source_lines(summary) | lines)


def of_companions(summary: Mapping[str, Any]) -> str:
    found = f"{summary['companion_count']:,} for {counted(summary['item_count'], 'item')}"
    advice = "No rule has one item on each side: mine with lower thresholds."
    return _labelled(
        {
            "Pairs": f"{found}, by {summary['rank_by']}",
            "Advice": not summary["item_count"] and advice,
            "Written": summary["output"],
        }
    )


def of_evaluation(summary: Mapping[str, Any]) -> str:
    lines = {
        "Mined": f"those baskets, for {counted(summary['rule_count'], 'rule')} in at least"
        f" {summary['min_count']:,} of them with {100 * summary['min_confidence']:g}% confidence",
        "Tested": f"{counted(summary['tested_basket_count'], 'other basket')}, each with one item"
        " hidden",
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary) | lines)


def of_outliers(summary: Mapping[str, Any]) -> str:
    origin = (
        f"with at least {100 * summary['min_support']:.3g}% support and"
        f" {100 * summary['min_confidence']:g}% confidence"
        if summary["min_support"]
        else "as stored"
    )
    lines = {
        "Read": f"{counted(summary['rows_read'], 'row')} of {summary['source']}",
        "Removed": (empty := summary["rows_read"] - summary["rows_filtered"] - summary["row_count"])
        and f"{counted(empty, 'empty row')}",
        "Rules": f"{summary['rule_count']:,} {origin}",
        "Broken": f"{counted(summary['exception_count'], 'time')}, by"
        f" {counted(summary['breaking_row_count'], 'row')}",
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary) | lines)
