"""Run the installed command, as a user does."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "assoc_orchestrator"]


def assoc_rules(*arguments, status=0, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments, **options):
    """The one line that a mistake gets."""
    done = assoc_rules(*arguments, status=2, **options)
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line
