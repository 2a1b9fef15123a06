"""A folder with a file per table, and summary.json, which lists them."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assoc_orchestrator.driver import Driver
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.interrupts import uninterrupted
from assoc_orchestrator.readers.files import sql_paths
from assoc_orchestrator.writers.files import FORMATS, write_file

SUMMARY = "summary.json"
TABLES = ("rules", "itemsets")


class Folder:
    def __init__(self, location: str, file_format: str, overwrite: bool) -> None:
        self.location = location
        self._path = Path(location).expanduser()
        self._format = file_format.lower()
        self._overwrite = overwrite
        self._kept: dict[str, Path] = {}
        if self._format not in FORMATS:
            raise AssocError(f"`format` must be one of {', '.join(FORMATS)}, but is {file_format}.")
        if self._path.suffix.lower().lstrip(".") in FORMATS and not self._path.is_dir():
            raise AssocError(
                f"`out` is a folder that gets several files, so name it {self._path.stem}, not"
                f" {self._path.name}, and choose the kind of file with `format`."
            )

    def check(self, engine: DuckDB) -> None:
        self._replaceable()
        with self._staging():
            pass

    def keep(self, driver: Driver, name: str, select: str) -> str | None:
        """A query streams into Parquet quicker than into a table, and takes no memory there."""
        if self._format != "parquet":
            return None
        assert isinstance(driver.engine, DuckDB)
        path = self._kept[name] = driver.engine.scratch() / f"{name}.parquet"
        write_file(driver, name, f"({select})", path, self._format)
        return f"read_parquet({sql_paths([path])}, hive_partitioning = false)"

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        files = self._files()
        summary = driver.read(f"select * from {tables['summary']} as summary")[0]
        with self._staging() as staging:
            for name, file in files.items():
                if name in self._kept:
                    shutil.copyfile(self._kept[name], staging / file)
                else:
                    write_file(driver, name, tables[name], staging / file, self._format)
            text = json.dumps({**summary, "files": list(files.values())}, indent=2)
            (staging / SUMMARY).write_text(text + "\n")

            with uninterrupted():
                stale = self._replaceable() - {SUMMARY, *files.values()}
                self._path.mkdir(parents=True, exist_ok=True)
                for file in [*files.values(), SUMMARY]:
                    (staging / file).replace(self._path / file)
                for file in stale:
                    (self._path / file).unlink(missing_ok=True)

    def _files(self) -> dict[str, str]:
        return {name: f"{name}.{self._format}" for name in TABLES}

    def _replaceable(self) -> set[str]:
        """The files of an earlier run here, once it is sure that they alone are in the way."""
        ours = self._earlier_files()
        for file in [SUMMARY, *self._files().values()]:
            if file not in ours and (self._path / file).exists():
                raise AssocError(
                    f"{self._path / file} exists and is not from assoc; choose another `out`."
                )
        if ours and not self._overwrite:
            raise AssocError(
                f"{self.location} already holds results; give `overwrite` to replace them, or"
                " choose another `out`."
            )
        return ours

    def _earlier_files(self) -> set[str]:
        try:
            summary = json.loads((self._path / SUMMARY).read_bytes())
            files = {SUMMARY, *(Path(file).name for file in summary["files"])}
            return files if "format_version" in summary else set()
        except (OSError, ValueError, KeyError, TypeError):
            return set()

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        """A hidden folder on the same disk as the output, from which a move is instant."""
        path = self._path.absolute()
        nearest = next(folder for folder in [path, *path.parents] if folder.exists())
        if not nearest.is_dir():
            raise AssocError(f"{nearest} is a file, but `out` must be a folder or a .duckdb file.")
        try:
            with tempfile.TemporaryDirectory(prefix=".assoc-", dir=nearest) as staging:
                yield Path(staging)
        except OSError as error:
            raise AssocError(f"Cannot write to {self.location}: {error.strerror}.") from error
