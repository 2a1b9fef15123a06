"""What every API call does around its own stages: connect, check, write and clean up."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import duckdb

from assoc_orchestrator.driver import Driver, Run, Watcher
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.settings import HostOptions
from assoc_orchestrator.sources import open_source
from assoc_orchestrator.templates import load_macros
from assoc_orchestrator.writers import open_output


class Job:
    """One call's settings, engine and output. Mistakes in them show before any work is done."""

    def __init__(self, source: Any, arguments: Mapping[str, Any], stages: list[str]) -> None:
        host_names = {"table", *HostOptions.__annotations__}
        self.options = {name: arguments[name] for name in arguments if name in host_names}
        given = {name: arguments[name] for name in arguments if name not in host_names}
        self.settings = load_macros("duckdb").resolve_settings(given, stages)
        self.output = open_output(self.options)
        self.source = source
        connection = source if isinstance(source, duckdb.DuckDBPyConnection) else None
        self.engine = DuckDB(connection, _engine_settings(self.options))
        self.driver = Driver(self.engine, Watcher())

    @contextmanager
    def running(self) -> Iterator[Driver]:
        """The driver, whose tables outlive the block only if it succeeds."""
        try:
            if self.output:
                self.output.check(self.engine)
            with self._watcher() as self.driver.watcher:
                yield self.driver
        except BaseException:
            self.driver.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Run]:
        """A new run on the source, which is open during the block."""
        wanted = [*(self.settings["basket"] or []), *filter(None, [self.settings["item"]])]
        with open_source(self.engine, self.source, wanted, self.options) as source:
            yield self.driver.new_run(self.settings, source)

    def keep(self, run: Run, name: str, select: str) -> str:
        """Store a large result, in the form that is quickest on its way to the output."""
        kept = self.output and self.output.keep(self.driver, name, select)
        return kept or self.driver.store(run, name, select)

    def _watcher(self) -> AbstractContextManager[Watcher]:
        if not (self.options.get("show_sql") or self.options.get("progress")):
            return nullcontext(Watcher())
        from assoc_orchestrator.progress import TerminalWatcher

        return TerminalWatcher(
            show_sql=bool(self.options.get("show_sql")), progress=bool(self.options.get("progress"))
        )


def _engine_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    named = [name for name in ("memory_limit", "threads") if options.get(name) is not None]
    return {**(options.get("engine_setting") or {}), **{name: options[name] for name in named}}
