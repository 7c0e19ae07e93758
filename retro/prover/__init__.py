"""Prove that no game reaches a position, by taking back moves and deducing, and write the proof out."""
