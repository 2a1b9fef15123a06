"""What the sequence peers share: their arguments, coded events, and the file of patterns.

A pattern is written as `sequence_text`, such as "{D} > {B, F} > {A}", and `customer_count`.
"""

import sys
from typing import NamedTuple

import polars as pl


class Job(NamedTuple):
    source: str
    out: str
    min_count: int
    max_size: int

    def support(self, customers: int) -> float:
        """Half a customer below the minimum count, for miners that round a share up."""
        return (self.min_count - 0.5) / customers


def job() -> Job:
    source, out, count, size = sys.argv[1:]
    return Job(source, out, int(count), int(size))


def coded_events(task: Job) -> tuple[pl.DataFrame, pl.Series]:
    """Each customer's events in order, as sorted `codes` from 1, and the item behind each code.

    Rare items are left out, which spares the miner reading them. Codes follow the items' order.
    """
    lines = pl.read_parquet(task.source)
    counts = lines.group_by("item").agg(pl.col("customer").n_unique())
    items = counts.filter(pl.col("customer") >= task.min_count).select("item").sort("item")
    coded = lines.join(items.with_row_index("code", offset=1), on="item")
    events = coded.group_by("customer", "time").agg(codes=pl.col("code").unique().sort())
    return events.sort("customer", "time"), items["item"]


def write_patterns(task: Job, patterns: pl.DataFrame, names: pl.Series) -> None:
    """Write `codes`, which is text such as "4 > 2 6 > 1", and `customer_count`."""
    texts = {str(code): str(name) for code, name in enumerate(names, 1)} | {">": "\0"}
    words = pl.col("codes").str.split(" ").list.eval(pl.element().replace_strict(texts))
    text = words.list.join(", ").str.replace_all(", \0, ", "} > {", literal=True)
    patterns.filter(pl.col("codes").str.count_matches("[0-9]+") <= task.max_size).select(
        sequence_text="{" + text + "}", customer_count=pl.col("customer_count").cast(pl.Int64)
    ).write_parquet(task.out)
