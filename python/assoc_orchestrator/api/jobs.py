"""What every API call does around its own stages: connect, check, write and clean up."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from assoc_orchestrator.api.settings import HostOptions
from assoc_orchestrator.engines.connect import open_engine
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.inputs.opening import open_source
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import interruptible
from assoc_orchestrator.runtime.templates import load_macros
from assoc_orchestrator.storage.opening import open_output
from assoc_orchestrator.storage.output import Output

#: The options that say how a file is read. The run record keeps them.
FILE_OPTIONS = ("delimiter", "encoding", "header", "sheet")


class Job:
    """One call's settings, engine and output. Mistakes in them show before any work is done."""

    def __init__(self, source: Any, arguments: Mapping[str, Any], groups: list[str]) -> None:
        host_names = {"table", "stored_name", "products", *HostOptions.__annotations__}
        if "itemsets" in groups and not arguments.get("dbt_project"):
            # Without a profile, this is the setting that names a table's target column.
            host_names.remove("target")
        self.options = {name: arguments[name] for name in arguments if name in host_names}
        given = {name: arguments[name] for name in arguments if name not in host_names}
        if isinstance(source, list | tuple) and "outliers" not in groups:
            are_records = all(isinstance(row, Mapping) for row in source)
            given["shape"] = given.get("shape") or (None if are_records else "list")
        self.settings = load_macros("duckdb").resolve_settings(given, groups)
        self.source = source
        self.engine = open_engine(source, self.options)
        self.driver = Driver(self.engine, Watcher())
        self.output: Output | None = None
        self._tables: Sequence[str] = ()
        self._check_source: Callable[[], None] | None = None

    @contextmanager
    def running(self, tables: Sequence[str] = ()) -> Iterator[Driver]:
        """The driver, whose tables outlive the block only if it succeeds."""
        try:
            if tables:
                self.open_output(tables)
            with self._watcher() as self.driver.watcher:
                yield self.driver
                self.driver.finish()
        except BaseException:
            self.driver.close()
            raise

    @property
    def location(self) -> str | None:
        """Where the results go, if anywhere."""
        return self.output.location if self.output else None

    @contextmanager
    def reading(self) -> Iterator[dict[str, Any]]:
        """The source as the macros take it, which is open during the block."""
        wanted = self._named_columns(self.driver.assoc.source_column_settings())
        options = self.options | {name: self.settings[name] for name in ("shape", "missing")}
        condition = None
        if self.settings["where"]:
            from assoc_orchestrator.inputs.conditions import Condition

            condition = Condition(self.settings["where"], self.engine.dialect)
        filtered = condition.names if condition else []
        with (
            open_source(self.engine, self.source, wanted, options, filtered) as source,
            self._products() as products,
        ):
            source["products"] = products and {key: products[key] for key in ("relation", "name")}
            source["file_options"] = {name: self.options.get(name) for name in FILE_OPTIONS}
            self._check_source = source.pop("check")
            if condition:
                source["where"] = condition.fitted(self.driver.columns(source["relation"]))
                source["costly"] |= not condition.is_steady
                interruptible(lambda: self.engine.check_where(source), self.engine.cancel)
            yield source
            self._finish_reading()

    def _named_columns(self, settings: Iterable[str]) -> list[str]:
        as_list = self.driver.assoc.as_list
        names = [name for setting in settings for name in as_list(self.settings.get(setting) or [])]
        # One text may name several columns, or with a * none in particular.
        parts = [part.strip() for name in names if "," in name for part in name.split(",")]
        return [name for name in names + parts if name not in ("", "*")]

    def _products(self) -> AbstractContextManager[dict[str, Any] | None]:
        if self.options.get("products") is None:
            return nullcontext()
        from assoc_orchestrator.inputs.products import open_products

        # A level may name the item as the source does, where the products have another key.
        item = self.settings.get("item")
        named = self._named_columns(self.driver.assoc.product_settings())
        wanted = [name for name in named if name != item]
        if item and not self.settings.get("product_key"):
            wanted.append(item)
        return open_products(self.engine, self.source, wanted, self.options)

    def _finish_reading(self) -> None:
        """Fail if the source's files have changed. What happens to them later does no harm."""
        check, self._check_source = self._check_source, None
        if check:
            check()

    def stored(self, location: Any, kinds: Sequence[str] = ("summary",)) -> dict[str, str]:
        """The tables of earlier results of these kinds (see macros/results/find.sql), by name."""
        name = self.options.get("stored_name")
        is_local = isinstance(location, str | os.PathLike) and Path(location).expanduser().exists()
        if self.engine.is_private or (is_local and isinstance(self.engine, DuckDB)):
            from assoc_orchestrator.storage.stored import stored_tables

            assert isinstance(self.engine, DuckDB)
            return stored_tables(self.engine, location, name, kinds)
        from assoc_orchestrator.runtime.names import sql_name

        if not isinstance(location, str):
            raise AssocError("Name the schema that holds the results.")
        schema = sql_name(location, self.engine.dialect)
        find = self.driver.assoc.find_stage
        return dict(self.driver.carry_out(find, schema=schema, name=name, kinds=kinds))

    def open_output(self, tables: Sequence[str]) -> None:
        self._tables = tables
        self.output = open_output(self.engine, tables, self.options)
        if self.output:
            self.output.check(self.driver)

    def analyse(self, definition: Callable[[], object], **arguments: object) -> dict[str, Any]:
        """Carry out one of macros/analyses, with this job's settings and output."""
        return dict(
            self.driver.carry_out(
                definition, settings=self.settings, output=self.location, **arguments
            )
        )

    def finish(self, result: Mapping[str, Any], stays: Sequence[str] = ()) -> dict[str, str]:
        """Store and write the tables of an analysis.

        The job's last table is the summary, which the analysis names `run`. A query that `stays`
        one must not read the source. It spares storing many rows that nobody may ask for.
        """
        *names, summary = self._tables
        tables = {summary: self.driver.store(summary, result["tables"]["run"])}
        for name in names:
            select = result["tables"][name]
            tables[name] = f"({select})" if name in stays else self.keep(name, select)
        self.driver.release(tables)
        self.write(tables)
        return tables

    def write(self, tables: dict[str, str]) -> None:
        """Write those of these tables that the output was opened for."""
        self._finish_reading()
        if self.output:
            self.output.write(self.driver, {name: tables[name] for name in self._tables})

    def keep(self, name: str, select: str) -> str:
        """Store a large result, in the form that is quickest on its way to the output."""
        kept = self.output and self.output.keep(self.driver, name, select)
        return kept or self.driver.store(name, select)

    def _watcher(self) -> AbstractContextManager[Watcher]:
        if not (self.options.get("show_sql") or self.options.get("progress")):
            return nullcontext(Watcher())
        from assoc_orchestrator.runtime.progress import TerminalWatcher

        return TerminalWatcher(
            show_sql=bool(self.options.get("show_sql")), progress=bool(self.options.get("progress"))
        )
