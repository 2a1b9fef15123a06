"""The Python host of stages (macros/runtime/stages.sql). It knows nothing of mining."""

import os
import time
from collections.abc import Callable, Iterable
from typing import Any

from assoc_orchestrator.runtime.engine import Engine, Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import interruptible
from assoc_orchestrator.runtime.templates import load_macros

Step = dict[str, str]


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
        self._run: dict[str, Any] = self.assoc.new_run(
            {"token": self.new_token(), "schema": engine.schema}
        )
        self._host = self.assoc.bare_stage(self._run)

    def new_token(self) -> str:
        return str(self.assoc.new_token(time.time(), os.urandom(4).hex()))

    def carry_out(self, definition: Callable[[], object], **arguments: object) -> Any:
        """Follow a stage's plans to its result. The tables that it names stay until `release`."""
        if not (self.engine.schema or self.assoc.has_temporary_tables()):
            raise AssocError(
                "This engine needs a schema for work tables; name one with `work_schema`."
            )
        call = self.assoc.new_call(self._host, definition, arguments)
        answers: dict[str, list[Row]] = {}
        while True:
            plan = self.assoc.next_plan(call, answers)
            self.watcher.levels(self._run["levels"])
            rows = self.take(plan["steps"]) if plan["steps"] else {}
            answers = {name: self.assoc.plain_rows(rows[name]) for name in rows}
            if "refusal" in plan:
                raise AssocError(plan["refusal"])
            if "result" in plan:
                return plan["result"]

    def release(self, *needed: object) -> None:
        """Drop the tables that stages have left, but for those that are named in `needed`."""
        self.take(self.assoc.release_steps(self._host, needed))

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
        answers = self.take(self.assoc.describe_steps(self.assoc.bare_stage(self._run), relation))
        self._drop_spent()
        return list(self.assoc.described_columns(answers["columns"]))

    def place_of(self, name: str, relation: str) -> int | None:
        """Where one of our own columns is, if it is there. Snowflake spells them in upper case."""
        names = [column["name"].lower() for column in self.columns(relation)]
        return names.index(name) if name in names else None

    def store(self, name: str, select: str) -> str:
        """Keep a query's rows as a work table, and give its name."""
        stage = self.assoc.bare_stage(self._run)
        self.take(self.assoc.create_steps(stage, name, select))
        return str(self.assoc.work_table(stage, name))

    def finish(self) -> None:
        """Give the session its own settings back. The result's tables stay until this is closed."""
        self._drop_spent()
        self.take(self.assoc.closing_steps(self._run))
        self.engine.first_turn.close()

    def _drop_spent(self) -> None:
        if steps := self.assoc.spent_steps(self._run):
            self.take(steps)
            self.assoc.forget_spent(self._run)

    def close(self) -> None:
        with self.engine.turns.lock:
            is_between_calls = not self.engine.turns.is_taken
            if is_between_calls and self._may_postpone() and self.engine.has_pending_result():
                self.engine.postpone()
            self._clean_up()

    def abandon(self) -> None:
        """Close for the garbage collector. It can strike on any thread and between any two of the
        user's statements, so this neither waits for their connection nor disturbs it."""
        if self._may_postpone():
            self.engine.postpone()
        self._clean_up()

    def _may_postpone(self) -> bool:
        """Temporary tables end with the user's connection, even if no later call drops them."""
        is_ours = self.engine.is_private or self.engine.disconnect
        return not is_ours and self.assoc.has_temporary_tables()

    def _clean_up(self) -> None:
        for step in [] if self.engine.is_private else self.assoc.cleanup_steps(self._run):
            self.engine.clean_up(step["sql"])
        self.engine.close()
