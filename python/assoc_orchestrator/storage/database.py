"""Results as tables: in a schema of the engine that mines, or in a .duckdb file."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import uninterrupted
from assoc_orchestrator.storage.output import LocalOutput, Output
from assoc_orchestrator.storage.staging import check_writable, plain_file_errors, staging_in, turn

#: Carries out one stage of macros/results/publishing, with the arguments that they share.
_Publication = Callable[..., object]


class Schema(Output):
    def check(self, driver: Driver) -> None:
        assoc = driver.assoc
        publication = self._publication(driver, self._schema(driver), dict.fromkeys(self.tables))
        # What a killed run left may be another user's, and so not ours to clear away.
        with suppress(AssocError):
            publication(assoc.killed_publications_stage)
        publication(assoc.publication_check_stage)
        # Writing a table is the one sure way to learn that the schema is there and open to us.
        trial = partial(publication, tables={"trial": "(select 1 as trial)"})
        with _settled_on_failure(driver, trial):
            trial(assoc.publication_copy_stage)
            trial(assoc.publication_settling_stage)

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        self._publish(driver, self._schema(driver), tables)

    def _schema(self, driver: Driver) -> str:
        from assoc_orchestrator.runtime.names import sql_name

        return sql_name(self.location, driver.engine.dialect)

    def _publication(self, driver: Driver, schema: str, tables: dict[str, Any]) -> _Publication:
        return partial(
            driver.carry_out,
            schema=schema,
            location=self.location,
            overwrite=self.overwrite,
            prefix=self.prefix,
            tables=tables,
            stem=driver.assoc.work_stem(driver.new_token()),
            now=time.time(),
        )

    def _publish(self, driver: Driver, schema: str, tables: dict[str, str]) -> None:
        publication = self._publication(driver, schema, tables)
        with _settled_on_failure(driver, publication):
            publication(driver.assoc.publication_copy_stage)
            with nullcontext() if driver.engine.has_transactions else uninterrupted():
                publication(driver.assoc.publication_swap_stage, now=time.time())


@contextmanager
def _settled_on_failure(driver: Driver, publication: _Publication) -> Iterator[None]:
    """A transaction, or the same effect where there is none to roll back."""
    try:
        with driver.engine.transaction():
            yield
    except BaseException:
        # If this fails too, a later run takes it up.
        with suppress(AssocError), uninterrupted():
            publication(driver.assoc.publication_settling_stage)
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
                tables = dict.fromkeys(self.tables)
                self._publication(driver, f"{catalog}.main", tables)(
                    driver.assoc.publication_check_stage
                )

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
