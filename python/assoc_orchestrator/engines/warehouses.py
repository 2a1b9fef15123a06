"""Choose the engine for a DB-API connection."""

from collections.abc import Mapping
from typing import Any

from assoc_orchestrator.engines.dbapi import Warehouse
from assoc_orchestrator.engines.postgres import Postgres
from assoc_orchestrator.runtime.engine import Engine


def connection_engine(connection: Any, dialect: str, settings: Mapping[str, Any]) -> Engine:
    is_psycopg = type(connection).__module__.startswith("psycopg")
    return (Postgres if is_psycopg else Warehouse)(connection, dialect, settings)
