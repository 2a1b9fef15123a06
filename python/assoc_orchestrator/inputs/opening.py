"""Open a source on its engine, and notice if its files change during the run."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from assoc_orchestrator.engines.embedded import DuckDB, is_database_name
from assoc_orchestrator.inputs import Source
from assoc_orchestrator.inputs.watch import Watch, refuse_own_output
from assoc_orchestrator.runtime.engine import Engine
from assoc_orchestrator.runtime.errors import AssocError


@contextmanager
def open_source(
    engine: Engine,
    source: Any,
    wanted: list[str],
    options: Mapping[str, Any],
    filtered: Sequence[str] = (),
) -> Iterator[Source]:
    """`wanted` names the columns that the settings mention, and `filtered` those of `where`."""
    watch = Watch(_file_pattern(engine, source))
    refuse_own_output(watch.files, options)
    if len(watch.files) > 1:
        # Every file must have these too. Files without a header come as the one column `items`.
        wanted = [*wanted, *(name for name in filtered if wanted or name.lower() != "items")]
    if isinstance(engine, DuckDB):
        from assoc_orchestrator.inputs.embedded import open_embedded

        opening = open_embedded(engine, source, wanted, options)
    else:
        from assoc_orchestrator.inputs.warehouse import open_warehouse

        opening = open_warehouse(engine, source, wanted, options)
    try:
        with opening as opened:
            watch.check_listing()
            # Others may write to the tables of a database that is not ours alone.
            is_shared = not (engine.is_private or watch.files)
            yield opened | {"costly": opened["costly"] or is_shared, "check": watch.check}
    except AssocError:
        # A file that changed is the likely cause of whatever went wrong.
        watch.check()
        raise


def _file_pattern(engine: Engine, source: Any) -> str | None:
    """The source, if it may name files of data. DuckDB locks a database file itself."""
    reads_files = isinstance(engine, DuckDB) or engine.reaches_files
    if not (reads_files and isinstance(source, str | os.PathLike)):
        return None
    path = os.fspath(source)
    return None if is_database_name(path) else path
