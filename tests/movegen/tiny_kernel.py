"""A kernel that compiles quickly, for the tests of building and loading."""

from movegen.kernels.jit import kernel


@kernel
def entry(task, memory, shared):
    return memory[task] + 42
