import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import engines
import servers

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def shared_file(name):
    """A public data set. These belong to others, so they lie beside the project."""
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"the public data set ../shared/data/{name} is absent")
    return path


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI no test may skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def duck():
    return engines.DuckDB()


@pytest.fixture(scope="session")
def postgres():
    if not servers.postgres_programs():
        pytest.skip("PostgreSQL's server programs are not installed")
    with servers.postgres() as connection_settings:
        yield engines.Postgres(connection_settings)


@pytest.fixture(scope="session")
def spark():
    pytest.importorskip("pyspark")
    if not shutil.which("java"):
        pytest.skip("Spark needs Java, which is not installed")
    with servers.spark() as session:
        yield engines.Spark(session)


@pytest.fixture(scope="session", params=["duck", "postgres", "spark"])
def engine(request):
    """Each engine in turn. A test that takes this is part of the contract for all of them."""
    return request.getfixturevalue(request.param)
