"""Results as plain text, for the terminal and for repr."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

# Control characters would let an item move the cursor, and the others would reverse the line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SHARES = ("support", "confidence", "hit_rate", "coverage", "served")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _cell(name: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        digits = 3 if name in ("score", "mean_reciprocal_rank") else 2
        return f"{100 * value:.3g}%" if name.endswith(_SHARES) else f"{value:,.{digits}f}"
    if type(value) is int and not name.endswith(("_id", "item", "also_bought")):
        return f"{value:,}"
    return printable(str(value))


def text_table(rows: Sequence[Mapping[str, Any]]) -> str:
    """Aligned columns, with numbers to the right. The last is not padded, so it may be long."""
    if not rows:
        return ""
    columns = []
    for name in rows[0]:
        cells = [printable(name), *(_cell(name, row[name]) for row in rows)]
        numeric = any(isinstance(row[name], int | float) for row in rows)
        width = max(map(len, cells))
        columns.append([cell.rjust(width) if numeric else cell.ljust(width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def sections(head: str, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> str:
    """Some lines, and then each table that has rows under its title."""
    titled = [f"{title}\n{text_table(rows)}" for title, rows in tables.items() if rows]
    return "\n\n".join([head, *titled])
