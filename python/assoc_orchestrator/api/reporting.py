"""Report on stored results: ours, or the tables that `dbt run` left."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.tables import Reportable
from assoc_orchestrator.api.settings import ReportArguments
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.errors import AssocError

if TYPE_CHECKING:
    from assoc_orchestrator.reports import Report


def report(
    results: Any = None, schema: str | None = None, **arguments: Unpack[ReportArguments]
) -> "Report":
    """Make an HTML page to explore stored results, and write it if `out` names a file.

    `results` is as for `rules`, and may also hold the tables that `dbt run` left. With
    `dbt_project` it is a schema, by default the profile's.
    """
    from assoc_orchestrator.reports import ReportFile, make_report

    out, overwrite = arguments.pop("out", None), bool(arguments.pop("overwrite", False))
    if isinstance(results, Reportable):
        return results.report(out, overwrite=overwrite)
    file = None if out is None else ReportFile(out, overwrite)
    job = Job(results, arguments, ["stored"])
    with closing(job.driver), job.running() as driver, _found(job, results, schema) as tables:
        return make_report(driver, tables, file)


@contextmanager
def _found(job: Job, results: Any, schema: str | None) -> Iterator[dict[str, str]]:
    from assoc_orchestrator.storage.stored import (
        check_versions,
        is_database_file,
        results_by_schema,
    )

    engine, kinds = job.engine, list(job.driver.assoc.stored_kinds())
    is_named = isinstance(results, str | os.PathLike)
    if not (isinstance(engine, DuckDB) and engine.is_private):
        yield job.stored(schema or (results if is_named else engine.schema), kinds)
        return
    if not is_named:
        raise AssocError("Name the folder or .duckdb file of the results, or give `dbt_project`.")
    path = Path(results).expanduser()
    if not is_database_file(path):
        if schema:
            raise AssocError(f"`schema` is for a database, but {path} is not one; leave it out.")
        yield job.stored(results, kinds)
        return
    # A report needs few rows, so it reads the tables in place and does not copy them.
    with engine.attached(path, writable=False) as catalog:
        found = results_by_schema(engine, catalog, path, job.options.get("stored_name"), kinds)
        chosen = [name for name in found if not schema or name.lower() == schema.lower()]
        if not chosen:
            raise AssocError(f"{path} holds no results in {schema}; check `schema`.")
        if len(chosen) > 1:
            raise AssocError(
                f"{path} holds results in {' and '.join(chosen)}; choose one with `schema`."
            )
        check_versions(engine, path, found[chosen[0]], kinds)
        yield found[chosen[0]]
