"""The rules of chess: positions, moves and their notation, and the machinery that compiles kernels."""
