"""A folder on this machine, written by DuckDB."""

import shutil
from functools import cached_property
from pathlib import Path

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.engines.scans import scan
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.files import order_kept, write_file
from assoc_orchestrator.storage.folder import Folder
from assoc_orchestrator.storage.output import LocalOutput


class LocalFolder(LocalOutput, Folder):
    @cached_property
    def _kept(self) -> dict[str, Path]:
        """The Parquet file behind each relation that keep gave out."""
        return {}

    def check_here(self, driver: Driver, engine: DuckDB) -> None:
        if "://" in self.location:
            raise AssocError("Only Spark writes to a URL; give a folder of this machine as `out`.")
        self.check_folder(Path(self.location).expanduser().absolute())

    def write_here(self, driver: Driver, engine: DuckDB, tables: dict[str, str]) -> None:
        with order_kept(driver):
            self.write_folder(driver, Path(self.location).expanduser().absolute(), tables)

    def keep(self, driver: Driver, name: str, select: str) -> str | None:
        """A query streams into Parquet quicker than into a table, and takes no memory there."""
        if self.format != "parquet" or not isinstance(driver.engine, DuckDB):
            return None
        path = driver.engine.scratch() / f"{name}.parquet"
        self.write_table(driver, name, f"({select})", path)
        relation = scan("parquet", [path])
        self._kept[relation] = path
        return relation

    def write_table(self, driver: Driver, name: str, relation: str, place: Path) -> None:
        if relation in self._kept:
            try:
                place.hardlink_to(self._kept[relation])
            except OSError:
                # The temporary folder is on another disk.
                shutil.copyfile(self._kept[relation], place)
        else:
            write_file(driver, name, relation, place, self.format, self.compression)
