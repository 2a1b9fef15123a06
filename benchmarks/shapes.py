"""Time each shape of input against `lines` of the same baskets in the same file format."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import polars as pl

from benchmarks import synthetic
from benchmarks.timing import Timing, time_process
from benchmarks.workloads import Workload

BASKETS = 1_000_000
FORMATS = (".csv", ".parquet")
LINES = "--basket basket --item item"


@cache
def shop(items: int) -> pl.DataFrame:
    return synthetic.shop(BASKETS, items).with_columns(item=pl.format("sku{}", "item"))


@cache
def survey() -> pl.DataFrame:
    """Ten questions, with items spelled as the shape `table` spells them."""
    item = pl.col("item")
    return synthetic.survey(BASKETS, columns=10, values=5).with_columns(
        item=pl.format("q{}={}", item // 5, item % 5)
    )


def arrays(lines: pl.DataFrame) -> pl.DataFrame:
    return lines.group_by("basket", maintain_order=True).agg(items="item")


def delimited(lines: pl.DataFrame) -> pl.DataFrame:
    return arrays(lines).with_columns(pl.col("items").list.join(","))


def objects(lines: pl.DataFrame) -> pl.DataFrame:
    members = delimited(lines.with_columns(item=pl.format('"{}":1.0', "item")))
    return members.with_columns(items=pl.concat_str(pl.lit("{"), "items", pl.lit("}")))


def padded(lines: pl.DataFrame) -> pl.DataFrame:
    baskets, items = arrays(lines), pl.col("items").list
    width = baskets.select(items.len().max()).item()
    return baskets.select(
        items.get(place, null_on_oob=True).alias(f"item{place + 1}") for place in range(width)
    )


def onehot(lines: pl.DataFrame) -> pl.DataFrame:
    return arrays(lines).select(
        pl.col("items").list.contains(item).cast(pl.Int8).alias(item)
        for item in lines["item"].unique().sort()
    )


def table(lines: pl.DataFrame) -> pl.DataFrame:
    cells = pl.col("item").str.split_exact("=", 1).struct.rename_fields(["column", "value"])
    return lines.with_columns(cells).unnest("item").pivot("column", index="basket")


def quantities(lines: pl.DataFrame) -> pl.DataFrame:
    """One basket in a hundred also has an item that was bought and then returned."""
    bought = lines.with_columns(quantity=1 + pl.col("basket") % 3)
    unwanted = bought.filter(pl.col("basket") % 100 == 0).unique("basket")
    unwanted = unwanted.with_columns(item=pl.lit("unwanted"))
    return pl.concat([bought, unwanted, unwanted.with_columns(-pl.col("quantity"))])


@dataclass(frozen=True)
class Shape:
    name: str
    baskets: Workload
    reshape: Callable[[pl.DataFrame], pl.DataFrame]
    options: str
    formats: tuple[str, ...] = FORMATS

    def workload(self, suffix: str) -> Workload:
        return Workload(
            f"{self.baskets.name}-{self.name}",
            lambda: self.reshape(self.baskets.lines()),
            self.baskets.min_count,
            suffix=suffix,
        )


SHOP = Workload("shapes-shop", partial(shop, 20_000), 1_000)
# A column per item suits only a small range.
KIOSK = Workload("shapes-kiosk", partial(shop, 100), 20_000)
SURVEY = Workload("shapes-survey", survey, 50_000)

SHAPES = [
    Shape("array", SHOP, arrays, "--shape list --item items", (".parquet",)),
    Shape("json", SHOP, objects, "--shape list --item items"),
    Shape("delimited", SHOP, delimited, "--shape list --item items"),
    Shape("rows", SHOP, padded, "--shape rows"),
    Shape("quantity", SHOP, quantities, f"{LINES} --quantity quantity"),
    Shape("onehot", KIOSK, onehot, "--shape onehot"),
    Shape("table", SURVEY, table, "--shape table --basket basket"),
]


@cache
def mined(shape: Shape, suffix: str) -> tuple[Timing, int]:
    """The time of one run, and its number of rules."""
    workload = shape.workload(suffix)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "results"
        command = [sys.executable, "-m", "assoc_orchestrator", "mine", workload.file()]
        command += [*shape.options.split(), "--min-count", workload.min_count, "--out", out]
        timing = time_process(command, limit=120)
        if timing is None:
            raise SystemExit(f"{workload.name}{suffix} was stopped at the time limit.")
        return timing, json.loads((out / "summary.json").read_text())["rule_count"]


def report(names: Sequence[str]) -> None:
    known = {shape.name: shape for shape in SHAPES}
    if unknown := set(names) - set(known):
        raise SystemExit(f"No shape is named {unknown.pop()}; there are {', '.join(known)}.")
    print("| Shape | Format | Rules | As lines | In this shape | Ratio |\n" + "|---" * 6 + "|")
    for shape in map(known.__getitem__, names or known):
        for suffix in shape.formats:
            base, expected = mined(Shape("lines", shape.baskets, pl.DataFrame, LINES), suffix)
            timing, rules = mined(shape, suffix)
            if rules != expected:
                raise SystemExit(f"{shape.name} gave {rules} rules, but lines gave {expected}.")
            print(
                f"| {shape.name} | {suffix[1:]} | {rules:,} | {base} | {timing}"
                f" | {timing.seconds / base.seconds:.1f}x |",
                flush=True,
            )
