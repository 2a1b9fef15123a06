"""Under test, a phase fails if it touches a field that is undeclared, or another stage's."""

import threading

from assoc_orchestrator.runtime.templates import Macros

_running = threading.local()


class StrictStage(dict):
    def _check(self, names):
        assert set(names) <= self.keys(), f"{set(names) - self.keys()} is not declared"
        # The runtime keeps its books in the frame, also between phases.
        is_own = getattr(_running, "stage", None) is self or set(names) <= {"frame"}
        assert is_own, f"{set(names)} belongs to another stage"

    def __getitem__(self, name):
        self._check([name])
        return super().__getitem__(name)

    def update(self, fields):
        self._check(fields)
        super().update(fields)

    def _refuse(self, *_):
        raise AssertionError("A stage's fields are declared, so only read or update them.")

    get = pop = setdefault = __contains__ = __setitem__ = _refuse


def run_phase(phase, stage, arguments=()):
    _running.stage = stage
    try:
        return phase(stage, *arguments)
    finally:
        _running.stage = None


def install():
    """Make the stages of every dialect's macros strict."""
    plain_init = Macros.__init__

    def init(macros, dialect):
        plain_init(macros, dialect)
        new_stage = macros.new_stage

        def strict_stage(run, definition, arguments):
            unknown = arguments.keys() - definition["arguments"].keys()
            assert not unknown, f"{unknown} is no argument"
            return StrictStage(new_stage(run, definition, arguments))

        macros.new_stage, macros.run_phase = strict_stage, run_phase

    Macros.__init__ = init
