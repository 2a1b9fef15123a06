import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from assoc_orchestrator.runtime.templates import load_macros
from support import engines, servers, strict_stages
from support.project import LACKS_DBT

strict_stages.install()

# A run on these takes seconds, whatever its size.
SLOW_ENGINES = ["spark", "trino", "bigquery"]
SQL_FOLDERS = {"analyses", "counting", "dialects", "input", "matching", "rules", "transforms"}

collect_ignore_glob = ["*test_dbt*.py"] if LACKS_DBT else []

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI no test may skip: {report.longrepr}"
    return report


def parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def slow_engine(item):
    """The slow engine that a test uses, or None."""
    used = [*item.fixturenames, *filter(None, map(parameters(item).get, ["engine", "project"]))]
    return next((name for name in SLOW_ENGINES if name in used), None)


def is_spared(item):
    """Whether this is a contract test on a slow engine that no every_engine mark asks for."""
    params = parameters(item)
    return params.get("engine") in SLOW_ENGINES and not any(
        params["engine"] in (mark.args or SLOW_ENGINES) and mark.kwargs.items() <= params.items()
        for mark in item.iter_markers("every_engine")
    )


def repeats_sql(item):
    """Whether the run under another Python may leave this out. SQL is the same under every Python,
    so it needs only the tests of the engines' Python code, and on slow ones just those that say so.
    """
    if item.get_closest_marker("one_python"):
        return True
    if slow_engine(item):
        return not item.get_closest_marker("every_python")
    if item.path.parent.name == "dialects":
        return parameters(item).get("dialect", "snowflake") != "snowflake"
    return parameters(item).get("engine") == "postgres" and item.path.parent.name != "engines"


# It is a wrapper because pytest orders the tests by their fixtures in this same hook.
@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    first_cases = {}

    def is_further_case(item):
        """Of a test whose subject is SQL, the run under another Python takes the first case."""
        first = first_cases.setdefault((item.path, item.originalname), item)
        return item.path.parent.name in SQL_FOLDERS and item is not first

    def is_left_out(item):
        if LACKS_DBT and item.get_closest_marker("needs_dbt"):
            return True
        if LACKS_DBT and (repeats_sql(item) or is_further_case(item)):
            return True
        return is_spared(item) and slow_engine(item) not in config.getoption("all_on")

    config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
    items[:] = [item for item in items if not is_left_out(item)]
    for item in items:
        # A group stays on one worker, so each engine starts once, as do a file's fixtures.
        item.add_marker(pytest.mark.xdist_group(slow_engine(item) or item.path.stem))
    yield
    # The longest groups start first, so that the workers end together.
    items.sort(key=lambda item: slow_engine(item) is None)


def pytest_collection_finish():
    # The imported libraries live to the end, and would make every full collection slow.
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption(
        "--all-on",
        action="append",
        default=[],
        choices=SLOW_ENGINES,
        help="run every contract test on this engine",
    )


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
    with servers.spark(servers.QUICK_JVM | servers.QUICK_SQL) as session:
        servers.forget_hadoop_defaults(session)
        yield engines.Spark(session)


@pytest.fixture(scope="session")
def trino():
    if not servers.TRINO.is_dir():
        pytest.skip("Trino is not installed; .ci/run shows how")
    with servers.trino() as connection_settings:
        yield engines.Trino(connection_settings)


@pytest.fixture(scope="session")
def bigquery():
    pytest.importorskip("zetasql")
    return engines.BigQuery()


@pytest.fixture(scope="session")
def snowflake():
    pytest.importorskip("fakesnow")
    from support import snowflake_stand_in

    with snowflake_stand_in.in_place() as (connection_settings, statements):
        yield engines.Snowflake(connection_settings, statements)


@pytest.fixture(scope="session", params=["duck", "postgres", *SLOW_ENGINES])
def engine(request):
    """Each engine in turn. A test that takes this is part of the contract for all of them.

    Only the tests that are marked every_engine go to the slow ones.
    """
    return request.getfixturevalue(request.param)


@pytest.fixture
def decide(request, monkeypatch):
    """Overrule a choice that the macros would make from the data's counts."""
    engine = request.getfixturevalue("engine" if "engine" in request.fixturenames else "duck")

    def overrule(macro, answer):
        monkeypatch.setattr(load_macros(engine.name), macro, lambda *_: answer)

    return overrule


@pytest.fixture(params=["dense", "sparse"])
def strategy(request, decide, duck):
    """Each way of counting. These tests also cover the plans that DuckDB gets for two threads."""
    decide("is_dense", request.param == "dense")
    duck.connection.execute("set threads = 2")
    yield
    duck.connection.execute("set threads = 1")
