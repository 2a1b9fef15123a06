"""Files and folders, on this machine or on a file system of Spark's."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Literal, Protocol, Self


class Place(Protocol):
    """The part of pathlib.Path that publishing needs, which Spark's file systems can match."""

    @property
    def name(self) -> str: ...
    @property
    def parent(self) -> Self: ...
    def __truediv__(self, name: str) -> Self: ...
    def exists(self) -> bool: ...
    def is_dir(self) -> bool: ...
    def iterdir(self) -> Iterator[Self]: ...
    def mkdir(self, *, parents: bool, exist_ok: bool) -> None: ...
    def open(self, mode: Literal["rb"], /) -> IO[bytes]: ...
    def read_bytes(self) -> bytes: ...
    def write_bytes(self, data: bytes, /) -> object: ...
    def rename(self, target: Any, /) -> object: ...
    def unlink(self, *, missing_ok: bool) -> None: ...
    def rmdir(self) -> None: ...


def remove_tree(folder: Any) -> None:
    if isinstance(folder, Path):
        shutil.rmtree(folder, ignore_errors=True)
    else:
        folder.remove()


def copy_permissions(earlier: Any, new: Any) -> None:
    """Give a file the mode and group of the one that it replaces."""
    if not isinstance(earlier, Path):
        earlier.copy_permissions(new)
        return
    # Only a member of a group can give a file to it.
    with suppress(OSError, AttributeError):
        os.chown(new, -1, earlier.stat().st_gid)
    # Unlike copymode, this carries access control lists over. It copies the times too.
    shutil.copystat(earlier, new)
    os.utime(new)
