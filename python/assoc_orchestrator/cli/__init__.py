"""The assoc-rules command. Each subcommand wraps the API function of the same name."""

import os
import signal
import sys
from typing import NoReturn

import click

from assoc_orchestrator.cli.commands import main
from assoc_orchestrator.cli.options import respelled
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.text import printable


def run() -> NoReturn:
    """The entry point: one sentence and status 2 for a mistake, and never a traceback."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        status = main(prog_name="assoc-rules", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = 2
    except click.ClickException as error:
        status = _fail(error.format_message(), 2)
    except AssocError as error:
        status = _fail(respelled(str(error)), 2)
    except (click.Abort, KeyboardInterrupt):
        status = _fail("Interrupted.", 130)
    sys.stdout.flush()
    sys.stderr.flush()
    # Everything is closed by now. Python's own shutdown would only free memory, slowly.
    os._exit(status)


def _fail(message: str, status: int) -> int:
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {printable(message)}", err=True)
    return status
