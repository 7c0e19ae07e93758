"""`movegen.board_kernel`, with one task more: an audit tells an illegal move from an impossible one by it."""

from movegen.board_kernel import entry as common_entry
from movegen.board_tasks import ROOT
from movegen.kernels.jit import Words, at, kernel
from movegen.mailbox.generate import list_candidates
from movegen.mailbox.layout import LIST_CANDIDATES, MOVES


@kernel
def entry(task: int, memory: Words, shared: Words) -> int:
    if task == LIST_CANDIDATES:
        return list_candidates(at(memory, ROOT), at(memory, ROOT + MOVES))
    return common_entry(task, memory, shared)
