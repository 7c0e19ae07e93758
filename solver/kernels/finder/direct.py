"""The key finder of `solver.kernels.direct`."""

from solver.kernels.direct import GENRE
from solver.kernels.finder.tasks import finder

entry = finder(GENRE)
