"""Show a run on standard error as it happens."""

import sys
import time
from typing import Self

from rich.console import Console
from rich.status import Status

from assoc_orchestrator.runtime.driver import Watcher
from assoc_orchestrator.runtime.engine import Row
from assoc_orchestrator.runtime.text import printable

# What comes before and after the levels differs by command, and some commands have no levels.
_BETWEEN_LEVELS = "Working"


class TerminalWatcher(Watcher):
    def __init__(self, *, show_sql: bool, progress: bool) -> None:
        self._show_sql = show_sql
        self._progress = progress
        # A notebook gets plain lines: it claims to be a terminal, and lacks what a spinner needs.
        self._console = Console(
            stderr=True,
            highlight=False,
            markup=False,
            soft_wrap=True,
            force_jupyter=False,
            force_terminal=sys.stderr.isatty(),
        )
        self._status = Status(_BETWEEN_LEVELS, console=self._console)
        self._levels: list[Row] = []
        self._reported = 0
        self._since = time.perf_counter()

    def __enter__(self) -> Self:
        if self._progress:
            self._status.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._status.stop()
        if self._reported:
            self._console.print()

    def statement(self, sql: str, dialect: str) -> None:
        if self._show_sql:
            from rich.syntax import Syntax

            text = "\n".join(map(printable, _readable(sql, dialect).split("\n"))) + ";\n"
            self._console.print(Syntax(text, "sql", theme="ansi_dark").highlight(text))

    def levels(self, levels: list[Row]) -> None:
        if not self._progress:
            return
        if levels is not self._levels:
            # A search for the top rules starts over at each support that it tries.
            self._levels, self._reported = levels, 0
        for level in levels[self._reported :]:
            if "itemsets" not in level:
                self._status.update(f"Size {level['size']}: {level['candidates']:,} candidates")
                return
            now = time.perf_counter()
            self._console.print(
                f"Size {level['size']:>2}  {level['candidates']:>13,} candidates"
                f"  {level['itemsets']:>11,} frequent  {now - self._since:6.2f} s",
                style="dim",
            )
            self._reported, self._since = level["size"], now
            self._status.update(_BETWEEN_LEVELS)


def _readable(sql: str, dialect: str) -> str:
    """Lay a statement out. Its words are kept, so that it is what the engine really gets."""
    from sqlglot import Dialect, TokenType

    clauses = {
        *(TokenType.SELECT, TokenType.FROM, TokenType.WHERE, TokenType.GROUP_BY, TokenType.HAVING),
        *(TokenType.INNER, TokenType.LEFT, TokenType.CROSS, TokenType.UNION, TokenType.ORDER_BY),
        TokenType.LIMIT,
    }
    tokens = Dialect.get_or_raise(dialect).tokenize(sql)
    # For each open bracket, whether it holds a query. Only queries are broken into lines.
    in_query, parts, end = [True], [], 0
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        kind, gap, end = token.token_type, sql[end : token.start], token.end + 1
        closes_query = kind == TokenType.R_PAREN and in_query.pop()
        indent = "\n" + "    " * (sum(in_query) - 1)
        if closes_query or (in_query[-1] and kind in clauses):
            gap = indent
        elif in_query[-1] and "\n" in gap:
            gap = indent + "    "
        parts += [gap if gap.startswith(indent) and in_query[-1] else gap and " "]
        parts += [sql[token.start : end]]
        if kind == TokenType.L_PAREN:
            in_query.append(following.token_type in (TokenType.SELECT, TokenType.WITH))
    return "".join(parts).strip()
