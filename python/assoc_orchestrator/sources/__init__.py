"""From what the user hands over to a relation that the macros can read."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from assoc_orchestrator.engines import Engine
from assoc_orchestrator.engines.embedded import DATABASE_SUFFIXES, DuckDB
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.sources.watch import Watch, refuse_own_output

#: A source as the macros take it: {relation, name, costly}. One that is costly takes long to scan,
#: or may change between two scans, and is read once. Files also have `check`, which raises if they
#: have changed since they were opened.
Source = dict[str, Any]


def open_source(
    engine: Engine,
    source: Any,
    wanted: list[str],
    options: Mapping[str, Any],
    filtered: Sequence[str] = (),
) -> AbstractContextManager[Source]:
    """`wanted` names the columns that the settings mention, and `filtered` those of `where`."""
    if isinstance(engine, DuckDB):
        return _open_steady(engine, source, wanted, options, filtered)
    from assoc_orchestrator.sources.warehouse import open_warehouse

    return open_warehouse(engine, source, wanted, options)


@contextmanager
def _open_steady(
    engine: DuckDB,
    source: Any,
    wanted: list[str],
    options: Mapping[str, Any],
    filtered: Sequence[str],
) -> Iterator[Source]:
    """A source of DuckDB's that gives one state of its rows, or else an error."""
    from assoc_orchestrator.sources.embedded import open_embedded

    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    # DuckDB locks a database file against other programs.
    watch = Watch(None if path and path.lower().endswith(DATABASE_SUFFIXES) else path)
    refuse_own_output(watch.files, options)
    if len(watch.files) > 1:
        # Every file must have these too. Files without a header come as the one column `items`.
        wanted = [*wanted, *(name for name in filtered if wanted or name.lower() != "items")]
    try:
        with open_embedded(engine, source, wanted, options) as opened:
            watch.check_listing()
            # Other threads may write to the tables of a database that is not ours alone.
            is_shared = not (engine.is_private or watch.files)
            yield opened | {"costly": opened["costly"] or is_shared, "check": watch.check}
    except AssocError:
        # A file that changed is the likely cause of whatever went wrong.
        watch.check()
        raise
