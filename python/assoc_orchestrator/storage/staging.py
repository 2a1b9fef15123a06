"""The one way that files are published: results, a new database file and a report.

They are written in a hidden folder inside their own, and swapped in by renames. A plan, saved
before the first rename, lets this run or a later one undo a swap that did not reach the last.
"""

import json
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import uninterrupted
from assoc_orchestrator.runtime.locks import claimed, has_claim, is_abandoned, is_own, locked
from assoc_orchestrator.storage.places import Place, copy_permissions, remove_tree

_NAME = re.compile(r"\.assoc-[0-9a-f]{8}-[0-9a-f]{12}")
# Where no lock shows whether a run is alive, it counts as dead after this long.
_WRITING_SECONDS = 24 * 3600
_SWAPPING_SECONDS = 3600


class Staging:
    """A hidden folder, from which a move to the folder around it is instant."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.folder = place.parent
        self._plan_file = place / "plan.json"

    def new(self, file: str) -> Any:
        """Where to write the file that is to get this name."""
        return self.place / f"new-{file}"

    def _earlier(self, file: str) -> Place:
        return self.place / f"earlier-{file}"

    def swap(self, files: Sequence[str], replaceable: Callable[[], Sequence[str]]) -> None:
        """Put these files in the place of those that `replaceable` gives, if it does not refuse.

        In both lists, the file that lists the others comes last. Call it within `turn`.
        """
        with uninterrupted():
            plan = {"time": time.time(), "new": list(files)}
            self._plan_file.write_bytes(json.dumps(plan).encode())
            try:
                # Each run saves its plan before it looks for others, so two never both go ahead.
                refuse_during_swap(self.folder, files, but=self)
                earlier = replaceable()
                self._keep_permissions(files, earlier)
                for file in reversed(earlier):
                    (self.folder / file).rename(self._earlier(file))
                for file in files:
                    self.new(file).rename(self.folder / file)
            finally:
                self.settle()

    def _keep_permissions(self, files: Sequence[str], earlier: Sequence[str]) -> None:
        """A table keeps its permissions in another format, and a new table gets the summary's."""
        by_table = {file.partition(".")[0]: file for file in earlier}
        for file in files if earlier else ():
            model = self.folder / by_table.get(file.partition(".")[0], earlier[-1])
            if model.is_dir() == self.new(file).is_dir():
                copy_permissions(model, self.new(file))

    def unfinished_plan(self) -> Mapping[str, Any]:
        """The plan of a swap that began and did not reach its last rename, or nothing."""
        with suppress(FileNotFoundError, PermissionError, ValueError):
            plan: dict[str, Any] = json.loads(self._plan_file.read_bytes())
            if self.new(plan["new"][-1]).exists():
                return plan
        return {}

    def settle(self) -> None:
        """Undo an unfinished swap. This can itself be cut short, and taken up again."""
        if plan := self.unfinished_plan():
            try:
                self._undo(plan["new"])
            except OSError as error:
                raise AssocError(
                    f"The earlier results are in {self.place}, and cannot be put back"
                    f" ({error.strerror}); fix that and run again, or remove that folder."
                ) from error
        self._plan_file.unlink(missing_ok=True)

    def _undo(self, files: Sequence[str]) -> None:
        for file in files:
            if not self.new(file).exists() and (self.folder / file).exists():
                (self.folder / file).rename(self.new(file))
        names = (place.name for place in self.place.iterdir())
        earlier = [name.removeprefix("earlier-") for name in names if name.startswith("earlier-")]
        for file in sorted(earlier, key=lambda file: file == files[-1]):
            if (self.folder / file).exists():
                raise FileExistsError(0, f"another {file} is in the way")
            self._earlier(file).rename(self.folder / file)

    def remove(self) -> None:
        """While there is a plan, this folder may hold the only copy of earlier results."""
        if not self._plan_file.exists():
            remove_tree(self.place)

    def is_abandoned(self) -> bool:
        if isinstance(self.place, Path) and (has_claim(self.place) or not is_own(self.place)):
            return is_abandoned(self.place)
        if plan := self.unfinished_plan():
            return bool(time.time() - plan["time"] > _SWAPPING_SECONDS)
        return time.time() - int(self.place.name.split("-")[1], 16) > _WRITING_SECONDS


@contextmanager
def staging_in(folder: Place) -> Iterator[Staging]:
    """A staging folder for the block. The folder around it is made, and goes if it stays empty."""
    with ExitStack() as made:
        for missing in reversed(_missing(folder)):
            missing.mkdir(parents=False, exist_ok=True)
            made.callback(_remove_if_empty, missing)
        staging = Staging(folder / f".assoc-{int(time.time()):08x}-{os.urandom(6).hex()}")
        made.callback(staging.remove)
        if isinstance(staging.place, Path):
            # Until the swap, the files lack the permissions of those that they replace.
            staging.place.mkdir(mode=0o700 if os.name == "posix" else 0o777)
            made.enter_context(claimed(staging.place))
        else:
            staging.place.mkdir(parents=False, exist_ok=False)
        yield staging


def check_writable(folder: Place) -> None:
    """Fail as staging would, without making the folder."""
    missing = _missing(folder)
    nearest = missing[-1].parent if missing else folder
    with staging_in(nearest):
        pass


@contextmanager
def turn(folder: Place) -> Iterator[None]:
    """Make other runs wait to change the folder, and clear away what killed ones left in it."""
    lock: AbstractContextManager[object] = (
        locked(folder, wait=True) if isinstance(folder, Path) else nullcontext()
    )
    with lock:
        for staging in filter(Staging.is_abandoned, _stagings(folder)):
            staging.settle()
            staging.remove()
        yield


def refuse_during_swap(folder: Place, files: Sequence[str], but: Staging | None = None) -> None:
    """Refuse to touch files that another run is swapping. Some file systems have no locks."""
    for other in _stagings(folder):
        is_ours = but is not None and other.place.name == but.place.name
        if not is_ours and set(files) & set(other.unfinished_plan().get("new", [])):
            raise AssocError(
                f"Another run is replacing the results in {folder}, or was killed while it did;"
                " try again, at the latest in an hour."
            )


@contextmanager
def plain_file_errors(location: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AssocError(f"Cannot write to {location}: {error.strerror}.") from error


def _stagings(folder: Place) -> list[Staging]:
    # A folder may let us add files and not list them.
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        return [Staging(place) for place in folder.iterdir() if _NAME.fullmatch(place.name)]
    return []


def _missing(folder: Place) -> list[Place]:
    """The folder and those around it that do not exist, from the inside out."""
    return [] if folder.exists() else [folder, *_missing(folder.parent)]


def _remove_if_empty(folder: Place) -> None:
    with suppress(OSError):
        folder.rmdir()
