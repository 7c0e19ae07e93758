"""The conventions that say which rights a problem is solved with: docs/conventions.md."""
