"""Files are scanned in place, several times, so a run must know that they stayed the same."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from assoc_orchestrator.inputs.readers.files import find_files
from assoc_orchestrator.inputs.readers.own_files import stored_results
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.output import name_prefix


class Watch:
    """The files that a pattern matches, as they are now. A pipe is copied, and needs no watch."""

    def __init__(self, pattern: str | None) -> None:
        self._pattern = pattern
        self.files = self._find()
        self._stamps = {file: _stamp(file) for file in self.files}

    def _find(self) -> list[Path]:
        if self._pattern in (None, "-"):
            return []
        try:
            return [file for file in find_files(self._pattern) if file.is_file()]
        except AssocError, OSError:
            # It may name a table. If not, the reader says what is wrong.
            return []

    def check_listing(self) -> None:
        """The reader lists the files for itself, and must have found none that is not watched."""
        if added := set(self._find()).difference(self.files):
            raise _changed(min(added))

    def check(self) -> None:
        for file, stamp in self._stamps.items():
            if _stamp(file) != stamp:
                raise _changed(file)


def refuse_own_output(files: Sequence[Path], options: Mapping[str, Any]) -> None:
    """A result file is read if it is named directly, but not by the run that would replace it."""
    if len(files) != 1 or options.get("out") is None or not options.get("overwrite"):
        return
    file, out = files[0].resolve(), Path(options["out"]).expanduser().resolve()
    prefix = name_prefix(options.get("name"))
    if file.parent == out and file.name.startswith(prefix) and file.name in stored_results(out):
        raise AssocError(
            f"{files[0]} is among the results that this run may replace; choose another `out`."
        )


def _stamp(file: Path) -> tuple[int, ...] | None:
    """The time of the last change of status also shows a file that was moved away and back."""
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _changed(file: Path) -> AssocError:
    return AssocError(f"{file} changed during the run; run again once nothing writes to it.")
