"""The options that say how a file is read, and their checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from assoc_orchestrator.runtime.errors import AssocError


@dataclass(frozen=True)
class Layout:
    """How to read a file. A field that is None is found from the file."""

    #: The column names that the user gave, which help to find the header.
    wanted: Sequence[str]
    shape: str = "lines"
    header: bool | None = None
    skip: int | None = None
    delimiter: str | None = None
    encoding: str = "UTF-8"
    sheet: str | None = None
    missing: Sequence[str] | None = None

    @classmethod
    def of(cls, wanted: Sequence[str], options: Mapping[str, Any]) -> Self:
        given: dict[str, Any] = {name: options.get(name) for name in cls.__annotations__}
        # A tab is hard to type in a shell.
        if given["delimiter"] in ("\\t", "tab"):
            given["delimiter"] = "\t"
        return cls(wanted, **{name: value for name, value in given.items() if value is not None})

    def __post_init__(self) -> None:
        if self.delimiter == "" or set(self.delimiter or "") & set('"\r\n\0'):
            raise AssocError(
                f"`delimiter` must be text without a quote or a line end, got {self.delimiter!r};"
                ' write "tab" for a tab.'
            )
        if self.skip is not None and not (type(self.skip) is int and 0 <= self.skip <= 10_000):
            raise AssocError(f"`skip` must be a whole number from 0 to 10,000, got {self.skip}.")
        try:
            "a".encode(self.encoding)
        except LookupError:
            raise AssocError(
                "`encoding` must name a text encoding such as utf-8 or cp1252, got"
                f' "{self.encoding}".'
            ) from None

    @property
    def has_long_delimiter(self) -> bool:
        return len((self.delimiter or "").encode()) > 1
