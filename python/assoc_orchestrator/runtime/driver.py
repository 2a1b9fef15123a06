"""The Python host of the step protocol (macros/steps/steps.sql). It knows nothing of mining."""

import os
import time
from collections.abc import Callable, Iterable
from typing import Any

from assoc_orchestrator.runtime.engine import Engine, Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import interruptible
from assoc_orchestrator.runtime.templates import load_macros

Run = dict[str, Any]
Step = dict[str, str]
Phase = Callable[[Run, dict[str, list[Row]]], dict[str, Any]]


class Watcher:
    """Is told what a driver does. This one ignores it."""

    def statement(self, sql: str, dialect: str) -> None:
        """A statement is about to run."""

    def levels(self, levels: list[Row]) -> None:
        """The levels so far. The last has no `itemsets` while it is being counted."""


class Driver:
    """Runs plans on one engine, and removes their tables when closed."""

    def __init__(self, engine: Engine, watcher: Watcher) -> None:
        self.engine = engine
        self.watcher = watcher
        self.assoc = load_macros(engine.dialect)
        self._runs: list[Run] = []

    def new_run(self, settings: dict[str, Any], source: dict[str, Any]) -> Run:
        if not (self.engine.schema or self.assoc.has_temporary_tables()):
            raise AssocError(
                "This engine needs a schema for work tables; name one with `work_schema`."
            )
        token = self.assoc.new_token(time.time(), os.urandom(4).hex())
        workspace = {"token": token, "schema": self.engine.schema}
        run: Run = self.assoc.new_run(settings, source, workspace)
        self._runs.append(run)
        return run

    def carry_out(self, run: Run, phase: Phase) -> Any:
        """Follow the plans from this phase to their result."""
        if "where" in run["source"] and "columns" not in run:
            # The source has not been opened yet.
            interruptible(lambda: self.engine.check_where(run), self.engine.cancel)
        answers: dict[str, list[Row]] = {}
        while True:
            plan = phase(run, answers)
            self.watcher.levels(run["levels"])
            answers = {
                name: self.assoc.plain_rows(rows) for name, rows in self.take(plan["steps"]).items()
            }
            if "refusal" in plan:
                raise AssocError(plan["refusal"])
            if "result" in plan:
                return plan["result"]
            phase = plan["then"]

    def take(self, steps: Iterable[Step]) -> dict[str, list[Row]]:
        answers = {}

        def take_all() -> None:
            for step in steps:
                self.watcher.statement(step["sql"], self.engine.dialect)
                if "answer" in step:
                    answers[step["answer"]] = self.engine.read(step["sql"])
                else:
                    self.engine.execute(step["sql"])

        with self.engine.turn():
            interruptible(take_all, self.engine.cancel)
        return answers

    def execute(self, sql: str) -> None:
        self.take([{"sql": sql}])

    def read(self, sql: str) -> list[Row]:
        return self.take([{"sql": sql, "answer": "rows"}])["rows"]

    def columns(self, relation: str) -> list[Row]:
        """Each column's name, type and kind."""
        answers = self.take(self.assoc.describe_steps(self.new_run({}, {}), relation))
        return list(self.assoc.described_columns(answers["columns"]))

    def store(self, run: Run, name: str, select: str) -> str:
        """Keep a query's rows as a work table, and give its name."""
        self.take(self.assoc.create_steps(run, name, select))
        return str(self.assoc.work_table(run, name))

    def finish(self) -> None:
        """Give the session its own settings back. The tables stay until this is closed."""
        for run in self._runs:
            self.take(self.assoc.closing_steps(run))
        self.engine.first_turn.close()

    def close(self) -> None:
        with self.engine.turns.lock:
            is_between_calls = not self.engine.turns.is_taken
            if is_between_calls and self._may_postpone() and self.engine.has_pending_result():
                self.engine.postpone()
            self._release()

    def abandon(self) -> None:
        """Close for the garbage collector. It can strike on any thread and between any two of the
        user's statements, so this neither waits for their connection nor disturbs it."""
        if self._may_postpone():
            self.engine.postpone()
        self._release()

    def _may_postpone(self) -> bool:
        """Temporary tables end with the user's connection, even if no later call drops them."""
        is_ours = self.engine.is_private or self.engine.disconnect
        return not is_ours and self.assoc.has_temporary_tables()

    def _release(self) -> None:
        while self._runs and not self.engine.is_private:
            for step in self.assoc.cleanup_steps(self._runs.pop()):
                self.engine.clean_up(step["sql"])
        self.engine.close()
