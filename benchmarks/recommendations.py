"""Recommendations: how good they are on public data, and how quickly they come."""

import json
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import polars as pl

from assoc_orchestrator import evaluate, load, mine, recommend
from assoc_orchestrator.runtime.templates import load_macros
from benchmarks.race import ASSOC
from benchmarks.timing import Timing, time_process
from benchmarks.workloads import Workload, chosen

# No size is cut off, so that MLlib, which has no cap, mines the same rules.
RETAIL = replace(chosen(["retail"])[0], min_count=13, max_size=50)


def report_quality() -> None:
    rankings = load_macros("duckdb").setting_catalog()["rank_by"]["choices"]
    print(f"| Data | Least count | Popular | {' | '.join(rankings)} | confidence, then popular |")
    print("|---" * (len(rankings) + 4) + "|")
    for workload in chosen(
        ["groceries", "online-retail", "journey-categories", "journey-products"]
    ):
        figures = {}
        for ranking in rankings:
            settings = {"rank_by": ranking, "max_size": 3}
            with evaluate(workload.file(), basket="basket", item="item", **settings) as found:
                figures |= {(ranking, row["method"]): row for row in found.evaluation}
                count = f"{found.summary['min_count']:,}"
        shown = [
            ("confidence", "popular"),
            *((ranking, "rules") for ranking in rankings),
            ("confidence", "rules, then popular"),
        ]
        cell = "{hit_rate:.3f} / {mean_reciprocal_rank:.3f} / {coverage:.2f}"
        cells = " | ".join(cell.format(**figures[key]) for key in shown)
        print(f"| {workload.name} | {count} | {cells} |", flush=True)


def baskets_like(workload: Workload, count: int) -> Path:
    """The workload's baskets, over and over under new keys."""

    def lines() -> pl.DataFrame:
        once = pl.read_parquet(workload.file()).with_columns(
            pl.col("basket").rank("dense").cast(pl.Int64) - 1
        )
        period = once["basket"].max() + 1
        copies = (once.with_columns(pl.col("basket") + start) for start in range(0, count, period))
        return pl.concat(copies).filter(pl.col("basket") < count)

    return Workload(f"{workload.name}-{count}", lines, 0).file()


def time_command(source: Path, rules: Path) -> Timing | None:
    return time_process(
        [ASSOC, "recommend", source, "--rules", rules, "--out", rules, "--overwrite"], 600
    )


def cart_milliseconds(workload: Workload, rules: Path) -> float:
    carts = pl.read_parquet(workload.file()).group_by("basket", maintain_order=True).agg("item")
    seconds = []
    with load(rules) as result:
        for cart in carts["item"].head(300).to_list():
            start = time.perf_counter()
            result.recommend(cart).rows()
            seconds.append(time.perf_counter() - start)
    return 1000 * statistics.median(seconds[1:])


def report_speed(sizes: list[int]) -> None:
    print(f"| Rules | One cart | {' | '.join(f'{size:,} baskets' for size in sizes)} |")
    print("|---" + "|--:" * (len(sizes) + 1) + "|")
    for workload in [RETAIL, *chosen(["journey-products"])]:
        with tempfile.TemporaryDirectory() as name:
            rules = Path(name)
            mine(workload.file(), out=rules, **workload.settings()).close()
            count = json.loads((rules / "summary.json").read_text())["rule_count"]
            times = [str(time_command(baskets_like(workload, size), rules)) for size in sizes]
            cart = f"{cart_milliseconds(workload, rules):.1f} ms"
        print(f"| {count:,} of {workload.name} | {cart} | {' | '.join(times)} |", flush=True)


def report_mllib(size: int) -> None:
    """Our whole process against MLlib's transform alone, with its rules cached and its JVM warm."""
    from pyspark.ml.fpm import FPGrowth
    from pyspark.sql import DataFrame, functions

    from support import servers

    source = baskets_like(RETAIL, size)
    with tempfile.TemporaryDirectory() as name:
        rules, out = Path(name), f"{name}/mllib"
        mine(RETAIL.file(), out=rules, **RETAIL.settings()).close()
        ours = time_command(source, rules)
        with servers.spark() as session:

            def baskets(path: Path) -> DataFrame:
                lines = session.read.parquet(str(path)).groupBy("basket")
                return lines.agg(functions.collect_set("item").alias("items")).repartition(2)

            mined = baskets(RETAIL.file()).cache()
            support = (RETAIL.min_count - 0.5) / mined.count()
            model = FPGrowth(minSupport=support, minConfidence=RETAIL.min_confidence).fit(mined)
            model.freqItemsets.cache()
            model.associationRules.cache().count()
            model.transform(mined.limit(100)).collect()
            start = time.perf_counter()
            model.transform(baskets(source)).write.parquet(out)
            theirs = time.perf_counter() - start

        predicted = pl.read_parquet(f"{out}/*.parquet").explode("prediction").drop_nulls()
        offered = recommend(source, rules=rules, top=10**6).to_polars()
        if set(predicted["basket", "prediction"].rows()) != set(offered["basket", "item"].rows()):
            raise SystemExit("assoc and MLlib disagree on the items to offer.")
    print("| Baskets | assoc | MLlib | MLlib / assoc |\n|--:|--:|--:|--:|")
    print(f"| {size:,} | {ours} | {theirs:.1f} s | {theirs / ours.seconds:.0f} |")
