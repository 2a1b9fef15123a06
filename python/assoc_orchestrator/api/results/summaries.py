"""Each kind of summary as a few labelled lines."""

from collections.abc import Mapping, Sequence
from typing import Any

from assoc_orchestrator.runtime.text import counted, printable


def _labelled(lines: Mapping[str, Any]) -> str:
    return "\n".join(f"{label:<9} {printable(text)}" for label, text in lines.items() if text)


def _source_lines(
    summary: Mapping[str, Any],
    counts: Mapping[str, str] = {"total_basket_count": "basket", "item_count": "item"},
    causes: Sequence[str] = ("basket", "item"),
) -> dict[str, Any]:
    found = [counted(summary[name], noun) for name, noun in counts.items()]
    if summary.get("segment_count", 1) > 1:
        found.append(counted(summary["segment_count"], "segment"))
    removed = [
        f"{counted(count, 'row')} without {'an' if cause == 'item' else 'a'} {cause}"
        for cause in causes
        if (count := summary[f"rows_without_{cause}"])
    ]
    if count := summary.get("missing_cells"):
        hint = "" if summary["missing_words"] else " such as NA (give `missing` '' to keep them)"
        removed.append(f"{counted(count, 'cell')} with a word for no value{hint}")
    for noun in ("basket", "visit"):
        if count := summary.get(f"{noun}s_without_purchase"):
            removed.append(f"{counted(count, noun)} in which `quantity` leaves nothing")
    if count := summary.get("baskets_without_time"):
        removed.append(f"{counted(count, 'basket')} without a time")
    if count := summary.get("baskets_without_customer"):
        removed.append(f"{counted(count, 'basket')} without a customer")
    return {
        "Read": f"{counted(summary['rows_read'], 'row')} of {summary['source']}"
        + (f": {', '.join(found)}" if found else ""),
        "Filtered": summary["rows_filtered"]
        and f"{counted(summary['rows_filtered'], 'row')} by `where`",
        "Removed": ", ".join(removed),
        "Products": (count := summary.get("unlisted_item_count"))
        and f"{summary['products']} does not describe {counted(count, 'item')}, shown by key",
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


def _changes(summary: Mapping[str, Any]) -> str:
    return (
        "{stronger:,} stronger, {weaker:,} weaker, {same:,} the same within"
        " chance, {too_rare:,} too rare to tell"
    ).format(**summary)


def of_comparison(summary: Mapping[str, Any]) -> str:
    period, other = summary["period_kind"], summary["against_segment"]
    groups = (
        f"each {period} with the one before"
        if period
        else f"each {summary['segment_columns']} with {other or 'the rest'}"
    )
    least = (
        f"{100 * summary['min_support']:g}% of the baskets"
        if summary["min_support"]
        else counted(summary["min_count"], "basket")
    )
    lines = {
        "Compared": f"{groups}, on {counted(summary['rule_count'], 'rule')} in at least {least}"
        + (" of either group" if summary["is_threshold_per_group"] else " overall"),
        "Changes": _changes(summary),
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary) | lines)


def of_substitutes(summary: Mapping[str, Any]) -> str:
    within = f" within each {summary['within_column']}" if summary["within_column"] else ""
    lines = {
        "Tested": f"{counted(summary['tested_pair_count'], 'pair')}{within}, of items in at least"
        f" {counted(summary['min_count'], 'basket')}",
        "Apart": summary["solitary_items"]
        and f"left out, since they are mostly bought alone: {summary['solitary_items']}",
        "Found": f"{counted(summary['pair_count'], 'pair')} of substitutes",
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    counts = {
        "total_basket_count": "basket",
        "total_customer_count": "customer",
        "item_count": "item",
    }
    return _labelled(_source_lines(summary, counts) | lines)


def of_scores(summary: Mapping[str, Any]) -> str:
    lines = {
        "Rules": f"{summary['rule_count']:,}: {_changes(summary)}",
        "Advice": summary.get("advice"),
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary) | lines)


def _search_lines(
    summary: Mapping[str, Any], found: str, unit: str, findings: str = ""
) -> dict[str, Any]:
    """What a search for itemsets or sequences found among baskets or customers."""
    sizes = ", ".join(f"{count:,}" for count in summary[f"{found}s_per_level"] if count)
    lift = f" and lift {summary['min_lift']:g}" if summary["min_lift"] else ""
    return {
        f"{found.title()}s": f"{summary[f'{found}_count']:,} in at least"
        f" {counted(summary['min_count'], unit)}"
        + (f" ({100 * summary['min_support']:.3g}%)" if summary["min_support"] else "")
        + (f"; by size {sizes}" if sizes else ""),
        "Note": summary["stopped_at_max_size"]
        and f"`max_size` {summary['max_size']} stopped the search; larger {found}s may exist",
        "Rules": f"{summary['rule_count']:,} with at least"
        f" {100 * summary['min_confidence']:g}% confidence{lift}"
        + (", not redundant" if summary.get("non_redundant") else "")
        + (f", significant at {summary['alpha']:g}" if summary.get("alpha") else ""),
        "Findings": findings,
        "Advice": summary["advice"],
        "Written": summary["output"],
    }


def of_findings(count: int | None) -> str:
    if count is None:
        return "none were stored with these results; mine again to get them"
    return f"{count:,} distinct, beyond chance" if count else "none: nothing stands out from chance"


def of_mining(summary: Mapping[str, Any], findings: str = "") -> str:
    held = summary["holdout"] and (
        f"{100 * summary['holdout']:g}% of the baskets, not counted above, measure the rules"
    )
    found = _search_lines(summary, "itemset", "basket", findings)
    if summary.get("size_class_depth") == 2 and any(summary["itemsets_per_level"][2:]):
        found["Rules"] += "; only pairs allow for basket size, unless you give `adjust_all`"
    return _labelled(_source_lines(summary) | {"Holdout": held} | found)


def of_sequences(summary: Mapping[str, Any], findings: str = "") -> str:
    counts = {"total_customer_count": "customer", "visit_count": "visit", "item_count": "item"}
    read = _source_lines(summary, counts, ["time", "customer", "item"])
    return _labelled(read | _search_lines(summary, "sequence", "customer", findings))


def of_recommendations(summary: Mapping[str, Any]) -> str:
    offered = counted(summary["recommendation_count"], "item")
    is_cart, is_history = "source" not in summary, "customer" in summary
    served = counted(summary["served_basket_count"], "customer" if is_history else "basket")
    lines = {
        "Offered": f"{offered} by {summary['rank_by']}" + ("" if is_cart else f" to {served}"),
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    return _labelled(lines if is_cart else _source_lines(summary) | lines)


def of_companions(summary: Mapping[str, Any]) -> str:
    found = f"{summary['companion_count']:,} for {counted(summary['item_count'], 'item')}"
    advice = (
        "No such item has companions: check `for_item`, or mine with its category in `level`."
        if summary["for_item"]
        else "No pair is beyond chance: give `rank_by` confidence to list them all."
        if summary["rank_by"] == "surprise"
        else "No rule has one item on each side: mine with lower thresholds."
    )
    return _labelled(
        {
            "Pairs": f"{found}, by {summary['rank_by']}",
            "Rare": (count := summary["inheriting_item_count"])
            and f"{counted(count, 'item')} with a category's companions, named in the column via",
            "Advice": not summary["item_count"] and advice,
            "Written": summary["output"],
        }
    )


def of_evaluation(summary: Mapping[str, Any]) -> str:
    split = summary["split_at"]
    lines = {
        "Mined": f"those baskets{f', all before {split}' if split else ''}, for"
        f" {counted(summary['rule_count'], 'rule')} in at least"
        f" {summary['min_count']:,} of them with {100 * summary['min_confidence']:g}% confidence",
        "Tested": counted(
            summary["tested_basket_count"], "later basket" if split else "other basket"
        )
        + ", each with one item hidden",
        "Verdict": summary["verdict"],
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary) | lines)


def of_outliers(summary: Mapping[str, Any]) -> str:
    origin = (
        f"in at least {counted(summary['min_count'], 'row')}"
        f" ({100 * summary['min_support']:.3g}%), with at least"
        f" {100 * summary['min_confidence']:g}% confidence"
        + (f" and lift {summary['min_lift']:g}" if summary["min_lift"] else "")
        if summary["min_support"]
        else "as stored"
    )
    lines = {
        "Empty": summary["rows_removed"]
        and f"{counted(summary['rows_removed'], 'row')} without values, ranked but not mined",
        "Rules": f"{summary['rule_count']:,} {origin}",
        "Broken": f"{counted(summary['exception_count'], 'time')}, by"
        f" {counted(summary['breaking_row_count'], 'row')}",
        "Note": summary["explain_top"]
        and f"exceptions are listed for the first {counted(summary['explain_top'], 'row')} only",
        "Advice": summary["advice"],
        "Written": summary["output"],
    }
    return _labelled(_source_lines(summary, {}, []) | lines)
