"""Which events a search finds. It is given a viewer's events, so it can match nothing else."""

import re
import unicodedata
from collections.abc import Callable

from tableside_protocol import messages as m
from tableside_protocol.messages import Event, History
from tableside_rules import Outcome

from ..words import outcome
from .state import Table

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters and signs that do not decompose into the plain ones that people type for them.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-"}
)


def matcher(query: History, table: Table) -> Callable[[Event], bool]:
    """Each word must be in the event's words, or name someone whom the event is about."""
    named = {word: _known_as(word, table) for word in plain(query.text or "").split()}

    def matches(event: Event) -> bool:
        if query.kinds and event.__struct_config__.tag not in query.kinds:
            return False
        if query.character and query.character not in _characters(event):
            return False
        if query.outcome and query.outcome not in _outcomes(event, query.character):
            return False
        if not named:
            return True
        text, about = plain(event.words), {_seat(event), *_characters(event)}
        return all(word in text or not ids.isdisjoint(about) for word, ids in named.items())

    return matches


def plain(text: str) -> str:
    """In lower case, and without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)


def _known_as(word: str, table: Table) -> set[str]:
    """The seats and player characters that have this word in today's name, or in their player's."""
    seats = {seat.id for seat in table.seats.values() if word in plain(seat.name).split()}
    party = (each for each in table.characters.values() if not each.npc)
    return seats | {c.id for c in party if c.seat in seats or word in plain(c.name).split()}


def _seat(event: Event) -> str | None:
    if isinstance(event, m.Proposed | m.Answered):
        return event.proposal.seat
    seat = getattr(event, "seat", None)
    return seat.id if isinstance(seat, m.Seat) else seat


def _characters(event: Event) -> tuple[str | None, ...]:
    if isinstance(event, m.Proposed | m.Answered):
        return (event.proposal.character,)
    return getattr(event, "characters", None) or (getattr(event, "character", None),)


def _outcomes(event: Event, character: str | None) -> list[Outcome]:
    match event:
        case m.HiddenRolled() | m.Overruled():
            return [outcome(event.success)]
        case m.Concluded() if event.success is not None and character is None:
            return [outcome(event.success)]
        case m.Voided():
            return ["void"]
        case m.Revealed():
            rolls = [roll for roll in event.rolls if character in (None, roll.character)]
            return [roll.ruling or outcome(roll.success) for roll in rolls]
        case m.DiceRolled() if event.throw.success is not None:
            return [outcome(event.throw.success)]
        case m.Said():
            return [outcome(each.success) for each in event.throws if each.success is not None]
    return []
