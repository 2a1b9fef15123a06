"""Time the merchandiser's questions on Complete Journey, and on ten times as much."""

import sys
import tempfile
from pathlib import Path

import duckdb

from benchmarks.timing import median, time_process
from benchmarks.workloads import PUBLIC_DATA

_PRODUCTS = f"--products={PUBLIC_DATA / 'completejourney_products.parquet'}"
_LINES = "{lines} --basket=basket_id --item=product_id"
_NAMED = f"{_LINES} {_PRODUCTS} --label=product_type,package_size"
_CATEGORIES = f"{_LINES} {_PRODUCTS} --level=product_category"
_CUSTOMER, _TIME = "--customer=household_id", "--time=transaction_timestamp"
_FORWARD = f"{_CUSTOMER} {_TIME} --split-at=2017-12-01"

# Each command writes to a folder that is named after its number, which a later one may read.
COMMANDS = {
    "Products, by name": f"mine {_NAMED}",
    "Categories across departments": f"mine {_CATEGORIES} --across=department",
    "Products, with value": f"mine {_NAMED} --value=sales_value --rank-by=excess_value",
    "Categories, with value": f"mine {_CATEGORIES} --value=sales_value",
    "Products and categories": f"mine {_NAMED} --level=product_id --level=product_category",
    "Their product pages": "also-bought {out}/5",
    "Substitutes within categories": f"substitutes {_NAMED} {_CUSTOMER} --within=product_category",
    "Substitutes among all products": f"substitutes {_NAMED} {_CUSTOMER}",
    "Categories by quarter": f"compare {_CATEGORIES} {_TIME} --period=quarter",
    "Products by quarter": f"compare {_NAMED} {_TIME} --period=quarter",
    "Categories by store": f"compare {_CATEGORIES} --by=store_id",
    "Products by store": f"compare {_NAMED} --by=store_id",
    "Products evaluated on December": f"evaluate {_LINES} {_FORWARD}",
    "Categories evaluated on December": f"evaluate {_CATEGORIES} {_FORWARD}",
    "Sequences of products": f"sequences {{lines}} --item=product_id {_CUSTOMER} {_TIME}",
    "Recommendations from those": "recommend {lines} --rules={out}/15",
}


def repeated(times: int, folder: Path) -> Path:
    """The transactions, with each further copy under new baskets and households."""
    file = folder / f"journey_{times}.parquet"
    source = PUBLIC_DATA / "completejourney_transactions.parquet"
    duckdb.sql(f"""
        select * exclude (copy) replace (
            basket_id + copy * 100000000000 as basket_id,
            household_id + copy * 10000 as household_id
        )
        from range({times}) as copies (copy), '{source}'
        order by basket_id
    """).write_parquet(str(file))
    return file


def report(runs: int) -> None:
    print("| Question | Complete Journey | Ten times as much | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        files = [repeated(times, Path(scratch)) for times in (1, 10)]
        for number, (question, command) in enumerate(COMMANDS.items(), 1):
            timings = []
            for lines, count in zip(files, (runs, 1), strict=True):
                out = lines.with_suffix("")
                out.mkdir(exist_ok=True)
                words = [word.format(lines=lines, out=out) for word in command.split()]
                call = [sys.executable, "-m", "assoc_orchestrator", *words, "--overwrite"]
                taken = [time_process([*call, f"--out={out}/{number}"], 600) for _ in range(count)]
                timings.append(median([timing for timing in taken if timing]))
            once, tenfold = timings
            ratio = tenfold.seconds / once.seconds
            print(f"| {question} | {once} | {tenfold} | {ratio:.1f} |", flush=True)
