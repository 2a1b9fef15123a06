"""Choose the output that the options ask for."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from assoc_orchestrator.engines.embedded import is_database_name
from assoc_orchestrator.runtime.engine import Engine
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.output import Output


def open_output(engine: Engine, tables: Sequence[str], options: Mapping[str, Any]) -> Output | None:
    out, schema = options.get("out"), options.get("out_schema")
    if out is not None and schema:
        raise AssocError("Give `out` or `out_schema`, not both.")
    if schema and engine.is_private:
        raise AssocError("`out_schema` is for a warehouse or your own connection; use `out`.")
    location = schema or (None if out is None else os.fspath(out))
    is_folder = not (schema or location is None or is_database_name(location))
    for option in ("format", "compression"):
        if options.get(option) and not is_folder:
            raise AssocError(f"`{option}` is for the files in an output folder; give one as `out`.")
    if options.get("name") and location is None:
        raise AssocError("`name` is for results that are written; give `out` or `out_schema`.")
    if location is None:
        return None
    if not is_folder:
        from assoc_orchestrator.storage.database import DatabaseFile, Schema

        return (Schema if schema else DatabaseFile)(location, tables, options)
    if engine.reaches_files:
        if (options.get("format") or "").lower() != "avro":
            from assoc_orchestrator.storage.spark import SparkFolder

            return SparkFolder(location, tables, options)
        # Spark needs another JAR for Avro, so the tables are downloaded and written here.
        if "://" in location:
            raise AssocError(
                "Avro files are written on this machine, not by Spark; give a plain path as `out`,"
                " or choose another `format`."
            )
    from assoc_orchestrator.storage.local_folder import LocalFolder

    return LocalFolder(location, tables, options)
