"""dbt 2, the engine in Rust, which brings DuckDB 1."""

import os
import shutil
import subprocess

import duckdb
import pytest

from support.dbt_project import copy_example
from support.project import PROGRAMS

DBT = PROGRAMS / "dbt-2" / "bin" / "dbt"


def test_the_example_builds(tmp_path):
    if not (shutil.which(DBT) and list(PROGRAMS.glob("lib/libduckdb.*"))):
        pytest.skip("dbt 2 is not installed; .ci/run shows how")
    folder = copy_example(tmp_path)
    environment = os.environ | {
        "LD_LIBRARY_PATH": str(PROGRAMS / "lib"),
        "DBT_DISABLE_VERSION_CHECK": "true",
    }
    for command in ("deps", "build"):
        done = subprocess.run(
            [DBT, command], cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr

    with duckdb.connect(folder / "shop.duckdb") as connection:
        pages = connection.execute("select product, shown_name from product_pages").fetchall()
    assert ("coffee", "Milk 1 l") in pages
