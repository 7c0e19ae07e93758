"""The memory and the tasks of `movegen.board_kernel`, as both it and Python see them."""

from movegen.kernels.watch import WATCH_WORDS

ARGUMENT = WATCH_WORDS
ROOT = 8
LIST_MOVES, LIST_MATES, TEST_CHECK, PLAY_MOVE, PASS_TURN, COUNT_LEAVES = range(6)
MAX_PERFT_DEPTH = 30
