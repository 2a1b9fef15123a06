"""The one exception that callers need to know."""

from collections.abc import Iterable


class AssocError(Exception):
    """A mistake in the input or settings, or a failure of the engine, said in one sentence."""


def without_secrets(message: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        message = message.replace(secret, "*****")
    return message
