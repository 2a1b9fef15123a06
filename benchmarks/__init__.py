"""Races against other miners. Start with `python -m benchmarks --help`."""
