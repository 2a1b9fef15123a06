"""Race assoc against other miners: whole processes, from a file of lines to a file of rules."""

import os
import shutil
import statistics
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow.parquet

from benchmarks.timing import Timing, median, time_process
from benchmarks.workloads import Workload

PEER_FOLDER = Path(__file__).with_name("peers")
ASSOC = str(Path(sys.executable).with_name("assoc-rules"))
# A peer this many times slower than the best so far cannot be the fastest, so it runs only once.
OUTCLASSED = 1.5


@dataclass(frozen=True)
class Peer:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    several_consequents: bool = True


def _python(script: str) -> list[str]:
    return [sys.executable, str(PEER_FOLDER / script)]


def available_peers() -> dict[str, Peer]:
    peers = {
        "pyfim": Peer(_python("run_pyfim.py"), several_consequents=False),
        "rusket": Peer(_python("run_rusket.py"), {"RUSKET_METHOD": "fpgrowth"}),
        "rusket-eclat": Peer(_python("run_rusket.py"), {"RUSKET_METHOD": "eclat"}),
        "mlxtend": Peer(_python("run_mlxtend.py")),
    }
    rscript = os.environ.get("RSCRIPT") or shutil.which("Rscript")
    if rscript and not os.spawnv(os.P_WAIT, rscript, [rscript, "-e", _HAS_ARULES]):
        peers["arules"] = Peer([rscript, str(PEER_FOLDER / "run_arules.R")], {}, False)
    return peers


_HAS_ARULES = "q(status=sum(!c('arules','nanoparquet')%in%rownames(installed.packages())))"


def assoc_command(workload: Workload, out: Path) -> list[object]:
    return [
        *(ASSOC, "mine", workload.file(), "--basket", "basket", "--item", "item"),
        *("--min-count", workload.min_count, "--max-size", workload.max_size),
        *("--min-confidence", workload.min_confidence),
        *("--max-consequent-size", workload.max_consequent_size),
        *("--out", out, "--overwrite"),
    ]


def race(
    workload: Workload, peers: dict[str, Peer], runs: int, limit: float
) -> tuple[int, dict[str, Timing | None]]:
    """The number of rules, and each miner's median. Miners take turns, to share any drift."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        job = [workload.min_count, workload.max_size, workload.min_confidence]
        entrants = {"assoc": (assoc_command(workload, out), {}, out / "rules.parquet")}
        for name, peer in peers.items():
            if peer.several_consequents or workload.max_consequent_size == 1:
                rules = out / f"{name}.parquet"
                arguments = [workload.file(), rules, *job, workload.max_consequent_size]
                entrants[name] = ([*peer.command, *arguments], peer.environment, rules)

        timings: dict[str, list[Timing]] = {name: [] for name in entrants}
        running = list(entrants)
        for _ in range(runs):
            for name in running:
                command, environment, _ = entrants[name]
                if timing := time_process(command, limit, environment):
                    timings[name].append(timing)
            best = {name: min(t.seconds for t in ts) for name, ts in timings.items() if ts}
            cutoff = OUTCLASSED * min((best[name] for name in best if name != "assoc"), default=0)
            running = [name for name in best if name == "assoc" or best[name] <= cutoff]

        counts = {name: pyarrow.parquet.read_metadata(entrants[name][2]).num_rows for name in best}
    if "assoc" not in counts:
        raise SystemExit(f"assoc takes over {limit:g} s on {workload.name}; raise --limit.")
    if len(set(counts.values())) != 1:
        raise SystemExit(f"The miners disagree on the rules of {workload.name}: {counts}")
    return counts["assoc"], {name: median(ts) if ts else None for name, ts in timings.items()}


def report(workloads: list[Workload], peers: dict[str, Peer], runs: int, limit: float) -> None:
    """Print a Markdown table, a row at a time."""
    names = ["assoc", *peers]
    print(f"| Workload | Rules | {' | '.join(names)} | Fastest peer / assoc |")
    print("|---|--:|" + "--:|" * (len(names) + 1))
    ratios = []
    for workload in workloads:
        rules, timings = race(workload, peers, runs, limit)
        cells = [str(timings.get(name, "cannot") or f"> {limit:g} s") for name in names]
        seconds = [timing.seconds if timing else limit for timing in timings.values()]
        ratios.append(min(seconds[1:], default=seconds[0]) / seconds[0])
        print(
            f"| {workload.name} | {rules:,} | {' | '.join(cells)} | {ratios[-1]:.2f} |", flush=True
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.2f} times the fastest peer.")
