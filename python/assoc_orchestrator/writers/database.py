"""Results as tables: in a schema of the engine that mines, or in a .duckdb file."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

from assoc_orchestrator.driver import Driver, Run
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.interrupts import uninterrupted
from assoc_orchestrator.writers.output import LocalOutput, Output


class Schema(Output):
    def check(self, driver: Driver) -> None:
        # Writing a table is the one sure way to learn that the schema is there and open to us.
        run = self._run(driver, self._schema(driver), dict.fromkeys(self.tables))
        driver.carry_out(run, driver.assoc.check_publication)
        run["publication"]["tables"] = {"trial": "(select 1 as trial)"}
        driver.carry_out(run, driver.assoc.stage_publication)
        driver.take(driver.assoc.cleanup_steps(run))

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        self._publish(driver, self._schema(driver), tables)

    def _schema(self, driver: Driver) -> str:
        from assoc_orchestrator.names import sql_name

        return sql_name(self.location, driver.engine.dialect)

    def _run(self, driver: Driver, schema: str, tables: dict[str, Any]) -> Run:
        run = driver.new_run({}, {})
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
        with driver.engine.transaction():
            driver.carry_out(run, driver.assoc.stage_publication)
            with nullcontext() if driver.engine.has_transactions else uninterrupted():
                driver.carry_out(run, driver.assoc.swap_publication)
        run["lasting_tables"].clear()


class DatabaseFile(LocalOutput, Schema):
    def check_here(self, driver: Driver, engine: DuckDB) -> None:
        path = Path(self.location).expanduser()
        if path.exists():
            with engine.attached(path, writable=True) as catalog:
                run = self._run(driver, f"{catalog}.main", dict.fromkeys(self.tables))
                driver.carry_out(run, driver.assoc.check_publication)
        elif not path.parent.is_dir():
            raise AssocError(f"There is no folder {path.parent} to hold {path.name}.")

    def write_here(self, driver: Driver, engine: DuckDB, tables: dict[str, str]) -> None:
        path = Path(self.location).expanduser()
        is_new = not path.exists()
        try:
            with engine.attached(path, writable=True) as catalog:
                self._publish(driver, f"{catalog}.main", tables)
        except BaseException:
            if is_new:
                path.unlink(missing_ok=True)
            raise
