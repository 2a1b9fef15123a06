"""The files that assoc itself writes, which a folder or a glob never takes for data."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from assoc_orchestrator.engines.read_errors import COPY_PREFIX
from assoc_orchestrator.runtime.locks import has_claim


def without_own_files(paths: Sequence[Path], below: Path = Path("/")) -> list[Path]:
    """Leave out stored results, and the folders in which a run stages or keeps its files.

    The folder `below` and those above it were named by the user, and so are not looked at.
    """
    results_in = cache(stored_results)
    top = below.absolute()

    # Spark writes a table as a folder, so the folders above a file count too.
    @cache
    def is_own(path: Path) -> bool:
        return path not in (top, path.parent) and (
            path.name.startswith((".assoc-", COPY_PREFIX))
            or path.name in results_in(path.parent)
            or (path.name.startswith("assoc-") and has_claim(path))
            or is_own(path.parent)
        )

    return [path for path in paths if not is_own(path.absolute())]


def stored_results(folder: Path) -> set[str]:
    """The names of the summaries in a folder, and of the files that they list."""
    from assoc_orchestrator.storage.folder import read_summary

    names = set()
    for file in folder.glob("*summary.json"):
        # A colleague's summary may be unreadable, and then so are the files that it lists.
        with suppress(PermissionError):
            if summary := read_summary(file):
                names |= {file.name, *summary["files"]}
    return names
