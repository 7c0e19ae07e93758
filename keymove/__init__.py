"""Solve and check chess problems."""
