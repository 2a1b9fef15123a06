"""The report: one HTML file. The macros choose its rows, and the scripts here draw them.

The folder's name is plural because a module named report would hide the function of that name.
"""

from assoc_orchestrator.reports.file import ReportFile
from assoc_orchestrator.reports.making import Report, make_report, notebook_display

__all__ = ["Report", "ReportFile", "make_report", "notebook_display"]
