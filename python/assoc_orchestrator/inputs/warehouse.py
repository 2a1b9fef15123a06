"""Sources in a warehouse: a table, and on Spark also a DataFrame or files."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from assoc_orchestrator.inputs import Source
from assoc_orchestrator.inputs.readers.own_files import without_own_files
from assoc_orchestrator.runtime.engine import Engine
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.names import sql_name


@contextmanager
def open_warehouse(
    engine: Engine, source: Any, wanted: list[str], options: Mapping[str, Any]
) -> Iterator[Source]:
    """Every source here is read once: scans are billed, and the rows may change between two."""
    named = options.get("table") or source
    name = os.fspath(named) if isinstance(named, str | os.PathLike) else None
    if engine.reaches_files:
        from assoc_orchestrator.inputs.spark import frame_of, registered

        if (frame := frame_of(engine, name or source, wanted, options)) is not None:
            if name:
                _refuse_own_files(name, frame.inputFiles())
            with registered(frame) as view:
                yield {"relation": view, "name": name or "DataFrame", "costly": True}
            return
    if name is None:
        raise AssocError("Name the table to read with `table`, such as sales.order_lines.")
    yield {"relation": sql_name(name, engine.dialect), "name": name, "costly": True}


def _refuse_own_files(pattern: str, urls: list[str]) -> None:
    """Spark lists the files itself, and cannot be told to leave some out."""
    files = [Path.from_uri(url) for url in urls if url.startswith("file:")]
    if own := set(files).difference(without_own_files(files, below=Path(pattern))):
        raise AssocError(
            f"{pattern} takes in {min(own)}, which assoc wrote; keep results outside the source."
        )
