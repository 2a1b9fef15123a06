"""A folder with a file per table, and summary.json, which lists them."""

import json
import os
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, Protocol, Self

from assoc_orchestrator.driver import Driver
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.interrupts import uninterrupted
from assoc_orchestrator.writers.files import FORMATS, checked_compression
from assoc_orchestrator.writers.output import Output, name_prefix


class Place(Protocol):
    """The part of pathlib.Path that a folder needs, which Spark's file systems can match."""

    @property
    def parent(self) -> Self: ...
    def __truediv__(self, name: str) -> Self: ...
    def exists(self) -> bool: ...
    def is_dir(self) -> bool: ...
    def mkdir(self, *, parents: bool, exist_ok: bool) -> None: ...
    def read_bytes(self) -> bytes: ...
    def write_bytes(self, data: bytes, /) -> object: ...
    def rename(self, target: Any, /) -> object: ...


def summary_files(prefix: str, kind: str) -> tuple[str, str]:
    """The first results in a folder get summary.json, and those of another kind the second name."""
    return f"{prefix}summary.json", f"{prefix}{'rule_summary' if kind == 'summary' else kind}.json"


def read_summary(file: Place) -> dict[str, Any]:
    """What the file says, or nothing if it is absent or not ours."""
    try:
        summary = json.loads(file.read_bytes())
    except FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError:
        return {}
    is_ours = isinstance(summary, dict) and {"format_version", "files"} <= summary.keys()
    return summary if is_ours else {}


class Folder(Output):
    def __init__(self, location: str, tables: Sequence[str], options: Mapping[str, Any]) -> None:
        # Files have arrays, and no use for a table that only unnests them.
        super().__init__(location, [name for name in tables if name != "itemset_items"], options)
        self.format = (options.get("format") or "parquet").lower()
        self.compression = checked_compression(self.format, options.get("compression"))
        self.prefix = name_prefix(options.get("name"))
        path = PurePath(location)
        if path.suffix.lower().lstrip(".") in FORMATS:
            raise AssocError(
                f"`out` is a folder that gets several files, so name it {path.stem}, not"
                f" {path.name}, and choose the kind of file with `format`."
            )
        (self.kind,) = (name for name in self.tables if name.endswith("summary"))
        is_packed = self.format in ("csv", "tsv") and self.compression == "gzip"
        suffix = f"{self.format}.gz" if is_packed else self.format
        self.files = {
            name: f"{self.prefix}{name}.{suffix}" for name in self.tables if name != self.kind
        }

    @abstractmethod
    def write_table(self, driver: Driver, name: str, relation: str, place: Any) -> None: ...

    @abstractmethod
    def remove(self, folder: Any) -> None: ...

    def check_folder(self, folder: Place) -> None:
        self._replaceable(folder)
        with self._staging(folder):
            pass

    def write_folder(self, driver: Driver, folder: Place, tables: dict[str, str]) -> None:
        summary = driver.read(f"select * from {tables[self.kind]} as summary")[0]
        summary_file = self._summary_file(folder)
        contents = {
            "files": list(self.files.values()),
            # Text files have no types, and the other formats lack some.
            "type_dialect": driver.engine.dialect,
            "column_types": {
                name: {column["name"]: column["type"] for column in driver.columns(tables[name])}
                for name in [*self.files, self.kind]
            },
        }
        text = json.dumps(summary | contents, indent=2, default=str)
        with self._staging(folder) as staging:
            for name, file in self.files.items():
                self.write_table(driver, name, tables[name], staging / file)
            (staging / summary_file).write_bytes(f"{text}\n".encode())

            with uninterrupted():
                for file in self._replaceable(folder):
                    (folder / file).rename(staging / f"earlier-{file}")
                folder.mkdir(parents=True, exist_ok=True)
                for file in [*self.files.values(), summary_file]:
                    (staging / file).rename(folder / file)

    def _summary_file(self, folder: Place) -> str:
        first, second = summary_files(self.prefix, self.kind)
        is_taken = self.kind not in read_summary(folder / first).get("column_types", [self.kind])
        has_moved = self.kind in read_summary(folder / second).get("column_types", [])
        return second if is_taken or has_moved else first

    def _replaceable(self, folder: Place) -> set[str]:
        """The files of an earlier run here, once it is sure that they alone are in the way."""
        summary_file = self._summary_file(folder)
        summary = read_summary(folder / summary_file)
        is_ours = self.kind in summary.get("column_types", [])
        earlier = (
            {summary_file, *(PurePath(file).name for file in summary["files"])}
            if is_ours
            else set()
        )
        ours = {file for file in earlier - {"", ".."} if (folder / file).exists()}
        for file in [summary_file, *self.files.values()]:
            if file not in ours and (folder / file).exists():
                raise AssocError(
                    f"{folder / file} exists and is not from assoc; choose another `out`."
                )
        if ours and not self.overwrite:
            raise AssocError(
                f"{self.location} already holds results; give `overwrite` to replace them, or"
                " choose another `out`."
            )
        return ours

    @contextmanager
    def _staging(self, folder: Place) -> Iterator[Place]:
        """A hidden folder on the same disk as the output, from which a move is instant."""
        while not folder.exists():
            folder = folder.parent
        if not folder.is_dir():
            raise AssocError(f"{folder} is a file, but `out` must be a folder or a .duckdb file.")
        staging = folder / f".assoc-{os.urandom(6).hex()}"
        try:
            staging.mkdir(parents=False, exist_ok=False)
            yield staging
        except OSError as error:
            raise AssocError(f"Cannot write to {self.location}: {error.strerror}.") from error
        finally:
            self.remove(staging)
