"""The key finder of `solver.kernels.selfmate`."""

from solver.kernels.finder.tasks import finder
from solver.kernels.selfmate import GENRE

entry = finder(GENRE)
