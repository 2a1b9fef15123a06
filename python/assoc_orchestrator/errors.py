"""The one exception that callers need to know."""


class AssocError(Exception):
    """A mistake in the input or settings, or a failure of the engine, said in one sentence."""
