"""The results that Discord has yet to get, and how they are packed into messages."""

from collections import deque

from attrs import define, field, frozen

from tableside_protocol import messages as m

from ..report import markdown
from ..words import outcome
from ..words.calls import revealed_roll, revealed_terms

MAX_MESSAGE = 2000
MAX_LINES = 200
# Escaping, or counting in UTF-16 as Discord may, at most doubles a line: it then still fits.
_MAX_LINE = 900
_MARKS = {"success": "✅", "failure": "❌", "void": "🚫", None: "🎲"}


@frozen
class _Line:
    text: str
    completes: int
    """Once this line is posted, so is the log up to this seq."""


@define(eq=False)
class Backlog:
    """The log after `posted`, as far as it has been `read`."""

    posted: int
    read: int = field(init=False)
    _lines: deque[_Line] = field(init=False, factory=deque)
    _skipped: int = field(init=False, default=0)

    def __attrs_post_init__(self) -> None:
        self.read = self.posted

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, seq: int, event: m.Event) -> None:
        texts = _lines_for(event)
        for number, text in enumerate(texts, 1):
            self._lines.append(_Line(text, seq if number == len(texts) else seq - 1))
        self.read = seq
        if not self._lines:
            self.posted = seq

    def skip_oldest(self) -> None:
        """Keep only the newest `MAX_LINES`. The next message says how many were skipped."""
        while len(self._lines) > MAX_LINES:
            self._lines.popleft()
            self._skipped += 1

    def message(self) -> tuple[str, int]:
        """The next message, and the number of lines in it, for `sent`."""
        notice = f"⏩ Earlier results skipped: {self._skipped}. The table's log has them all."
        texts = [notice] if self._skipped else []
        count = 0
        for line in self._lines:
            if len("\n".join([*texts, line.text]).encode("utf-16-le")) > 2 * MAX_MESSAGE:
                break
            texts.append(line.text)
            count += 1
        return "\n".join(texts), count

    def sent(self, count: int) -> None:
        self._skipped = 0
        for _ in range(count):
            self.posted = self._lines.popleft().completes
        if not self._lines:
            self.posted = self.read


def _lines_for(event: m.Event) -> list[str]:
    match event:
        case m.Revealed():
            rolls = [
                _line(_MARKS[roll.ruling or outcome(roll.success)], revealed_roll(roll))
                for roll in event.rolls
            ]
            return [_line("🔓", revealed_terms(event)), *rolls]
        case m.HiddenRolled() | m.Overruled():
            mark = _MARKS[outcome(event.success)]
        case m.Voided():
            mark = _MARKS["void"]
        case m.BlindRolled() | m.BlindOverruled() | m.DiceRolled() | m.Said(throws=[_, *_]):
            mark = _MARKS[None]
        case m.Unvoided() | m.BlindUnvoided():
            mark = _MARKS[None]
        case m.WithheldConcluded():  # Any verdict: the full view extends this one.
            mark = "⚖️"
        case m.RoundBegan() | m.FoesChanged(change="added" | "ended"):
            mark = "⚔️"
        case m.EveningStarted() | m.EveningEnded():
            mark = "📜"
        case _:
            return []
    return [_line(mark, event.words)]


def _line(mark: str, text: str) -> str:
    if len(text) > _MAX_LINE:
        # The end of a long roll is its result.
        text = f"{text[: _MAX_LINE - 201]}…{text[-200:]}"
    return f"{mark} {markdown.escape(text)}"
