"""Choose the engine from what the user hands over."""

from collections.abc import Mapping
from typing import Any

import duckdb

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.engine import Engine
from assoc_orchestrator.runtime.errors import AssocError

# The dialect of a DB-API connection, by the start of its module's name.
_DRIVERS = {
    "psycopg": "postgres",
    "redshift_connector": "redshift",
    "snowflake": "snowflake",
    "google.cloud.bigquery": "bigquery",
    "databricks": "databricks",
    "trino": "trino",
}


def open_engine(source: Any, options: Mapping[str, Any]) -> Engine:
    """The engine, whose first turn lasts until its driver finishes or closes."""
    settings = dict(options.get("engine_setting") or {})
    limits = {name: options[name] for name in ("memory_limit", "threads") if options.get(name)}
    module = type(source).__module__
    if options.get("dbt_project") is not None:
        from assoc_orchestrator.engines.dbt_profile import profile_engine

        engine = profile_engine(options["dbt_project"], options.get("target"), settings | limits)
    elif options.get("target"):
        raise AssocError("`target` names a target of a dbt profile; give `dbt_project` too.")
    elif module.startswith("pyspark"):
        from assoc_orchestrator.engines.spark import Spark

        engine = Spark(getattr(source, "sparkSession", source), settings)
    elif isinstance(source, duckdb.DuckDBPyConnection):
        from assoc_orchestrator.engines.lent_duckdb import LentDuckDB

        engine = LentDuckDB(source, settings | limits)
    elif callable(getattr(type(source), "cursor", None)):
        from assoc_orchestrator.engines.warehouses import connection_engine

        dialect = next((_DRIVERS[start] for start in _DRIVERS if module.startswith(start)), module)
        engine = connection_engine(source, options.get("dialect") or dialect, settings)
    else:
        engine = DuckDB(None, settings | limits)

    try:
        if limits and not isinstance(engine, DuckDB):
            raise AssocError(
                "`memory_limit` and `threads` are for DuckDB; give this engine's own with"
                " `engine_setting`."
            )
        engine.schema = _work_schema(engine, options)
        engine.first_turn.enter_context(engine.turn())
    except BaseException:
        engine.close()
        raise
    return engine


def _work_schema(engine: Engine, options: Mapping[str, Any]) -> str | None:
    if named := options.get("work_schema") or options.get("out_schema"):
        from assoc_orchestrator.runtime.names import sql_name

        return sql_name(named, engine.dialect)
    return engine.schema
