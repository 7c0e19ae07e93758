"""The consoles that views print to."""

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # rich would exit with status 1, which here means "unsound".
        self.quiet = True
        raise BrokenPipeError


def output_console() -> Console:
    """Standard output. Strings are never read as markup: style them with `rich.text.Text`."""
    return _Console(markup=False, emoji=False, highlight=False)


def error_console() -> Console:
    return _Console(stderr=True, markup=False, emoji=False, highlight=False)
