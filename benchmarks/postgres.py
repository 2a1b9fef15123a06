"""assoc against a plain self-join Apriori, on a throwaway PostgreSQL.

Both start from the same table and end with tables of itemsets and rules, in sessions with the
same settings.
"""

import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

import polars as pl
import psycopg

import assoc_orchestrator
from benchmarks.workloads import Workload
from support import servers

SESSION = "-c work_mem=256MB -c jit=off"


def self_join(connection: psycopg.Connection, workload: Workload) -> tuple[int, int]:
    """Keep a row per frequent itemset and basket, and extend it by the basket's later items."""

    def create(table: str, select: str) -> int:
        rows = connection.execute(f"create temporary table {table} as {select}").rowcount
        connection.execute(f"analyze {table}")
        return rows

    extended = "(select distinct basket, item as item_1 from lines) as extended"
    itemsets, splits = 0, []
    for size in range(1, workload.max_size + 1):
        columns = [f"item_{place}" for place in range(1, size + 1)]
        items = ", ".join(columns)
        found = create(
            f"level_{size}",
            f"select {items}, count(*) as baskets from {extended}"
            f" group by {items} having count(*) >= {workload.min_count}",
        )
        itemsets += found
        splits += [_rules(columns, moved, workload) for moved in columns if size > 1]
        if not found or size == workload.max_size:
            break
        create(
            f"rows_{size}",
            f"select basket, {items} from {extended} inner join level_{size} using ({items})",
        )
        # Only an item that ends a frequent itemset of this size can end one of the next. Joining
        # the level's rows to themselves instead was no faster on retail, and slower on the others.
        extended = (
            f"(select held.*, added.item_1 as item_{size + 1} from rows_{size} as held"
            f" inner join rows_1 as added"
            f" on added.basket = held.basket and added.item_1 > held.item_{size}"
            f" where added.item_1 in (select item_{size} from level_{size})) as extended"
        )
    return itemsets, create("rules", " union all ".join(splits))


def _rules(columns: list[str], consequent: str, workload: Workload) -> str:
    kept = [f"whole.{column}" for column in columns if column != consequent]
    same = " and ".join(f"part.item_{place} = {item}" for place, item in enumerate(kept, 1))
    confidence = "cast(whole.baskets as float8) / part.baskets"
    return (
        f"select array[{', '.join(kept)}] as antecedent, whole.{consequent} as consequent,"
        f" whole.baskets, {confidence} as confidence"
        f" from level_{len(columns)} as whole inner join level_{len(kept)} as part on {same}"
        f" where {confidence} >= {workload.min_confidence}"
    )


def bitmaps(connection: psycopg.Connection, workload: Workload) -> tuple[int, int]:
    with assoc_orchestrator.mine(connection, "lines", **workload.settings()) as result:
        return len(result.itemsets), len(result.rules)


def load(connection: psycopg.Connection, lines: pl.DataFrame) -> None:
    columns = ", ".join(
        f"{name} " + ("bigint" if lines[name].dtype.is_integer() else 'text collate "C"')
        for name in ("basket", "item")
    )
    connection.execute(f"drop table if exists lines; create table lines ({columns})")
    with connection.cursor().copy("copy lines from stdin (format csv)") as copy:
        copy.write(lines.select("basket", "item").write_csv(include_header=False))
    connection.execute("vacuum analyze lines")


def timed(
    miner: Callable[[psycopg.Connection, Workload], tuple[int, int]],
    connect: Callable[[], psycopg.Connection],
    workload: Workload,
    runs: int,
) -> tuple[float, tuple[int, int]]:
    """The median time, and the numbers of itemsets and rules."""
    seconds = []
    for _ in range(runs):
        with connect() as connection:
            start = time.perf_counter()
            counts = miner(connection, workload)
            seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), counts


def report(workloads: Sequence[Workload], runs: int) -> None:
    print("| Workload | Itemsets | Rules | assoc | Self-join | Ratio |\n|---|--:|--:|--:|--:|--:|")
    ratios = []
    with servers.postgres() as settings:
        connect = partial(psycopg.connect, **settings, autocommit=True, options=SESSION)
        for workload in workloads:
            with connect() as connection:
                load(connection, workload.lines())
            ours, counts = timed(bitmaps, connect, workload, runs)
            plain, plain_counts = timed(self_join, connect, workload, runs)
            if counts != plain_counts:
                raise SystemExit(f"On {workload.name}, {counts} differs from {plain_counts}.")
            ratios.append(plain / ours)
            print(
                f"| {workload.name} | {counts[0]:,} | {counts[1]:,} | {ours:.2f} s | {plain:.2f} s"
                f" | {ratios[-1]:.1f}x |",
                flush=True,
            )
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f}x")
