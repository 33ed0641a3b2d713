"""Noticing that a writer has overtaken a reader, without a query for each of the reader's.

Every answer carries a bookmark of the database's last commit. While that stays the same, so does
the graph.
"""

import time
from collections.abc import Callable

MOMENT = 0.1  # seconds: less than any load takes


class Watch:
    """Runs a ``guard``, which raises if the graph is no longer as it was found, after commits."""

    def __init__(self) -> None:
        self.guard: Callable[[], None] | None = None
        self._seen: frozenset[str] = frozenset()
        self._seen_at = 0.0
        self._confirmed: frozenset[str] | None = None

    def note(self, bookmarks: frozenset[str]) -> None:
        """Take the bookmarks of an answer."""
        self._seen, self._seen_at = bookmarks, time.monotonic()

    def confirm(self) -> None:
        """Refuse what was just read if a writer may have been at it."""
        if (guard := self.guard) and (seen := self._seen) != self._confirmed:
            guard()
            self._confirmed = seen

    @property
    def just_confirmed(self) -> bool:
        """Whether the guard was satisfied a moment ago, and still watches."""
        recent = time.monotonic() - self._seen_at < MOMENT
        return recent and self.guard is not None and self._seen == self._confirmed
