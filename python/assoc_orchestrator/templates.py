"""Load the dbt package's macros with plain Jinja, standing in for the little of dbt they use."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import jinja2
from jinja2.runtime import Macro

from assoc_orchestrator.errors import AssocError

# A wheel carries the macros inside the package. In a checkout they are the dbt package's own.
_PACKAGED = Path(__file__).with_name("macros")
MACRO_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "macros"
# As in dbt, these adapters fall back on the macros of another.
_PARENTS = {"databricks": "spark", "redshift": "postgres"}
_DBT_ONLY = ("dbt", "materializations")


class _Return(BaseException):
    """Carries the value of dbt's `return()` out of a macro."""


def _return(value: object) -> NoReturn:
    raise _Return(value)


def _raise(message: str) -> NoReturn:
    raise AssocError(message)


def _returning(macro: Macro) -> Callable[..., Any]:
    def call(*args: object, **kwargs: object) -> Any:
        try:
            return macro(*args, **kwargs)
        except _Return as returned:
            return returned.args[0]

    return call


def _package_source(_name: str) -> str:
    """All macros as one template, which makes one cache entry and a quick start."""
    files = sorted(MACRO_FOLDER.glob("*/*.sql"))
    return "\n".join(file.read_text("utf-8") for file in files if file.parent.name not in _DBT_ONLY)


@cache
def load_macros(dialect: str) -> SimpleNamespace:
    """The package's macros as functions, dispatching to `dialect` as a dbt adapter would."""
    assoc = SimpleNamespace()

    def dispatch(name: str, _package: str) -> Any:
        prefixes = [dialect, _PARENTS.get(dialect), "default"]
        return next(
            filter(None, (getattr(assoc, f"{prefix}__{name}", None) for prefix in prefixes))
        )

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_package_source),
        extensions=["jinja2.ext.do"],
        undefined=jinja2.StrictUndefined,
        bytecode_cache=jinja2.FileSystemBytecodeCache(),
    )
    environment.globals.update(
        {
            "assoc": assoc,
            "return": _return,
            "adapter": SimpleNamespace(dispatch=dispatch, type=lambda: dialect),
            "exceptions": SimpleNamespace(raise_compiler_error=_raise),
        }
    )
    for name, value in vars(environment.get_template("assoc").module).items():
        if isinstance(value, Macro):
            setattr(assoc, name, _returning(value))
    return assoc
