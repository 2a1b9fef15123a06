"""Name files to DuckDB."""

import glob
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from assoc_orchestrator.runtime.templates import load_macros


def file_call(function: str, files: Sequence[Path], **options: object) -> str:
    """A call of a table function, in whose paths DuckDB finds no glob, home or URL to expand."""
    paths = ", ".join(_literal(glob.escape(str(file.absolute()))) for file in files)
    given = "".join(f", {name} = {_literal(value)}" for name, value in options.items())
    return f"{function}([{paths}]{given})"


def scan(form: str, files: Sequence[Path], **options: object) -> str:
    """A call of read_csv or the like, with no columns made up from the names of folders."""
    return file_call(f"read_{form}", files, hive_partitioning=False, **options)


def csv_scan(
    files: Sequence[Path], cells: Iterable[str], delimiter: str, quote: str = '"', **options: object
) -> str:
    dialect = {"delim": delimiter, "quote": quote, "escape": quote, "comment": "", **options}
    return scan("csv", files, auto_detect=False, columns=dict.fromkeys(cells, "varchar"), **dialect)


def json_lines_scan(file: Path, types: Mapping[str, str], **options: object) -> str:
    return scan("json", [file], format="newline_delimited", records=True, columns=types, **options)


def records_scan(records: Iterable[object], types: Mapping[str, str], file: Path) -> str:
    """Records that only Python can read, by way of a file of JSON Lines."""
    with file.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(record, default=str) + "\n" for record in records)
    return json_lines_scan(file, types)


def _literal(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(key)}: {_literal(value[key])}" for key in value) + "}"
    return load_macros("duckdb").quote_text(value) if isinstance(value, str) else str(value).lower()
