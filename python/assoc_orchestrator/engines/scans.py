"""Name files to DuckDB."""

import glob
from collections.abc import Mapping, Sequence
from pathlib import Path

from assoc_orchestrator.runtime.templates import load_macros


def sql_paths(files: Sequence[Path]) -> str:
    """A SQL list of paths, in which DuckDB finds no glob, home folder or URL to expand."""
    quote = load_macros("duckdb").quote_text
    return f"[{', '.join(quote(glob.escape(str(file.absolute()))) for file in files)}]"


def parquet_scan(files: Sequence[Path]) -> str:
    """Parquet files as a relation, with no columns made up from their folders' names."""
    return f"read_parquet({sql_paths(files)}, hive_partitioning = false)"


def json_lines_scan(file: Path, types: Mapping[str, str], *, is_gzip: bool = False) -> str:
    """A file of JSON objects as a relation with these columns."""
    return (
        f"read_json({sql_paths([file])}, format = 'newline_delimited', records = true,"
        f" columns = {sql_types(types)}, hive_partitioning = false,"
        f" compression = '{'gzip' if is_gzip else 'uncompressed'}')"
    )


def sql_types(types: Mapping[str, str]) -> str:
    """Each column's type, as the `columns` argument of read_csv and read_json."""
    quote = load_macros("duckdb").quote_text
    return "{" + ", ".join(f"{quote(name)}: {quote(kind)}" for name, kind in types.items()) + "}"
