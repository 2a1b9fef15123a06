"""However publishing fails, and whoever else is at it, results are the earlier or the new ones."""

import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import duckdb
import pytest

from assoc_orchestrator import AssocError, clean
from assoc_orchestrator.engines.dbapi import Warehouse
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.engines.postgres import Postgres
from assoc_orchestrator.reports import ReportFile
from assoc_orchestrator.reports.page import MARK
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.runtime.scratch import scratch_folder
from assoc_orchestrator.storage import staging
from assoc_orchestrator.storage.opening import open_output
from support import cloud

MINED = ["rules", "itemsets", "summary"]
# Each run has a table that the other lacks.
EARLIER = [*MINED, "bad_data"]
NEW = [*MINED, "standard_itemsets"]
SCORED = ["rules", "summary"]
EVIDENCE = ["baskets", "summary"]
SEQUENCES = ["sequences", "sequence_rules", "sequence_summary"]


def publish(engine, names, run, watcher=None, before_writing=None, **options):
    """Write tables that each hold the number of the run."""
    output = open_output(engine, names, {"overwrite": True} | options)
    driver = Driver(engine, watcher or Watcher())
    output.check(driver)
    if before_writing:
        before_writing()
    output.write(driver, dict.fromkeys(names, f"(select {run} as run, 1 as format_version)"))


def whole(names, run):
    return dict.fromkeys(names, run)


def runs_in(place):
    """The run that wrote each table of a folder or a database file. Anything else there fails."""
    if place.is_file():
        with duckdb.connect(place) as database:
            return runs_in_schema(database, "main")
    return {
        file.stem: json.loads(file.read_text())["run"]
        if file.suffix == ".json"
        else duckdb.connect().execute(f"select run from '{file}'").fetchone()[0]
        for file in (place.iterdir() if place.exists() else ())
    }


def runs_in_schema(connection, schema):
    listing = f"select table_name from information_schema.tables where table_schema = '{schema}'"
    return {
        name: connection.execute(f"select * from {schema}.{name}").fetchone()[0]
        for (name,) in connection.execute(listing).fetchall()
    }


@pytest.fixture
def local():
    with closing(DuckDB()) as engine:
        yield engine


class Fault(Watcher):
    """Fails the step with this number, or all from it on, as if the process had died there."""

    def __init__(self, number, error, is_lasting=False):
        self.left, self.error, self.is_lasting = number, error, is_lasting

    @property
    def has_struck(self):
        return self.left < 0

    def statement(self, *_):
        self.left -= 1
        if self.left == -1 or (self.is_lasting and self.has_struck):
            raise self.error

    def on_renames(self, patch):
        rename = Path.rename

        def faulty(path, target):
            self.statement()
            return rename(path, target)

        patch.setattr(Path, "rename", faulty)


def faults(error, is_lasting=False):
    """A fault at each step in turn, until a run has no step left to fail."""
    for number in itertools.count():
        yield (fault := Fault(number, error, is_lasting))
        if not fault.has_struck:
            assert number > 1
            return


@pytest.mark.parametrize("is_lasting", [False, True])
@pytest.mark.parametrize("earlier", [EARLIER, []])
def test_each_rename_in_a_folder_fails_in_turn(local, tmp_path, monkeypatch, earlier, is_lasting):
    for fault in faults(PermissionError(1, "Operation not permitted"), is_lasting):
        out = Path(tempfile.mkdtemp(dir=tmp_path)) / "results"
        if earlier:
            publish(local, earlier, 1, out=out)
        with monkeypatch.context() as patch, suppress(AssocError):
            fault.on_renames(patch)
            publish(local, NEW, 2, out=out)
        if is_lasting:
            open_output(local, NEW, {"out": out, "overwrite": True}).check(Driver(local, Watcher()))
        assert runs_in(out) == (whole(earlier, 1) if fault.has_struck else whole(NEW, 2))


@pytest.mark.parametrize("earlier", [EARLIER, []])
def test_each_step_for_a_database_file_fails_in_turn(local, tmp_path, monkeypatch, earlier):
    out = tmp_path / "results.duckdb"
    if earlier:
        publish(local, earlier, 1, out=out)
    for fault in faults(AssocError("It failed.")):
        with monkeypatch.context() as patch, suppress(AssocError):
            fault.on_renames(patch)
            publish(local, NEW, 2, fault, out=out)
        assert runs_in(out) == (whole(earlier, 1) if fault.has_struck else whole(NEW, 2))
        assert set(tmp_path.iterdir()) <= {out}


def warehouse(kind, request):
    """An engine, a connection by which to look at it, and an empty schema."""
    if kind == "postgres":
        connection = request.getfixturevalue("postgres").connection
        engine = Postgres(connection, "postgres", {})
    else:
        connection = duckdb.connect()
        is_duck = kind == "duckdb"
        stand_in = None if is_duck else cloud.Connection(connection, kind)
        engine = DuckDB(connection) if is_duck else Warehouse(stand_in, kind, {})
    engine.schema = f"results_{os.urandom(4).hex()}"
    connection.execute(f"create schema {engine.schema}")
    return engine, connection, engine.schema


@pytest.mark.parametrize("kind", ["duckdb", "postgres", "databricks"])
def test_each_statement_for_a_schema_fails_in_turn(request, kind):
    engine, connection, schema = warehouse(kind, request)
    for fault in faults(AssocError("It failed.")):
        publish(engine, EARLIER, 1, out_schema=schema)
        try:
            publish(engine, NEW, 2, fault, out_schema=schema)
            allowed = [whole(NEW, 2)]
        except AssocError:
            # Without a transaction, the last rename is final even if a drop then fails.
            allowed = [whole(EARLIER, 1), *[whole(NEW, 2)] * (kind == "databricks")]
        assert runs_in_schema(connection, schema) in allowed


@pytest.mark.parametrize("mender", ["next run", "clean"])
def test_a_swap_that_was_killed_without_a_transaction_is_undone(request, monkeypatch, mender):
    engine, connection, schema = warehouse("databricks", request)
    tomorrow = time.time() + 25 * 3600
    for fault in faults(AssocError("It died."), is_lasting=True):
        publish(engine, EARLIER, 1, out_schema=schema, name="may")
        with suppress(AssocError):
            publish(engine, NEW, 2, fault, out_schema=schema, name="may")
        if mender == "clean":
            clean(engine.connection, dialect="databricks", work_schema=schema, older_than_hours=0)
        else:
            with monkeypatch.context() as patch, pytest.raises(AssocError, match="already holds"):
                patch.setattr(time, "time", lambda: tomorrow)
                publish(engine, NEW, 3, out_schema=schema, name="may", overwrite=False)
        found = runs_in_schema(connection, schema)
        found = {name.removeprefix("may_"): run for name, run in found.items()}
        assert found in (whole(EARLIER, 1), whole(NEW, 2))


def test_a_run_keeps_out_of_a_live_swap_without_a_transaction(request):
    engine, connection, schema = warehouse("databricks", request)
    rival = Warehouse(cloud.Connection(connection.cursor(), "databricks"), "databricks", {})
    rival.schema, refusals = schema, []

    class Rival(Watcher):
        def statement(self, sql, dialect):
            if " rename to " in sql:
                with pytest.raises(AssocError, match="Another run is replacing") as refusal:
                    publish(rival, NEW, 3, out_schema=schema)
                refusals.append(refusal)

    publish(engine, EARLIER, 1, out_schema=schema)
    publish(engine, NEW, 2, Rival(), out_schema=schema)
    assert len(refusals) == len(EARLIER + NEW)
    assert runs_in_schema(connection, schema) == whole(NEW, 2)


KILLED_RUN = """
import os, pathlib, sys
from assoc_orchestrator import mine

rename = pathlib.Path.rename
def rename_or_die(path, target):
    if path.name == "new-summary.json":
        os.kill(os.getpid(), 9)
    return rename(path, target)
pathlib.Path.rename = rename_or_die
mine("lines.csv", basket="b", item="i", out="results", overwrite=True)
"""


def test_the_next_run_clears_up_after_a_killed_one_and_spares_live_ones(
    local, tmp_path, monkeypatch
):
    out, temporary = tmp_path / "results", tmp_path / "temporary"
    (temporary / "assoc-notes").mkdir(parents=True)
    (tmp_path / "lines.csv").write_text("b,i\n1,x\n1,y\n")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    publish(local, EARLIER, 1, out=out)
    with scratch_folder() as live, staging.staging_in(out) as staged:
        environment = os.environ | {"TMPDIR": str(temporary)}
        killed = subprocess.run([sys.executable, "-c", KILLED_RUN], cwd=tmp_path, env=environment)
        assert killed.returncode == -signal.SIGKILL
        assert len(list(temporary.glob("assoc-*"))) == 3
        assert not (out / "summary.json").exists()

        with closing(DuckDB()) as engine, pytest.raises(AssocError, match="already holds"):
            publish(engine, NEW, 3, out=out, overwrite=False)
        assert set(temporary.glob("assoc-*")) == {live, temporary / "assoc-notes"}
        assert list(out.glob(".*")) == [staged.place]
    assert runs_in(out) == whole(EARLIER, 1)


@pytest.mark.parametrize("place", ["results", "results.duckdb"])
@pytest.mark.parametrize("names", [["a", "b", "c"], ["a", "a", "a"]])
def test_runs_at_once_to_a_new_place_lose_nothing(tmp_path, place, names):
    meeting = threading.Barrier(len(names), timeout=60)

    def run(number):
        options = {"out": tmp_path / place, "name": names[number], "overwrite": False}
        with closing(DuckDB()) as engine, suppress(AssocError):
            publish(engine, MINED, number, before_writing=meeting.wait, **options)
            return number

    with ThreadPoolExecutor(len(names)) as pool:
        winners = [number for number in pool.map(run, range(len(names))) if number is not None]
    assert len(winners) == len(set(names))
    assert runs_in(tmp_path / place) == {f"{names[n]}_{t}": n for n in winners for t in MINED}


@pytest.mark.parametrize("place", ["results", "results.duckdb"])
@pytest.mark.parametrize(
    "pair",
    [
        [(MINED, "may"), (SCORED, "may")],
        [(MINED, "may"), (EVIDENCE, "may")],
        [(SCORED, None), (EVIDENCE, None)],
        [(SEQUENCES, None), (MINED, "sequence")],
        [(SEQUENCES, "may"), (SCORED, "may_sequence")],
    ],
)
@pytest.mark.parametrize("order", [list, reversed])
def test_results_of_another_kind_are_never_replaced(local, tmp_path, place, pair, order):
    (first, first_name), (second, second_name) = order(pair)
    for run in (0, 1):
        publish(local, first, run, out=tmp_path / place, name=first_name)
    with pytest.raises(AssocError, match=r"belongs to .*results.* another .*`name`"):
        publish(local, second, 2, out=tmp_path / place, name=second_name)
    assert list(runs_in(tmp_path / place).values()) == [1] * len(first)


def test_results_named_rule_are_not_taken_for_nameless_ones(local, tmp_path):
    publish(local, MINED, 1, out=tmp_path, name="rule")
    publish(local, MINED, 2, out=tmp_path)
    assert runs_in(tmp_path) == whole(MINED, 2) | {f"rule_{name}": 1 for name in MINED}


def forget_checksums(folder):
    summary = json.loads((folder / "summary.json").read_text())
    del summary["checksums"]
    (folder / "summary.json").write_text(json.dumps(summary))


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize("suffix", ["csv", "tsv.gz", "parquet", "avro"])
def test_a_file_saved_over_one_of_ours_stays(local, tmp_path, suffix, has_checksums):
    options = {"out": tmp_path, "format": suffix.removesuffix(".gz")}
    options |= {"compression": "gzip"} if suffix.endswith(".gz") else {}
    for run in (1, 2):
        publish(local, MINED, run, **options)
        if not has_checksums:
            forget_checksums(tmp_path)
    (tmp_path / f"rules.{suffix}").write_text("my own")
    with pytest.raises(AssocError, match="was changed since"):
        publish(local, MINED, 3, **options)
    publish(local, MINED, 3, out=tmp_path, format="tsv")
    assert (tmp_path / f"rules.{suffix}").read_text() == "my own"


def test_overwriting_keeps_permissions(local, tmp_path):
    publish(local, EARLIER, 1, out=tmp_path)
    ReportFile(tmp_path / "report.html", overwrite=False).write(MARK)
    for file in tmp_path.iterdir():
        file.chmod(0o640 if file.stem == "rules" else 0o600)
    publish(local, NEW, 2, out=tmp_path, format="csv")
    ReportFile(tmp_path / "report.html", overwrite=True).write(MARK)
    modes = {file.stem: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == whole([*NEW, "report"], 0o600) | {"rules": 0o640}


def test_overwriting_keeps_grants_on_postgres(request):
    engine, connection, schema = warehouse("postgres", request)
    connection.execute(
        f"alter default privileges in schema {schema} grant select on tables to public"
    )
    publish(engine, MINED, 1, out_schema=schema)
    connection.execute(f"revoke select on {schema}.rules from public")
    connection.execute(f"grant insert on {schema}.summary to pg_monitor with grant option")
    grants = (
        "select relname, unnest(relacl)::text from pg_class"
        f" where relnamespace = '{schema}'::regnamespace order by 1, 2"
    )
    before = connection.execute(grants).fetchall()
    publish(engine, MINED, 2, out_schema=schema)
    assert connection.execute(grants).fetchall() == before
