"""Results as tables: in a schema of the engine that mines, or in a .duckdb file."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver, Run
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import uninterrupted
from assoc_orchestrator.storage.output import LocalOutput, Output
from assoc_orchestrator.storage.staging import check_writable, plain_file_errors, staging_in, turn


class Schema(Output):
    def check(self, driver: Driver) -> None:
        run = self._run(driver, self._schema(driver), dict.fromkeys(self.tables))
        # What a killed run left may be another user's, and so not ours to clear away.
        with suppress(AssocError):
            driver.carry_out(run, driver.assoc.settle_killed_publications)
        driver.carry_out(run, driver.assoc.check_publication)
        # Writing a table is the one sure way to learn that the schema is there and open to us.
        run["publication"]["tables"] = {"trial": "(select 1 as trial)"}
        with _settled_on_failure(driver, run):
            driver.carry_out(run, driver.assoc.stage_publication)
            driver.carry_out(run, driver.assoc.settle_publication)

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        self._publish(driver, self._schema(driver), tables)

    def _schema(self, driver: Driver) -> str:
        from assoc_orchestrator.runtime.names import sql_name

        return sql_name(self.location, driver.engine.dialect)

    def _run(self, driver: Driver, schema: str, tables: dict[str, Any]) -> Run:
        run = driver.new_run({}, {}) | {"now": time.time()}
        run["publication"] = {
            "schema": schema,
            "location": self.location,
            "overwrite": self.overwrite,
            "prefix": self.prefix,
            "tables": tables,
        }
        return run

    def _publish(self, driver: Driver, schema: str, tables: dict[str, str]) -> None:
        run = self._run(driver, schema, tables)
        with _settled_on_failure(driver, run):
            driver.carry_out(run, driver.assoc.stage_publication)
            run["now"] = time.time()
            with nullcontext() if driver.engine.has_transactions else uninterrupted():
                driver.carry_out(run, driver.assoc.swap_publication)


@contextmanager
def _settled_on_failure(driver: Driver, run: Run) -> Iterator[None]:
    """A transaction, or the same effect where there is none to roll back."""
    try:
        with driver.engine.transaction():
            yield
    except BaseException:
        run["callers"].clear()
        # If this fails too, a later run takes it up.
        with suppress(AssocError), uninterrupted():
            driver.carry_out(run, driver.assoc.settle_publication)
        raise


class DatabaseFile(LocalOutput, Schema):
    """DuckDB refuses a second writer, so runs take turns at the file's folder."""

    def check_here(self, driver: Driver, engine: DuckDB) -> None:
        path = Path(self.location).expanduser().resolve()
        if not path.parent.is_dir():
            raise AssocError(f"There is no folder {path.parent} to hold {path.name}.")
        with plain_file_errors(self.location), turn(path.parent):
            if not path.exists():
                check_writable(path.parent)
                return
            with engine.attached(path, writable=True) as catalog:
                run = self._run(driver, f"{catalog}.main", dict.fromkeys(self.tables))
                driver.carry_out(run, driver.assoc.check_publication)

    def write_here(self, driver: Driver, engine: DuckDB, tables: dict[str, str]) -> None:
        path = Path(self.location).expanduser().resolve()

        def publish_in(file: Path) -> None:
            with engine.attached(file, writable=True) as catalog:
                self._publish(driver, f"{catalog}.main", tables)

        def replaceable() -> list[str]:
            if path.exists():
                raise AssocError(f"Another program has just made {self.location}; run again.")
            # DuckDB would replay the log of a file that once had this name.
            path.with_name(f"{path.name}.wal").unlink(missing_ok=True)
            return []

        with plain_file_errors(self.location), turn(path.parent):
            if path.exists():
                publish_in(path)
                return
            with staging_in(path.parent) as staging:
                publish_in(staging.new(path.name))
                staging.swap([path.name], replaceable)
