"""The driver that runs the macros' steps, and what every other package needs."""
