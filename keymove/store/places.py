"""Where results and unfinished searches are kept."""

import os
from pathlib import Path

from movegen.kernels.cache import cache_folder


def named_store(option: str | None = None) -> Path | None:
    name = option or os.environ.get("KEYMOVE_STORE")
    return Path(name) if name else None


def usual_store() -> Path:
    return cache_folder() / "results.sqlite"


def journal_folder(option: str | None = None) -> str:
    return f"{named_store(option) or usual_store()}-unfinished"
