"""Replay played games and explain their illegal moves."""
