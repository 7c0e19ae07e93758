"""The memory of a forced-play kernel, as both it and Python see it."""

from movegen.kernels.watch import WATCH_WORDS

SHORTCUTS, SEEKS_STALEMATE, NODE_LIMIT = range(WATCH_WORDS, WATCH_WORDS + 3)
ROOT = 32
