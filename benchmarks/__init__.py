"""Races against other miners. Start with `python -m benchmarks --help`."""

import sys
from pathlib import Path

# The tests' servers serve here too. As `tests.support` they would lose to a peer's own `tests`.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
