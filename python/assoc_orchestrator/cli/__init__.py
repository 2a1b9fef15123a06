"""The assoc-rules command. Each subcommand wraps the API function of the same name."""

import gc
import os
import signal
import sys
from typing import NoReturn


def run() -> NoReturn:
    """The entry point. Start-up is most of a small run, so it skips Python's housekeeping."""
    gc.disable()
    for number in (signal.SIGINT, signal.SIGTERM):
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
        print("Interrupted.", file=sys.stderr)
        status = 130
    sys.stderr.flush()
    # Everything is closed by now. Python's own shutdown would only free memory, slowly.
    os._exit(status)
