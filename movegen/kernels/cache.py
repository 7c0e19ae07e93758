"""Compiled kernels on disk. The cache only saves time: whatever goes wrong here, the run goes on."""

import contextlib
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

_DIGEST_SIZE = 4
_LONGEST_WAIT = 180  # seconds: the process that is compiling may have been suspended


def cache_folder() -> Path:
    if override := os.environ.get("KEYMOVE_CACHE"):
        return Path(override)
    from platformdirs import user_cache_path

    return user_cache_path("keymove", appauthor=False)


def _folders(create: bool) -> Iterator[Path]:
    """The user's cache, then a temporary folder for machines where that cannot be written."""
    yield cache_folder() / "kernels"
    import tempfile

    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            yield Path(tempfile.gettempdir(), "keymove")
            return
        spare = Path(tempfile.gettempdir(), f"keymove-{os.getuid()}")
        if create:
            spare.mkdir(mode=0o700, exist_ok=True)
        status = spare.lstat()
        # These files are run as code, so nobody else may be able to put one there.
        if stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o077:
            yield spare


def _checksum(name: str, code: bytes) -> bytes:
    return zlib.crc32(code, zlib.crc32(name.encode())).to_bytes(_DIGEST_SIZE)


def read(name: str) -> bytes | None:
    """The stored code, unless it is absent or damaged: LLVM aborts the process on a bad object."""
    for folder in _folders(create=False):
        with contextlib.suppress(OSError):
            stored = (folder / name).read_bytes()
            code = stored[_DIGEST_SIZE:]
            if stored[:_DIGEST_SIZE] == _checksum(name, code):
                return code
    return None


def write(name: str, code: bytes) -> Path | None:
    """Store the code atomically, so that two first runs cannot mix their files. Returns the folder."""
    for folder in _folders(create=True):
        draft = folder / f"{name}.{os.urandom(6).hex()}.part"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(name, code) + code)
            draft.replace(folder / name)
        except OSError:
            with contextlib.suppress(OSError):
                draft.unlink()
        else:
            return folder
    return None


@contextlib.contextmanager
def turn_to_compile(name: str, while_waiting: Callable[[], None]) -> Iterator[None]:
    """Wait for any process that is compiling the same kernel. Where there are no locks, both compile."""
    lock = cache_folder() / "kernels" / f"{name}.lock"
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):
            lock.parent.mkdir(parents=True, exist_ok=True)
            _wait_for_lock(held.enter_context(lock.open("ab")).fileno(), while_waiting)
        yield
    with contextlib.suppress(OSError):  # Windows removes no open file, so there the last to close it does
        lock.unlink()


def _wait_for_lock(file: int, while_waiting: Callable[[], None]) -> None:
    deadline = time.monotonic() + _LONGEST_WAIT
    while time.monotonic() < deadline:
        with contextlib.suppress(BlockingIOError, PermissionError):  # POSIX's and Windows's "it is held"
            return _lock(file)
        while_waiting()
        time.sleep(0.05)


def _lock(file: int) -> None:
    """It lasts until the file is closed."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
