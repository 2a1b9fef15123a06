import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from assoc_orchestrator.runtime.templates import load_macros
from support import engines, servers, strict_stages
from support.project import LACKS_DBT

strict_stages.install()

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


def spares_spark(item):
    """Whether this is a contract test on Spark that no every_engine mark asks for."""
    params = parameters(item)
    return params.get("engine") == "spark" and not any(
        mark.kwargs.items() <= params.items() for mark in item.iter_markers("every_engine")
    )


def repeats_sql(item):
    """Whether the run under another Python may leave this out. SQL is the same under every Python,
    so it needs only the tests of the engines' Python code, and on Spark just those that say so."""
    if uses_spark(item):
        return not item.get_closest_marker("every_python")
    if item.path.parent.name == "dialects":
        return parameters(item).get("dialect", "trino") != "trino"
    return parameters(item).get("engine") == "postgres" and item.path.parent.name != "engines"


def uses_spark(item):
    return "spark" in item.fixturenames or parameters(item).get("engine") == "spark"


# It is a wrapper because pytest orders the tests by their fixtures in this same hook.
@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    def is_left_out(item):
        if LACKS_DBT and item.get_closest_marker("needs_dbt"):
            return True
        if LACKS_DBT and repeats_sql(item):
            return True
        return spares_spark(item) and not config.getoption("all_on_spark")

    config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
    items[:] = [item for item in items if not is_left_out(item)]
    for item in items:
        # A group stays on one worker, so there is one JVM, and a file's fixtures are built once.
        item.add_marker(pytest.mark.xdist_group("spark" if uses_spark(item) else item.path.stem))
    yield
    # The longest group starts first, so that the workers end together.
    items.sort(key=uses_spark, reverse=True)


def pytest_collection_finish():
    # The imported libraries live to the end, and would make every full collection slow.
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--all-on-spark", action="store_true", help="run every contract test on Spark")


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


@pytest.fixture(scope="session", params=["duck", "postgres", "spark"])
def engine(request):
    """Each engine in turn. A test that takes this is part of the contract for all of them.

    A run on Spark takes seconds whatever its size, so only tests marked every_engine go there.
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
def strategy(request, decide):
    decide("is_dense", request.param == "dense")
