"""Ctrl-C: it stops a running query at once, but waits while results are swapped in."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

#: These come from Ctrl-C, from kill, and from a terminal that closes. Windows lacks the last.
STOP_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")
]


def interruptible[T](work: Callable[[], T], cancel: Callable[[], None]) -> T:
    """Do the work on another thread, since Python sees no signal while inside an engine."""
    outcome: SimpleQueue[T | BaseException] = SimpleQueue()

    def attempt() -> None:
        try:
            outcome.put(work())
        except BaseException as error:
            outcome.put(error)

    worker = threading.Thread(target=attempt, daemon=True)
    try:
        worker.start()
        result = outcome.get()
    except BaseException:
        # A cancellation that comes just before the query starts is lost, so repeat it.
        while worker.is_alive():
            cancel()
            worker.join(0.1)
        raise
    if isinstance(result, BaseException):
        raise result
    return result


@contextmanager
def uninterrupted() -> Iterator[None]:
    # Python runs signal handlers on the main thread alone.
    on_main = threading.current_thread() is threading.main_thread()
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda caught, _frame: held.append(caught))
        for number in (STOP_SIGNALS if on_main else ())
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)
