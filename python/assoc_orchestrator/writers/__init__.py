"""Where results go. Each output is written whole or not at all, and replaces only our own."""

import os
from collections.abc import Mapping
from typing import Any, Protocol

from assoc_orchestrator.driver import Driver
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.sources import DATABASE_SUFFIXES


class Output(Protocol):
    location: str

    def check(self, engine: DuckDB) -> None:
        """Refuse now what would be refused after the work."""

    def keep(self, driver: Driver, name: str, select: str) -> str | None:
        """Store a query in the form that write will need, if that saves time, as a relation."""

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        """Write these relations under their names."""


def open_output(options: Mapping[str, Any]) -> Output | None:
    out, overwrite = options.get("out"), bool(options.get("overwrite"))
    if out is None:
        if options.get("format"):
            raise AssocError("`format` is for the files in an output folder; give `out` too.")
        return None
    location = os.fspath(out)
    if location.lower().endswith(DATABASE_SUFFIXES):
        from assoc_orchestrator.writers.database import DatabaseFile

        return DatabaseFile(location, overwrite)
    from assoc_orchestrator.writers.folder import Folder

    return Folder(location, options.get("format") or "parquet", overwrite)
