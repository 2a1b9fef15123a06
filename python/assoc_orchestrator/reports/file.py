"""Where a report goes. It is written whole or not at all, and replaces only one of ours."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from assoc_orchestrator.engines.embedded import DATABASE_SUFFIXES
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.reports.page import MARK
from assoc_orchestrator.writers.output import name_prefix


class ReportFile:
    """Making one refuses now what would be refused after the work."""

    def __init__(self, path: str | os.PathLike[str], overwrite: bool) -> None:
        self.path = Path(path).expanduser()
        self.overwrite = overwrite
        if "://" in os.fspath(path) or self.path.suffix.lower() not in (".html", ".htm"):
            raise AssocError(
                "A report is one HTML file on this machine, so name it like report.html, not"
                f" {os.fspath(path) or 'nothing'}."
            )
        with self._staging() as staged:
            self._check_replaceable()
            staged.touch()

    @classmethod
    def beside_results(cls, named: str, options: Mapping[str, Any]) -> Self:
        """The file for a run's report. If none is named, it goes in the run's folder, or here."""
        out = os.fspath(options.get("out") or "")
        is_folder = "://" not in out and not out.lower().endswith(DATABASE_SUFFIXES)
        usual = f"{name_prefix(options.get('name'))}report.html"
        path = named or Path(out if is_folder else "", usual)
        return cls(path, bool(options.get("overwrite")))

    def write(self, html: str) -> None:
        with self._staging() as staged:
            staged.write_bytes(html.encode())
            self._check_replaceable()
            target = self.path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            staged.replace(target)

    def _check_replaceable(self) -> None:
        if not self.path.exists():
            return
        if not self._is_ours():
            raise AssocError(f"{self.path} exists and is not from assoc; choose another name.")
        if not self.overwrite:
            raise AssocError(
                f"{self.path} already holds a report; give `overwrite` to replace it, or choose"
                " another name."
            )

    def _is_ours(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            return file.read(len(MARK)) == MARK.encode()

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        """A hidden file on the same disk as the report, from which a move is instant."""
        try:
            folder = next(folder for folder in self.path.resolve().parents if folder.exists())
            staged = folder / f".assoc-{os.urandom(6).hex()}"
            try:
                yield staged
            finally:
                staged.unlink(missing_ok=True)
        except OSError as error:
            raise AssocError(f"Cannot write to {self.path}: {error.strerror}.") from error
