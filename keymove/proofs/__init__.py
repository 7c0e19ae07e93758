"""Proof files: written from a search, and checked without one."""
