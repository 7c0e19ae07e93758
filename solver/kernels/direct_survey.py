"""The survey of drafts, for the genre of `solver.kernels.direct`."""

from solver.kernels.direct import GENRE
from solver.kernels.survey import surveyor

entry = surveyor(GENRE)
