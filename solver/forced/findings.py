"""What is known of a problem's keys at any moment of the search."""

from dataclasses import dataclass, field

from movegen.move import Move


@dataclass
class Findings:
    """What has been proved so far. It stays true when the search is stopped."""

    keys: dict[Move, int] = field(default_factory=dict)  # each with the least number of moves it needs
    exhausted: int = 0  # every first move has been tested up to this length

    @property
    def shortest(self) -> int | None:
        """Lengths are tested in order, so even an unfinished search has the shortest if it has a key."""
        return min(self.keys.values(), default=None)
