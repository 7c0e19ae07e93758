"""Popeye's input language, parts of which Olive's files borrow."""
