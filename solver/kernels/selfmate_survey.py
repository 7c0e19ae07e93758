"""The survey of drafts, for the genre of `solver.kernels.selfmate`."""

from solver.kernels.selfmate import GENRE
from solver.kernels.survey import surveyor

entry = surveyor(GENRE)
