"""The options that say how a file is read, and their checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from assoc_orchestrator.runtime.errors import AssocError


@dataclass(frozen=True)
class Layout:
    """How to read a file. A field that is None is detected from the file."""

    wanted: Sequence[str]
    shape: str
    header: bool | None
    delimiter: str | None
    encoding: str | None

    @property
    def may_be_bare_baskets(self) -> bool:
        """Whether each line is a basket, and nothing given says that there is a header."""
        return self.shape == "rows" and not self.wanted and not self.header


def checked_delimiter(delimiter: str | None) -> str | None:
    # A tab is hard to type in a shell.
    if delimiter in ("\\t", "tab"):
        return "\t"
    if delimiter is not None and (len(delimiter.encode()) != 1 or delimiter in '"\r\n\0'):
        raise AssocError(
            f"`delimiter` must be one ASCII character other than a quote or a line end, "
            f'got {delimiter!r}; write "tab" for a tab.'
        )
    return delimiter


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise AssocError(
            f'`encoding` must name a text encoding such as utf-8 or cp1252, got "{encoding}".'
        ) from None
