"""Copy a table from any engine to where a DuckDB can read it."""

import os

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.engines.scans import scan
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.storage.files import write_file


def copied(holder: Driver, relation: str, reader: DuckDB) -> str:
    """Copy a table, and give the copy as a relation that lasts until the reader closes."""
    path = reader.scratch() / os.urandom(6).hex()
    if isinstance(holder.engine, DuckDB):
        write_file(holder, "copy", relation, path, "parquet", "snappy")
        return scan("parquet", [path])
    from assoc_orchestrator.engines.download import download

    return download(holder.engine, relation, path)
