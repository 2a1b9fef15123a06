"""Race other sequence miners: whole processes, from a file of events to a file of patterns."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from benchmarks.race import ASSOC, PEER_FOLDER
from benchmarks.sequence_workloads import SEQUENCES, SequenceWorkload
from benchmarks.timing import Timing, as_options, median, time_process

# Each peer's runner, and the quickest of its methods on these workloads.
PEERS = {
    "spmf": ("run_spmf.py", {"SPMF_METHOD": "CM-SPAM"}),
    "effspm": ("run_effspm.py", {"EFFSPM_METHOD": "BTMiner"}),
    "pycspade": ("run_pycspade.py", {}),
    "mllib": ("run_mllib_prefixspan.py", {}),
}


def patterns(file: Path) -> set[tuple[str, int]]:
    return set(pl.read_parquet(file, columns=["sequence_text", "customer_count"]).rows())


def race(
    workload: SequenceWorkload, peers: Sequence[str], runs: int, limit: float
) -> tuple[int, Timing, list[Timing | None]]:
    """We also make rules and find each sequence's median gap, which no peer does."""
    options = as_options(workload.settings())
    with tempfile.TemporaryDirectory() as name:
        out = Path(name)
        command = [ASSOC, "sequences", workload.file(), *options, "--out", out, "--overwrite"]
        ours = median([time_process(command, 300) for _ in range(runs)])
        expected, theirs = patterns(out / "sequences.parquet"), []
        for peer in peers:
            script, environment = PEERS[peer]
            job = [workload.file(), out / "peer.parquet", workload.min_count, workload.max_size]
            theirs.append(
                time_process([sys.executable, PEER_FOLDER / script, *job], limit, environment)
            )
            if theirs[-1] and patterns(out / "peer.parquet") != expected:
                raise SystemExit(f"assoc and {peer} disagree on the patterns of {workload.name}.")
    return len(expected), ours, theirs


def report_defaults(runs: int) -> None:
    """Time Journey's categories without thresholds, where no peer has a default to compare."""
    columns = {name: name for name in ("customer", "time", "item")}
    print("\n| Defaults on journey-categories | assoc |\n|---|--:|")
    for label, gaps in {"Any gap": {}, "1 to 7 days": {"min_gap": "1d", "max_gap": "7d"}}.items():
        command = [ASSOC, "sequences", SEQUENCES[0].file(), *as_options(columns | gaps)]
        timing = median([time_process(command, 300) for _ in range(runs)])
        print(f"| {label} | {timing} |", flush=True)


def report(names: Sequence[str], peers: Sequence[str], runs: int, limit: float) -> None:
    print(f"| Workload | Sequences | assoc | {' | '.join(peers)} | Fastest peer / assoc |")
    print("|---" + "|--:" * (len(peers) + 3) + "|")
    for workload in SEQUENCES:
        if workload.name in names or not names:
            count, ours, theirs = race(workload, peers, runs, limit)
            best = min(timing.seconds if timing else limit for timing in theirs)
            cells = " | ".join(str(timing or f"> {limit:g} s") for timing in theirs)
            ratio = f"{'' if any(theirs) else '> '}{best / ours.seconds:.2f}"
            print(f"| {workload.name} | {count:,} | {ours} | {cells} | {ratio} |", flush=True)
    if SEQUENCES[0].name in names or not names:
        report_defaults(runs)
