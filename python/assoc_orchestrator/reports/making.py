"""Make a report from tables, for a file or for a notebook."""

from html import escape

from assoc_orchestrator.reports.contents import Limits, Tables, read_contents
from assoc_orchestrator.reports.file import ReportFile
from assoc_orchestrator.reports.page import render_page
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.text import printable

_FULL = Limits(rules=4000, segments=200, outliers=500, sequences=1000)
# A notebook saves every display, so one that was not asked for stays small.
_BRIEF = Limits(rules=200, segments=20, outliers=50, sequences=100, items=300, item_rules=1200)


class Report:
    """A report's `html`, and its `path` if it was written. A notebook shows one that was not."""

    def __init__(self, html: str, file: ReportFile | None) -> None:
        self.html = html
        self.path = file.path if file else None

    def __repr__(self) -> str:
        place = printable(str(self.path)) if self.path else "not written; its text is in .html"
        return f"Report    {place}"

    def _repr_html_(self) -> str | None:
        return None if self.path else _framed(self.html, height=900)


def make_report(driver: Driver, tables: Tables, file: ReportFile | None) -> Report:
    """The report on whichever of a result's tables are given, by name."""
    contents = read_contents(driver, tables, _FULL)
    has_rules = bool(contents.get("baskets", {}).get("rules"))
    html = render_page(contents, with_charts=has_rules)
    if file:
        file.write(html)
    return Report(html, file)


def notebook_display(driver: Driver, tables: Tables) -> str:
    """The report with fewer rows, and without the chart library, which is most of its size."""
    page = render_page(read_contents(driver, tables, _BRIEF) | {"brief": True}, with_charts=False)
    hint = "<code>.report()</code> shows more, and <code>print()</code> gives plain text."
    return f"{_framed(page, height=700)}<p><small>{hint}</small></p>"


def _framed(page: str, height: int) -> str:
    """The sandbox gives the page an origin of its own, so it and the notebook cannot touch."""
    return (
        f'<iframe title="Report" sandbox="allow-scripts" width="100%" height="{height}"'
        f' style="border: 0" srcdoc="{escape(page)}"></iframe>'
    )
