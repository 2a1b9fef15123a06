"""Try, test or time assoc. Each task installs what it needs into .venv, and nowhere else.

python3 tasks.py demo
python3 tasks.py lint
python3 tasks.py test [PYTEST OPTIONS]
python3 tasks.py benchmark [--help]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")

# The extras that a task needs, and its commands. Further arguments go to the last command.
TASKS = {
    "demo": (
        "",
        [
            "python examples/make_orders.py",
            "assoc-rules mine orders.csv --basket order_id --item product",
        ],
    ),
    "lint": ("[dev]", ["ruff check", "ruff format --check", "mypy"]),
    "test": ("[dev]", ["pytest --numprocesses 2"]),
    "benchmark": ("[benchmarks]", ["python -m benchmarks"]),
}


def run(program: str, *arguments: str) -> None:
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT):
        sys.exit(status)


def install(extras: str) -> None:
    """Install the project, unless that was done since pyproject.toml last changed."""
    stamp = PROGRAMS.parent / f"installed{extras}"
    if stamp.exists() and stamp.stat().st_mtime > (ROOT / "pyproject.toml").stat().st_mtime:
        return
    print(f"Installing assoc-rules{extras} into .venv ...", file=sys.stderr, flush=True)
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True)
    run("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extras}")
    stamp.touch()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    extras, commands = TASKS[sys.argv[1]]
    install(extras)
    for command in commands:
        run(*command.split(), *(sys.argv[2:] if command == commands[-1] else []))
