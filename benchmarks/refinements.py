"""Check the ways of cutting rules down against arules, and time them."""

import math
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from benchmarks.race import ASSOC, PEER_FOLDER, assoc_command, available_peers
from benchmarks.timing import Timing, median, time_process
from benchmarks.workloads import Workload, chosen, journey

GROCERIES, JOURNEY = chosen(["groceries", "journey-categories"])
# At these counts the two runs find about as many itemsets.
STORES = Workload("journey-stores", partial(journey, "product_category", "store_id"), 25)
ALL_STORES = replace(STORES, min_count=274)
# An item in 1% of the baskets, and thresholds at which something leads to it.
RARE_ITEM = "OLIVES"
LOW_SUPPORT = replace(JOURNEY, min_count=150, min_confidence=0.03, max_size=4)

LIMITS = ["--memory-limit", "4GB", "--engine-setting", "max_temp_directory_size=2GB"]
SECONDS_ALLOWED = 40
ARULES_NAMES = {
    "imbalance_ratio": "imbalance",
    "odds_ratio": "oddsRatio",
    "chi_squared": "chiSquared",
    "fisher_p": "fishersExactTest",
}
# All but Zhang's, which arules lacks.
MEASURES = [
    *("support", "confidence", "lift", "conviction", "leverage", "jaccard", "certainty"),
    *("kulczynski", "cosine", "improvement", *ARULES_NAMES),
]


def _assoc(workload: Workload, out: Path, *options: str) -> list[object]:
    return [*assoc_command(workload, out), *LIMITS, *options]


def _arules(rscript: str, task: str, workload: Workload, out: Path) -> list[object]:
    job = [workload.min_count, workload.max_size, workload.min_confidence]
    return [rscript, PEER_FOLDER / "refine_arules.R", task, workload.file(), out, *job]


def _run(command: list[object]) -> Timing:
    if timing := time_process(command, SECONDS_ALLOWED):
        return timing
    raise SystemExit(f"Stopped after {SECONDS_ALLOWED} s: {' '.join(map(str, command))}")


def _medians(runs: int, *commands: list[object]) -> list[float]:
    """Each command's seconds. They take turns, to share any drift."""
    rounds = [[_run(command) for command in commands] for _ in range(runs)]
    return [median(timings).seconds for timings in zip(*rounds, strict=True)]


def _table(folder: Path, name: str) -> pl.DataFrame:
    return pl.read_parquet(folder / f"{name}.parquet")


def _text_of(column: str) -> pl.Expr:
    return pl.col(column).list.sort().list.join("|")


def _keyed_rules(folder: Path) -> pl.DataFrame:
    key = _text_of("antecedent") + " => " + _text_of("consequent")
    return _table(folder, "rules").with_columns(key=key).sort("key")


def _require_same(what: str, ours: Iterable[Any], theirs: Iterable[Any]) -> None:
    ours, theirs = sorted(ours), sorted(theirs)
    if not ours or ours != theirs:
        raise SystemExit(
            f"The {what} disagree: {len(ours):,} against {len(theirs):,}, "
            f"for example in {sorted(set(ours) ^ set(theirs))[:3]}."
        )
    print(f"The {len(ours):,} {what} agree.", flush=True)


def _is_same_value(measure: str, ours: float | None, theirs: float | None) -> bool:
    """Where a measure is undefined we have null, and arules has Inf, NaN or NA."""
    if theirs is None or not math.isfinite(theirs):
        return ours is None
    # A difference of two shares may be rounding away from 0, but a p-value is rightly tiny.
    floor = 1e-300 if measure == "fisher_p" else 1e-12
    return ours is not None and math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=floor)


def check_groceries(rscript: str, out: Path) -> None:
    """Exit with an error unless the measures, redundancy and condensed itemsets are arules'."""
    _run(_arules(rscript, "answers", GROCERIES, out))
    theirs, their_sets = _table(out, "arules_rules").sort("key"), _table(out, "arules_itemsets")

    _run(_assoc(GROCERIES, out, "--measures", "all", "--itemsets", "closed"))
    ours = _keyed_rules(out)
    _require_same("rules of Groceries", ours["key"], theirs["key"])
    for measure in MEASURES:
        values = ours["key"], ours[measure], theirs[ARULES_NAMES.get(measure, measure)]
        for key, our_value, their_value in zip(*values, strict=True):
            if not _is_same_value(measure, our_value, their_value):
                raise SystemExit(f"{key} has {measure} {our_value}, but {their_value} in arules.")
    print(f"Their {len(MEASURES)} measures agree.")
    closed = _table(out, "itemsets").select(_text_of("items"))["items"]
    _require_same("closed itemsets", closed, their_sets.filter("closed")["key"])

    _run(_assoc(GROCERIES, out, "--non-redundant", "--itemsets", "maximal"))
    maximal = _table(out, "itemsets").select(_text_of("items"))["items"]
    _require_same("maximal itemsets", maximal, their_sets.filter("maximal")["key"])
    kept = theirs.filter(~pl.col("redundant"))["key"]
    _require_same("non-redundant rules", _keyed_rules(out)["key"], kept)


def time_redundancy(rscript: str, out: Path, runs: int) -> list[str]:
    """Compare whole jobs, and then the filtering alone. Ours is part of the statement that makes
    the rules, so its time is what the option adds to making them from stored itemsets."""
    ours = _medians(runs, _assoc(JOURNEY, out, "--non-redundant"))[0]
    theirs = _run(_arules(rscript, "redundancy", JOURNEY, out)).seconds
    call = _table(out, "arules_time")["seconds"][0]
    counts = [len(_table(out, name)) for name in ("rules", "arules_rules")]
    if counts[0] != counts[1]:
        raise SystemExit(f"assoc keeps {counts[0]:,} non-redundant rules, arules {counts[1]:,}.")
    remake = [ASSOC, "rules", out, *LIMITS, "--out", out / "again", "--overwrite"]
    remake += ["--min-confidence", JOURNEY.min_confidence, "--max-consequent-size", 1]
    filtered, plain = _medians(runs, [*remake, "--non-redundant"], remake)
    if len(_table(out / "again", "rules")) <= counts[0]:
        raise SystemExit("The run without `--non-redundant` dropped rules too.")
    job = f"`--non-redundant`, file to file, keeping {counts[0]:,} rules"
    return [
        _row(job, ours, "arules, file to file", theirs, "at most 0.5"),
        _row("What the option adds", filtered - plain, "`is.redundant` alone", call, "at most 0.5"),
        _row("All of `rules --non-redundant`", filtered, "`is.redundant` alone", call, "none"),
    ]


def time_segments(out: Path, runs: int) -> list[str]:
    apart, whole = out / "apart", out / "whole"
    seconds = _medians(runs, _assoc(STORES, apart, "--by", "store_id"), _assoc(ALL_STORES, whole))
    found = [
        f"{len(_table(folder, 'itemsets')):,} itemsets, {len(_table(folder, 'rules')):,} rules"
        for folder in (apart, whole)
    ]
    job, other = f"`--by store_id`: {found[0]}", f"unsegmented: {found[1]}"
    return [_row(job, seconds[0], other, seconds[1], "at most 2")]


def time_item_constraint(out: Path, runs: int) -> list[str]:
    asked, everything = out / "asked", out / "everything"
    seconds = _medians(
        runs,
        _assoc(LOW_SUPPORT, asked, "--consequent-item", RARE_ITEM),
        _assoc(LOW_SUPPORT, everything),
    )
    answers = _table(asked, "rules")["rule_id"]
    rules = pl.read_parquet(everything / "rules.parquet", columns=["rule_id", "consequent"])
    expected = rules.filter(pl.col("consequent").list.contains(RARE_ITEM))["rule_id"]
    _require_same(f"rules for {RARE_ITEM}, asked for and filtered,", answers, expected)
    job = f"`--consequent-item {RARE_ITEM}`: {len(answers):,} rules"
    return [_row(job, seconds[0], f"all {len(rules):,} rules", seconds[1], "far below 1")]


def _row(job: str, seconds: float, other: str, other_seconds: float, bar: str) -> str:
    ratio = seconds / other_seconds
    return f"| {job} | {seconds:.2f} s | {other} | {other_seconds:.2f} s | {ratio:.2f} | {bar} |"


def report(runs: int) -> None:
    """Print what agrees, then a Markdown table of times."""
    arules = available_peers().get("arules")
    if not arules:
        raise SystemExit("This needs R with arules and nanoparquet; set RSCRIPT to its Rscript.")
    with tempfile.TemporaryDirectory() as folder:
        rscript, out = arules.command[0], Path(folder)
        check_groceries(rscript, out)
        rows = time_redundancy(rscript, out, runs) + time_segments(out, runs)
        rows += time_item_constraint(out, runs)
    print("\n| assoc | Time | Against | Time | Ratio | Bar |\n|---|--:|---|--:|--:|---|")
    print("\n".join(rows))
