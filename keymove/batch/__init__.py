"""Solving many problems side by side."""
