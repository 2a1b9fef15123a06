"""A run's temporary files."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that only this user can read, and that is removed after the block."""
    with tempfile.TemporaryDirectory(prefix="assoc-") as name:
        yield Path(name)
