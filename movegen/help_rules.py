"""The part of the rules interface that help play adds: lower bounds on the moves that an aim needs.

It stands apart from `movegen.rules` so that the other kernels need not build its tables.
"""

from movegen.bitboard.bounds.mate import GRAVES, keep_helping_moves, mate_within_reach

__all__ = ["GRAVES", "keep_helping_moves", "mate_within_reach"]
