"""The inputs of the sequence races. Each is built once, as a file of (customer, time, item)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from benchmarks.workloads import CACHE, PUBLIC_DATA


@dataclass(frozen=True)
class SequenceWorkload:
    name: str
    events: Callable[[], pl.DataFrame]
    min_count: int
    #: Items in a whole sequence, which is also what SPMF and MLlib cap.
    max_size: int

    def settings(self) -> dict[str, Any]:
        """The job as arguments of `sequences`."""
        columns = {name: name for name in ("customer", "time", "item")}
        return columns | {"min_count": self.min_count, "max_size": self.max_size}

    def file(self) -> Path:
        path = CACHE / f"sequences-{self.name}.parquet"
        if not path.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            partial_file = path.with_suffix(".partial")
            self.events().drop_nulls().unique(maintain_order=True).write_parquet(partial_file)
            partial_file.rename(path)
        return path


def households(column: str) -> pl.DataFrame:
    lines = pl.read_parquet(PUBLIC_DATA / "completejourney_transactions.parquet")
    products = pl.read_parquet(PUBLIC_DATA / "completejourney_products.parquet")
    lines = lines.join(products, on="product_id", how="left", maintain_order="left")
    time = pl.col("transaction_timestamp").dt.cast_time_unit("us")
    return lines.select(customer="household_id", time=time, item=column)


def retail_customers() -> pl.DataFrame:
    lines = pl.read_csv(PUBLIC_DATA / "online_retail.csv.gz", infer_schema=False)
    time = pl.col("InvoiceDate").str.to_datetime(time_unit="us")
    return lines.select(customer="CustomerID", time=time, item="StockCode")


SEQUENCES = [
    SequenceWorkload("journey-categories", partial(households, "product_category"), 1_150, 3),
    SequenceWorkload("journey-products", partial(households, "product_id"), 150, 3),
    SequenceWorkload("online-retail", retail_customers, 50, 5),
]
