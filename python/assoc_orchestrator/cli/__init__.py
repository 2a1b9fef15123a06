"""The assoc-rules command. Each subcommand wraps the API function of the same name."""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from assoc_orchestrator.runtime.interrupts import STOP_SIGNALS


def run() -> NoReturn:
    """The entry point. Start-up is most of a small run, so it skips Python's housekeeping."""
    gc.disable()
    for number in STOP_SIGNALS:
        # Under nohup, a run is meant to outlive its terminal.
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        from assoc_orchestrator.engines import head_start

        head_start.begin()
        from assoc_orchestrator.cli.commands import dispatch
        from assoc_orchestrator.engines.embedded import DuckDB

        # Windows cannot remove the spill files of a database that is open.
        DuckDB.left_open = None if os.name == "nt" else []
        gc.freeze()
        gc.enable()
        status = dispatch()
    except KeyboardInterrupt:
        # The terminal may be gone.
        with suppress(OSError):
            print("Interrupted.", file=sys.stderr)
        status = 130
    with suppress(OSError):
        sys.stderr.flush()
    # Everything is closed by now. Python's own shutdown would only free memory, slowly.
    os._exit(status)
