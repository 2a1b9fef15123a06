"""A folder with a file per table, and summary.json, which lists them."""

import json
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros
from assoc_orchestrator.storage.checksums import checksum, names_columns
from assoc_orchestrator.storage.files import FORMATS, checked_compression
from assoc_orchestrator.storage.output import Output, name_prefix
from assoc_orchestrator.storage.places import Place
from assoc_orchestrator.storage.staging import (
    check_writable,
    plain_file_errors,
    refuse_during_swap,
    staging_in,
    turn,
)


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

    def check_folder(self, folder: Place) -> None:
        if folder.exists() and not folder.is_dir():
            raise AssocError(f"{folder} is a file, but `out` must be a folder or a .duckdb file.")
        with plain_file_errors(self.location):
            with turn(folder):
                summary_file = self._summary_file(folder)
                refuse_during_swap(folder, [*self.files.values(), summary_file])
                self._replaceable(folder, summary_file)
            check_writable(folder)

    def write_folder(self, driver: Driver, folder: Place, tables: dict[str, str]) -> None:
        summary = driver.read(f"select * from {tables[self.kind]} as summary")[0]
        contents = {
            "files": list(self.files.values()),
            # Text files have no types, and the other formats lack some.
            "type_dialect": driver.engine.dialect,
            "column_types": {
                name: {column["name"]: column["type"] for column in driver.columns(tables[name])}
                for name in [*self.files, self.kind]
            },
        }
        with plain_file_errors(self.location), staging_in(folder) as staging:
            for name, file in self.files.items():
                self.write_table(driver, name, tables[name], staging.new(file))
            checksums = {file: checksum(staging.new(file)) for file in self.files.values()}
            text = json.dumps(summary | contents | {"checksums": checksums}, indent=2, default=str)
            with turn(folder):
                summary_file = self._summary_file(folder)
                staging.new(summary_file).write_bytes(f"{text}\n".encode())
                files = [*self.files.values(), summary_file]
                staging.swap(files, lambda: self._replaceable(folder, summary_file))

    def _summary_file(self, folder: Place) -> str:
        first, second = summary_files(self.prefix, self.kind)
        is_taken = self.kind not in read_summary(folder / first).get("column_types", [self.kind])
        has_moved = self._has_same_name(read_summary(folder / second))
        return second if is_taken or has_moved else first

    def _has_same_name(self, summary: Mapping[str, Any]) -> bool:
        """Whether earlier results have the name that these have, and a summary like theirs."""
        tables = summary.get("column_types", [])
        return self.kind in tables and all(self._table(file) in tables for file in summary["files"])

    def _table(self, file: str) -> str | None:
        stem = PurePath(file).name.partition(".")[0]
        return stem.removeprefix(self.prefix) if stem.startswith(self.prefix) else None

    def _replaceable(self, folder: Place, summary_file: str) -> list[str]:
        """The files of an earlier run here, once it is sure that they alone are in the way."""
        ours = self._earlier_files(folder, summary_file)
        for file in [summary_file, *self.files.values()]:
            if file not in ours and (folder / file).exists():
                raise AssocError(
                    f"{folder / file} is not from assoc, or was changed since, or belongs to other"
                    " results; move it, or choose another `out` or `name`."
                )
        if ours and not self.overwrite:
            raise AssocError(
                f"{self.location} already holds results; give `overwrite` to replace them, or"
                " choose another `out`."
            )
        return ours

    def _earlier_files(self, folder: Place, summary_file: str) -> list[str]:
        """The unchanged files of earlier results of this name and kind, with the summary last."""
        summary, assoc = read_summary(folder / summary_file), load_macros("duckdb")
        if not self._has_same_name(summary):
            return []
        kind = assoc.result_kind(list(summary["column_types"]))
        if kind != assoc.result_kind(self.tables):
            raise AssocError(assoc.other_results_message(self.location, summary_file, kind))

        def is_unchanged(file: str) -> bool:
            if "checksums" in summary:
                return bool(checksum(folder / file) == summary["checksums"].get(file))
            return names_columns(folder / file, summary["column_types"][self._table(file)])

        files = (PurePath(file).name for file in summary["files"])
        return [*(f for f in files if (folder / f).exists() and is_unchanged(f)), summary_file]
