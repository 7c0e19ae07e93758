"""The variants of chess that a problem may be set in."""

from movegen.errors import InputError, UnsupportedError, quoted

VARIANTS = ("orthodox", "chess960")
_KNOWN_BY_NAME_ONLY = ("hundred", "daso")


def check_variant(name: str) -> str:
    """The variant's name in its usual spelling. Raises InputError unless it can be played."""
    variant = name.strip().lower()
    if variant in VARIANTS:
        return variant
    choices = " or ".join(VARIANTS)
    if variant in _KNOWN_BY_NAME_ONLY:
        raise UnsupportedError(f"the variant '{variant}' is not supported: use {choices}")
    raise InputError(f"{quoted(name)} is not a variant: use {choices}")
