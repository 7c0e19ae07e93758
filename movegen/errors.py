"""The errors that a user can cause."""


class InputError(ValueError):
    """Input that cannot be read or cannot be a problem. The message names the cause and the place."""


class UnsupportedError(InputError):
    """Well-formed input that asks for something keymove does not do, such as a fairy condition."""


def quoted(text: str, limit: int = 40) -> str:
    """A piece of the user's input, fit for a one-line message."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:limit])
    return f"'{shown}{'...' if len(text) > limit else ''}'"
