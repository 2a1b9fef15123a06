"""Report on stored results: ours, or the tables that `dbt run` left."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.tables import Reportable
from assoc_orchestrator.engines.embedded import DATABASE_SUFFIXES, DuckDB
from assoc_orchestrator.reports.contents import Tables
from assoc_orchestrator.reports.file import ReportFile
from assoc_orchestrator.reports.making import Report, make_report
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.stored import check_version


def report_on(results: Any, schema: str | None, arguments: Mapping[str, Any]) -> Report:
    options = dict(arguments)
    out, overwrite = options.pop("out", None), bool(options.pop("overwrite", False))
    if isinstance(results, Reportable):
        return results.report(out, overwrite=overwrite)
    file = None if out is None else ReportFile(out, overwrite)
    job = Job(results, options, ["stored"])
    with closing(job.driver), job.running() as driver, _found(job, results, schema) as tables:
        return make_report(driver, tables, file)


@contextmanager
def _found(job: Job, results: Any, schema: str | None) -> Iterator[Tables]:
    engine, kinds = job.engine, list(job.driver.assoc.stored_kinds())
    if not (isinstance(engine, DuckDB) and engine.is_private):
        is_named = isinstance(results, str | os.PathLike)
        yield job.stored(schema or (results if is_named else engine.schema), kinds)
        return
    if not isinstance(results, str | os.PathLike):
        raise AssocError("Name the folder or .duckdb file of the results, or give `dbt_project`.")
    path = Path(results).expanduser()
    if not (path.is_file() and path.name.lower().endswith(DATABASE_SUFFIXES)):
        if schema:
            raise AssocError(f"`schema` is for a database, and {path} is none; leave it out.")
        yield job.stored(results, kinds)
        return
    # Read in place: dbt's models may be in any schema, and copying a large table is slow.
    with engine.attached(path, writable=False) as catalog:
        name = job.options.get("stored_name")
        yield _in_database(job.driver, catalog, schema, name, path) or job.stored(results, kinds)


def _in_database(
    driver: Driver, catalog: str, schema: str | None, name: str | None, path: Path
) -> Tables:
    """The tables in the named schema, or in the only one that has results, or else none."""
    assoc, kinds = driver.assoc, driver.assoc.stored_kinds()
    found = {
        row["schema_name"]: assoc.stored_names(row["table_names"], name, kinds)
        for row in driver.read(assoc.report_schemas(catalog))
    }
    schemas = [place for place in found if found[place]]
    if schema:
        chosen = [place for place in schemas if place.lower() == schema.lower()]
        if not chosen:
            raise AssocError(f"{path} holds no results in {schema}; check `schema`.")
        schemas = chosen
    if len(schemas) > 1:
        raise AssocError(
            f"{path} holds results in {' and '.join(schemas)}; choose one with `schema`."
        )
    if not schemas:
        return {}
    place = f"{catalog}.{assoc.quote_name(schemas[0])}"
    tables = {ours: f"{place}.{theirs}" for ours, theirs in found[schemas[0]].items()}
    for kind in tables.keys() & kinds:
        check_version(path, driver.read(f"select * from {tables[kind]}")[0])
    return tables
