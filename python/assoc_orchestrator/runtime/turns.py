"""Threads, and the results of several calls, take turns on one connection."""

import threading
from weakref import WeakKeyDictionary, WeakValueDictionary


class Turns:
    """The state that the engines on a connection share. It must not keep that connection alive."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        #: Whether a turn is under way. Only the holder of the lock may look.
        self.is_taken = False
        #: Clean-up statements that wait for the next turn.
        self.postponed: list[str] = []


_by_connection: WeakKeyDictionary[object, Turns] = WeakKeyDictionary()
_by_address: WeakValueDictionary[int, Turns] = WeakValueDictionary()


def turns_on(connection: object) -> Turns:
    try:
        return _by_connection.setdefault(connection, Turns())
    except TypeError:
        # Some drivers written in C allow no weak reference. Then only engines keep the state.
        return _by_address.setdefault(id(connection), Turns())
