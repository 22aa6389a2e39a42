"""An evening in sum, and which of its secrets are left, as referees see it."""

import attrs

from tableside_protocol.messages import Counts, Figures

from . import facts
from .figures import count
from .records import REFEREE, Record
from .views import bare_view


def secrets_added(fact: facts.Fact) -> int:
    """1 for a roll that goes behind the screen, -1 for one that comes out, and otherwise 0."""
    match fact:
        case facts.Rolled():
            return 0  # First, since it is by far the commonest.
        case facts.Called():
            return fact.secrecy != "open"
        case facts.Thrown():
            # "Reveal all" must not publish what a player told the referee in confidence.
            referees_own = fact.visibility != "public" and fact.roller == REFEREE
            return referees_own or fact.visibility == "blind"
        case facts.Revealed():
            return -1
        case facts.ThrowRevealed():
            return -secrets_added(fact.thrown)
    return 0


@attrs.define
class Recap:
    counts: Counts = attrs.Factory(lambda: Counts(checks=0, free_rolls=0, turns=0, revealed=0))
    figures: Figures = attrs.Factory(Figures)
    secrets: dict[str, int] = attrs.Factory(dict)
    """The id of each unrevealed call or free roll, with its seq."""
    _unrolled: set[str] = attrs.Factory(set)
    """A call counts as a check with its first roll."""

    def add(self, record: Record) -> None:
        fact = record.fact
        count(self.figures, record, bare_view(record, REFEREE), REFEREE)
        change = secrets_added(fact)
        if fact.subject and change > 0:
            self.secrets[fact.subject] = record.seq
        elif fact.subject and change < 0:
            self.counts["revealed"] += self.secrets.pop(fact.subject, None) is not None
        match fact:
            case facts.Called():
                self._unrolled.add(fact.call)
            case facts.Rolled() if fact.call in self._unrolled:
                self._unrolled.remove(fact.call)
                self.counts["checks"] += 1
            case facts.Thrown():
                self.counts["free_rolls"] += 1
            case facts.Said():
                self.counts["free_rolls"] += sum(bool(each.terms) for each in fact.throws)
            case facts.ThrowRevealed(thrown=thrown) if not change:
                # A player's private dice, which were never behind the screen.
                self.counts["revealed"] += 1
                # Referees first learn of a self-only roll when it is revealed.
                self.counts["free_rolls"] += thrown.visibility == "self"
            case facts.ClockSet(change="turn" | "rest"):
                self.counts["turns"] += 1
            case facts.ClockSet(undid="turn" | "rest") if self.counts["turns"]:
                self.counts["turns"] -= 1
