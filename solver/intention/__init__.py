"""Measure a result against what the author intended: docs/intention.md."""
