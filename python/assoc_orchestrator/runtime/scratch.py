"""A run's temporary files."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assoc_orchestrator.runtime.locks import claimed, is_abandoned


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that only this user can read, and that is removed after the block.

    If the process is killed first, the next run removes it.
    """
    for folder in filter(is_abandoned, Path(tempfile.gettempdir()).glob("assoc-*")):
        shutil.rmtree(folder, ignore_errors=True)
    # Once the claim ends, another run may be removing the folder too.
    with (
        tempfile.TemporaryDirectory(prefix="assoc-", ignore_cleanup_errors=True) as name,
        claimed(Path(name)),
    ):
        yield Path(name)
