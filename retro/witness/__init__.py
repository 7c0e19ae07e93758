"""Witnesses: games from the initial array that show a state to be reachable. See docs/witnesses.md."""

from retro.witness.finding import DEFAULT_BUDGET, find_game

__all__ = ["DEFAULT_BUDGET", "find_game"]
