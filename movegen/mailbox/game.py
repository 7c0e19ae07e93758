"""The game that the generator is being compiled for. A module of `movegen.games` takes this one's place."""

from movegen.games import orthodox
from movegen.games.game import Game

GAME: Game = orthodox.GAME
