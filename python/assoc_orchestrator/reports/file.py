"""Where a report goes. It is written whole or not at all, and replaces only one of ours."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from assoc_orchestrator.engines.embedded import is_database_name
from assoc_orchestrator.reports.page import MARK
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.output import name_prefix
from assoc_orchestrator.storage.staging import check_writable, plain_file_errors, staging_in, turn


class ReportFile:
    """The constructor checks the path, so that a refusal comes before the work."""

    def __init__(self, path: str | os.PathLike[str], overwrite: bool) -> None:
        self.path = Path(path).expanduser()
        self.overwrite = overwrite
        if "://" in os.fspath(path) or self.path.suffix.lower() not in (".html", ".htm"):
            raise AssocError(
                "A report is one HTML file on this machine, so name it like report.html, not"
                f" {os.fspath(path) or 'nothing'}."
            )
        with plain_file_errors(self.path):
            folder = self.path.resolve().parent
            with turn(folder):
                self._replaceable()
            check_writable(folder)

    @classmethod
    def beside_results(cls, named: str, options: Mapping[str, Any]) -> Self:
        """The file for a run's report. If none is named, it goes in the run's folder, or here."""
        out = os.fspath(options.get("out") or "")
        is_folder = "://" not in out and not is_database_name(out)
        usual = f"{name_prefix(options.get('name'))}report.html"
        path = named or Path(out if is_folder else "", usual)
        return cls(path, bool(options.get("overwrite")))

    def write(self, html: str) -> None:
        target = self.path.resolve()
        with plain_file_errors(self.path), staging_in(target.parent) as staging:
            staging.new(target.name).write_bytes(html.encode())
            with turn(target.parent):
                staging.swap([target.name], self._replaceable)

    def _replaceable(self) -> list[str]:
        if not self.path.exists():
            return []
        if not self._is_ours():
            raise AssocError(f"{self.path} exists and is not from assoc; choose another name.")
        if not self.overwrite:
            raise AssocError(
                f"{self.path} already holds a report; give `overwrite` to replace it, or choose"
                " another name."
            )
        return [self.path.resolve().name]

    def _is_ours(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            return file.read(len(MARK)) == MARK.encode()
