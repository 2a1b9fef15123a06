"""Queries that read result files back as tables. `types` has each column's SQL type."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

import duckdb

from assoc_orchestrator.engines.read_errors import DAMAGED
from assoc_orchestrator.engines.scans import csv_scan, records_scan, scan
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros
from assoc_orchestrator.storage.files import FORMULA_STARTS, require_avro


def result_select(path: Path, types: Mapping[str, str], scratch: Callable[[], Path]) -> str:
    """`path` is a file, or a folder of Spark's part files."""
    files = sorted(path.glob("part-*")) if path.is_dir() else [path]
    if not files:
        raise AssocError(f"{path} has no part files; put them back, or mine the source again.")
    file_format = path.name.split(".")[1]
    # Columns are matched by position, since text files and Avro may have changed their names.
    places = {f"cell_{place}": kind for place, kind in enumerate(types.values(), 1)}
    cells = list(places)
    if file_format == "parquet":
        rows = scan("parquet", files)
    elif file_format == "avro":
        rows = _avro_scan(path, places, scratch() / f"{os.urandom(6).hex()}.jsonl")
    else:
        delimiter = "\t" if file_format == "tsv" else ","
        rows = csv_scan(files, places, delimiter, header=True, allow_quoted_nulls=False)
        cells = [_from_text(cell, kind) for cell, kind in places.items()]
    quote = load_macros("duckdb").quote_name
    restored = (
        f"cast({cell} as {kind}) as {quote(name)}"
        for cell, (name, kind) in zip(cells, types.items(), strict=True)
    )
    return f"select {', '.join(restored)} from {rows} as stored ({', '.join(places)})"


def _from_text(cell: str, kind: str) -> str:
    if kind.endswith("]"):
        return f"cast({cell} as json)"
    quote = load_macros("duckdb").quote_text
    starts = ", ".join(map(quote, FORMULA_STARTS))
    is_marked = f"prefix({cell}, '''') and left(ltrim({cell}, ''''), 1) in ({starts})"
    return f"case when {is_marked} then substr({cell}, 2) else {cell} end"


def _avro_scan(file: Path, places: Mapping[str, str], copy: Path) -> str:
    require_avro()
    import fastavro

    from assoc_orchestrator.storage.avro import stored_type

    types = {cell: stored_type(duckdb.sqltype(kind))[1] for cell, kind in places.items()}
    try:
        with file.open("rb") as stream:
            rows = (dict(zip(places, row.values(), strict=True)) for row in fastavro.reader(stream))  # type: ignore[union-attr]
            return records_scan(rows, types, copy)
    except (ValueError, EOFError) as error:
        raise AssocError(f"{file} {DAMAGED}.") from error
