"""The kernel behind `movegen.board.Board`."""

from movegen.board_tasks import ARGUMENT, LIST_MATES, LIST_MOVES, PASS_TURN, PLAY_MOVE, ROOT, TEST_CHECK
from movegen.kernels.jit import Words, at, kernel, read_shared
from movegen.kernels.watch import NODES, STOP
from movegen.rules import FRAME_WORDS, MOVES, count_moves, in_check, list_mates, list_moves, pass_turn, play


@kernel
def _perft(memory: Words, frame: Words, depth: int) -> int:
    if depth <= 1:
        return count_moves(frame) if depth else 1
    after = at(frame, FRAME_WORDS)
    leaves = 0
    for index in range(list_moves(frame, at(frame, MOVES))):
        play(frame, frame[MOVES + index], after)
        if depth == 2:
            leaves += count_moves(after)
        elif not read_shared(memory, STOP):
            leaves += _perft(memory, after, depth - 1)
    if depth == 2:
        memory[NODES] += leaves
    return leaves


@kernel
def entry(task: int, memory: Words, shared: Words) -> int:
    frame = at(memory, ROOT)
    if task == LIST_MOVES:
        return list_moves(frame, at(frame, MOVES))
    if task == LIST_MATES:
        return list_mates(frame, False)
    if task == TEST_CHECK:
        return 1 if in_check(frame) else 0
    if task == PLAY_MOVE:
        play(frame, memory[ARGUMENT], at(frame, FRAME_WORDS))
        return 0
    if task == PASS_TURN:
        pass_turn(frame, at(frame, FRAME_WORDS))
        return 0
    return _perft(memory, frame, memory[ARGUMENT])
