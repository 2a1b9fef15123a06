"""The same job through the command line, the Python API and dbt."""

import json
import sys
import tempfile
import time
from pathlib import Path

import duckdb

import assoc_orchestrator
from benchmarks.race import ASSOC
from benchmarks.timing import as_options, time_process
from benchmarks.workloads import ROOT, Workload

DBT = Path(sys.executable).with_name("dbt")
RUNS = 3


def best_time(command: list[object]) -> float:
    return min(timing.seconds for _ in range(RUNS) if (timing := time_process(command, 600)))


def make_project(folder: Path, files: dict[str, Path]) -> None:
    """A dbt project whose database has these files as tables, and two of the `lines` as another."""
    with duckdb.connect(folder / "shop.duckdb") as database:
        for table, file in files.items():
            database.execute(f"create table {table} as from query_table(?)", [str(file)])
        database.execute("create table two_lines as from lines limit 2")
    tables = [{"name": table} for table in [*files, "two_lines"]]
    target = {"type": "duckdb", "path": str(folder / "shop.duckdb")}
    project = {
        "dbt_project.yml": {
            "name": "shop",
            "profile": "shop",
            "flags": {"send_anonymous_usage_stats": False},
        },
        "profiles.yml": {"shop": {"target": "shop", "outputs": {"shop": target}}},
        "packages.yml": {"packages": [{"local": str(ROOT)}]},
        "models/raw.yml": {"sources": [{"name": "main", "tables": tables}]},
    }
    for name in ("models", "dbt_packages"):
        (folder / name).mkdir()
    for name, content in project.items():
        (folder / name).write_text(json.dumps(content))
    (folder / "dbt_packages" / "assoc").symlink_to(ROOT)


def mining_times(workload: Workload, folder: Path) -> dict[str, float]:
    """Each interface's time from a table to tables in its database, less that for two lines."""
    settings, database = workload.settings(), folder / "shop.duckdb"

    def cli(table: str) -> float:
        options = as_options(settings)
        # A file of its own, since the tables of dbt are not the command's to replace.
        out = ["--out", folder / "results.duckdb", "--overwrite"]
        return best_time([ASSOC, "mine", database, "--table", table, *options, *out])

    def dbt(table: str) -> float:
        variables = {f"assoc_{k}": v for k, v in (settings | {"source": f"main.{table}"}).items()}
        folders = ["--project-dir", folder, "--profiles-dir", folder]
        return best_time([DBT, "run", *folders, "--vars", json.dumps(variables)])

    def api() -> float:
        start = time.perf_counter()
        with assoc_orchestrator.mine(database, "lines", **settings) as result:
            result.rules.to_arrow()
            return time.perf_counter() - start

    start_up = dbt("two_lines")
    return {
        "CLI": cli("lines") - cli("two_lines"),
        "API": min(api() for _ in range(RUNS)),
        "dbt": dbt("lines") - start_up,
        "dbt start-up": start_up,
    }


def report(workloads: list[Workload]) -> None:
    print("| Workload | CLI | API, to Arrow | dbt | dbt's start-up | dbt / CLI |")
    print("|---|--:|--:|--:|--:|--:|")
    for workload in workloads:
        with tempfile.TemporaryDirectory() as folder:
            make_project(Path(folder), {"lines": workload.file()})
            times = mining_times(workload, Path(folder))
        cells = " | ".join(f"{seconds:.2f} s" for seconds in times.values())
        print(f"| {workload.name} | {cells} | {times['dbt'] / times['CLI']:.2f} |", flush=True)
