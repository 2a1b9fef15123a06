"""Start DuckDB on another thread, while Python is still importing the rest."""

import threading
from contextlib import suppress

import duckdb

_starting: list[threading.Thread] = []
_started: list[duckdb.DuckDBPyConnection] = []


def begin() -> None:
    """For a process that is about to need a private database."""

    def start() -> None:
        # The same failure will meet new_database, which can report it.
        with suppress(duckdb.Error):
            _started.append(duckdb.connect())

    _starting.append(threading.Thread(target=start, daemon=True))
    _starting[-1].start()


def new_database() -> duckdb.DuckDBPyConnection:
    while _starting:
        _starting.pop().join()
    return _started.pop() if _started else duckdb.connect()
