"""Which events a search finds. It is given a viewer's events, so it can match nothing else."""

from collections.abc import Callable

from tableside_protocol import messages as m
from tableside_protocol.messages import Event, History
from tableside_rules import Outcome

from ..words import outcome
from .namesakes import unaccented
from .state import Table


def matcher(query: History, table: Table) -> Callable[[Event], bool]:
    """Each word must be in the event's words, or name someone whom the event is about."""
    named = {word: _known_as(word, table) for word in unaccented(query.text or "").split()}

    def matches(event: Event) -> bool:
        if query.kinds and event.__struct_config__.tag not in query.kinds:
            return False
        if query.character and query.character not in _characters(event):
            return False
        if query.outcome and query.outcome not in _outcomes(event, query.character):
            return False
        if not named:
            return True
        text, about = unaccented(event.words), {_seat(event), *_characters(event)}
        return all(word in text or not ids.isdisjoint(about) for word, ids in named.items())

    return matches


def _known_as(word: str, table: Table) -> set[str]:
    """The seats and player characters that have this word in today's name, or in their player's."""
    seats = {seat.id for seat in table.seats.values() if word in unaccented(seat.name).split()}
    party = (each for each in table.characters.values() if not each.npc)
    return seats | {c.id for c in party if c.seat in seats or word in unaccented(c.name).split()}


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
