"""Spark, through a SparkSession."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from assoc_orchestrator.runtime.engine import Engine, Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

if TYPE_CHECKING:
    import pyarrow


class Spark(Engine):
    dialect = "spark"
    reaches_files = True

    def __init__(self, session: Any, settings: Mapping[str, Any]) -> None:
        super().__init__(session)
        self.session = session
        self._tag = f"assoc-{os.urandom(4).hex()}"
        self._settings = settings
        # A notebook's session there takes Databricks' own SQL, such as its format for new tables.
        if "DATABRICKS_RUNTIME_VERSION" in os.environ:
            self.dialect = "databricks"
        with self.plain_errors():
            self.schema = load_macros("spark").quote_name(session.catalog.currentDatabase())

    @contextmanager
    def pinned(self) -> Iterator[None]:
        conf = self.session.conf
        wanted = load_macros(self.dialect).pinned_settings() | dict(self._settings)
        with ExitStack() as undo:
            with self.plain_errors():
                for name, value in wanted.items():
                    before = conf.get(name, None)
                    conf.set(name, str(value))
                    if before is None:
                        undo.callback(conf.unset, name)
                    else:
                        undo.callback(conf.set, name, before)
            yield

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Jobs begun in this block carry our tag, so that cancelling spares the user's others."""
        with super().plain_errors():
            self.session.addTag(self._tag)
            try:
                yield
            finally:
                self.session.removeTag(self._tag)

    def failure(self, error: object) -> AssocError:
        cause = getattr(error, "java_exception", None)
        return super().failure(cause.getMessage() if cause else error)

    def execute(self, sql: str) -> None:
        with self.plain_errors():
            self.session.sql(sql)

    def read(self, sql: str) -> list[Row]:
        with self.plain_errors():
            frame = self._listing(sql) if sql.startswith("show ") else self.session.sql(sql)
            return [row.asDict() for row in frame.collect()]

    def _listing(self, sql: str) -> Any:
        """Spark lists the names of tables and then looks each one up, so it fails when someone
        drops or renames a table in between. Only a table that it misses twice is a real fault."""
        from pyspark.errors import AnalysisException

        missed: set[str] = set()
        while True:
            try:
                return self.session.sql(sql)
            except AnalysisException as error:
                table = (error.getMessageParameters() or {}).get("relationName", "")
                if error.getCondition() != "TABLE_OR_VIEW_NOT_FOUND" or table in missed:
                    raise
                missed.add(table)

    def json_lines(self, sql: str) -> Iterator[str]:
        with self.plain_errors():
            lines = self.session.sql(sql).selectExpr("to_json(struct(*))")
            yield from (row[0] for row in lines.toLocalIterator())

    def to_arrow(self, sql: str) -> pyarrow.Table:
        with self.plain_errors():
            return self.session.sql(sql).toArrow()

    def cancel(self) -> None:
        self.session.interruptTag(self._tag)
