"""Locks on files and folders. The system releases them when a process ends, however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_CLAIM = ".assoc-claim"


@contextmanager
def locked(path: Path, *, wait: bool) -> Iterator[bool]:
    """Whether the lock was acquired. Windows and some network disks have no such locks."""
    with ExitStack() as held:
        is_locked = False
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                # NFS locks only files that are open for writing.
                descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
                held.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                is_locked = True
        yield is_locked


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Show other runs that a new folder is in use until the block or the process ends."""
    pending = folder / f"{_CLAIM}-pending"
    pending.touch()
    with locked(pending, wait=True) as is_locked:
        # A claim gets its name only once it is locked, or it would pass for a killed run's.
        if is_locked:
            pending.rename(folder / _CLAIM)
        yield


def has_claim(folder: Path) -> bool:
    return (folder / _CLAIM).is_file()


def is_own(folder: Path) -> bool:
    """In a shared place, only what belongs to this user can be trusted to be what it seems."""
    with suppress(OSError):
        return sys.platform == "win32" or folder.lstat().st_uid == os.geteuid()
    return False


def is_abandoned(folder: Path) -> bool:
    """Whether a run of this user claimed the folder, and has ended."""
    if not is_own(folder):
        return False
    with locked(folder / _CLAIM, wait=False) as is_free:
        return is_free
