"""Race MLlib's FPGrowth in one Spark session, from Parquet lines to rules in Parquet."""

import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession, functions

from assoc_orchestrator import mine
from benchmarks.workloads import Workload
from support import servers


def run_assoc(session: SparkSession, workload: Workload, out: Path) -> None:
    mine(session, str(workload.file()), out=out, **workload.settings()).close()


def run_mllib(session: SparkSession, workload: Workload, out: Path) -> None:
    """MLlib has no cap on size, so its rules are filtered. What it reads twice is cached."""
    lines = session.read.parquet(str(workload.file()))
    baskets = lines.groupBy("basket").agg(functions.collect_set("item").alias("items"))
    baskets = baskets.select("items").repartition(session.sparkContext.defaultParallelism).cache()
    model = FPGrowth(
        minSupport=(workload.min_count - 0.5) / baskets.count(),
        minConfidence=workload.min_confidence,
    ).fit(baskets)
    model.freqItemsets.cache()
    rules = model.associationRules.where(functions.size("antecedent") < workload.max_size)
    rules.write.parquet(str(out / "rules.parquet"))
    session.catalog.clearCache()


def race(session: SparkSession, workload: Workload) -> tuple[int, list[float]]:
    """The number of rules, and the seconds of assoc and of MLlib."""
    counts, seconds = [], []
    for miner in (run_assoc, run_mllib):
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            miner(session, workload, Path(folder))
            seconds.append(time.perf_counter() - start)
            counts.append(session.read.parquet(f"{folder}/rules.parquet").count())
    if counts[0] != counts[1]:
        raise SystemExit(f"assoc and MLlib disagree on the rules of {workload.name}: {counts}")
    return counts[0], seconds


def report(workloads: list[Workload], cluster: bool) -> None:
    """Print a Markdown table, a row at a time."""
    with ExitStack() as stack:
        master = {"spark.master": stack.enter_context(servers.spark_cluster())} if cluster else {}
        session = stack.enter_context(servers.spark(master))
        print("| Workload | Rules | assoc | MLlib | MLlib / assoc |\n|---|--:|--:|--:|--:|")
        for workload in workloads:
            workload.file()
            # A lighter job on the same lines lets the JVM compile the code of both miners.
            race(session, replace(workload, min_count=4 * workload.min_count))
            rules, (ours, theirs) = race(session, workload)
            cells = f"{rules:,} | {ours:.1f} s | {theirs:.1f} s | {theirs / ours:.1f}"
            print(f"| {workload.name} | {cells} |", flush=True)
