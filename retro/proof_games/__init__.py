"""Proof games: every game of a given length from the initial array to a diagram. See docs/proof-games.md."""
