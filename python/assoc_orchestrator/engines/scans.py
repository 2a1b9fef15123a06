"""Name files to DuckDB."""

import glob
from collections.abc import Sequence
from pathlib import Path

from assoc_orchestrator.runtime.templates import load_macros


def sql_paths(files: Sequence[Path]) -> str:
    """A SQL list of paths, in which DuckDB finds no glob, home folder or URL to expand."""
    quote = load_macros("duckdb").quote_text
    return f"[{', '.join(quote(glob.escape(str(file.absolute()))) for file in files)}]"


def parquet_scan(files: Sequence[Path]) -> str:
    """Parquet files as a relation, with no columns made up from their folders' names."""
    return f"read_parquet({sql_paths(files)}, hive_partitioning = false)"
