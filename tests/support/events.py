"""Events for mining sequences, in a short notation."""

import pyarrow

NAMES = ["customer", "time", "item"]
COLUMNS = {name: name for name in NAMES}


def frame_of(rows):
    return pyarrow.table(list(zip(*rows, strict=True)), names=NAMES)


def events_of(*histories):
    """Each word is a visit, one unit of time after the one before, and each letter an item."""
    return [
        (customer, time, item)
        for customer, history in enumerate(histories)
        for time, visit in enumerate(history.split())
        for item in visit
    ]


EXAMPLE = events_of("a x a bc a", "a bc a c", "b a b abc")
