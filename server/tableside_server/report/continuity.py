"""Whether an export has every event, in order. Its cursors count the events that its reader saw."""

import re
from typing import Any

from attrs import define, field

from .openings import BrokenProofError, require

_CURSOR = re.compile(r"([0-9]{1,15})\.([0-9]{1,15})\.[0-9a-f]{1,15}")


@define
class Continuity:
    """Give `observe` an export's events, oldest first."""

    whole: bool = field(init=False, default=False)
    """Whether the file starts at the table's first event."""
    evening: str | None = field(init=False, default=None)
    """The name of the evening whose start is the file's first event."""
    declared_gaps: int = field(init=False, default=0)
    """Places where an evening's export says that it skips other evenings' events."""
    _last: tuple[int, int] | None = field(init=False, default=None)
    _last_cursor: str = field(init=False, default="")

    def observe(self, event: dict[str, Any]) -> None:
        """Raises `BrokenProofError` at a gap, after which the next event can be observed."""
        cursor = _CURSOR.fullmatch(str(event.get("cursor")))
        if cursor is None:
            raise BrokenProofError("the event has no cursor")
        public, private = place = int(cursor[1]), int(cursor[2])
        last, last_cursor = self._last, self._last_cursor
        if last is None or place > last:
            self._last, self._last_cursor = place, cursor[0]
        if last is None:
            self._start(event, place)
            return
        require(place > last, "the event comes twice, or out of order")
        if "follows" in event and self.evening is not None:
            require(event["follows"] == last_cursor, "the event before this line is missing")
            self.declared_gaps += 1
            return
        # A private event has the public count of the event before it, and counts from 1.
        missing = public - last[0] - 1 + private if public > last[0] else private - last[1] - 1
        plural = "1 event is" if missing == 1 else f"{missing:,} events are"
        require(missing == 0, f"{plural} missing before this line")

    def _start(self, event: dict[str, Any], place: tuple[int, int]) -> None:
        self.whole = place == (1, 0)
        if event["kind"] == "evening_started" and isinstance(event.get("evening"), dict):
            self.evening = str(event["evening"].get("name"))
