"""Tables in a .duckdb file, beside whatever else the file holds."""

from contextlib import suppress
from pathlib import Path

from assoc_orchestrator.driver import Driver
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.errors import AssocError

TABLES = ("rules", "itemsets", "itemset_items", "summary")
# The comment by which a later run knows a table as ours.
MARK = "Written by assoc"


class DatabaseFile:
    def __init__(self, location: str, overwrite: bool) -> None:
        self.location = location
        self._path = Path(location).expanduser()
        self._overwrite = overwrite

    def check(self, engine: DuckDB) -> None:
        if self._path.exists():
            with engine.attached(self._path, writable=True) as catalog:
                self._check_tables(engine, catalog)
        elif not self._path.parent.is_dir():
            raise AssocError(f"There is no folder {self._path.parent} to hold {self._path.name}.")

    def keep(self, driver: Driver, name: str, select: str) -> None:
        """A work table is as good as it gets."""

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        engine, is_new = driver.engine, not self._path.exists()
        assert isinstance(engine, DuckDB)
        try:
            with engine.attached(self._path, writable=True) as catalog:
                self._check_tables(engine, catalog)
                _replace_tables(driver, driver.assoc.quote_name(catalog), tables)
        except BaseException:
            if is_new:
                self._path.unlink(missing_ok=True)
            raise

    def _check_tables(self, engine: DuckDB, catalog: str) -> None:
        for table in engine.read("select * from information_schema.tables"):
            name = table["table_name"]
            if (table["table_catalog"], table["table_schema"]) != (catalog, "main"):
                continue
            if name.lower() in TABLES and table["TABLE_COMMENT"] != MARK:
                raise AssocError(
                    f"{self.location} has a table {name} that is not from assoc; choose another"
                    " `out`."
                )
            if name in TABLES and not self._overwrite:
                raise AssocError(
                    f"{self.location} already holds results; give `overwrite` to replace them, or"
                    " choose another `out`."
                )


def _replace_tables(driver: Driver, catalog: str, tables: dict[str, str]) -> None:
    driver.execute("begin")
    try:
        for name, relation in tables.items():
            table = f"{catalog}.main.{name}"
            driver.execute(f"create or replace table {table} as select * from {relation}")
            driver.execute(f"comment on table {table} is '{MARK}'")
        driver.execute("commit")
    except BaseException:
        with suppress(AssocError):
            driver.execute("rollback")
        raise
