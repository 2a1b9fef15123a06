"""Report on stored results."""

from typing import TYPE_CHECKING, Any, Unpack

from assoc_orchestrator.api.settings import ReportArguments

if TYPE_CHECKING:
    from assoc_orchestrator.reports import Report


def report(
    results: Any = None, schema: str | None = None, **arguments: Unpack[ReportArguments]
) -> "Report":
    """Make an HTML page to explore stored results, and write it if `out` names a file.

    `results` is as for `rules`, and may also hold the tables that `dbt run` left. With
    `dbt_project` it is a schema, by default the profile's.
    """
    from assoc_orchestrator.api.report_places import report_on

    return report_on(results, schema, arguments)
