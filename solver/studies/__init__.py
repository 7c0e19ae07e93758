"""Studies: who wins, and whether White's moves are the only ones."""
