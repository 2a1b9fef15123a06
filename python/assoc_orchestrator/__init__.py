"""Association-rule mining in SQL, where the data already is."""

from importlib import import_module
from typing import TYPE_CHECKING

from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.version import __version__ as __version__

if TYPE_CHECKING:
    from assoc_orchestrator.api import *  # noqa: F403


def __getattr__(name: str) -> object:
    """Load the API on first use, so that the command can set up the process before that."""
    api = import_module("assoc_orchestrator.api")
    if name == "__all__":
        return [*api.__all__, AssocError.__name__]
    if name in api.__all__:
        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
