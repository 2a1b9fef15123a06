"""The checkout, the public data sets beside it, and what this Python can run."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"
#: The folder in which .ci/run installs Trino, dbt 2 with its DuckDB 1, and the page's checkers.
PROGRAMS = Path(os.environ.get("ASSOC_TEST_PROGRAMS", ROOT / ".cache" / "programs"))
#: The commit of the last release.
RELEASE = "89884bf"
# dbt does not run on Python 3.15 yet, so the tests that need it are left to Python 3.14.
LACKS_DBT = sys.version_info >= (3, 15)


def shared_file(name):
    """A public data set. These belong to others, so they lie beside the project."""
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"the public data set ../shared/data/{name} is absent")
    return path
