"""Saving a roll with its audience."""

from collections.abc import Sequence

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.messages import Character
from tableside_rules import RuleError

from .. import facts
from ..records import REFEREE, Record, reader_of
from ..sheets import merged, typed_audience
from ..state import Table
from .base import Context, Decision, decides, folds, require_room
from .dice import read_saved_roll, visibility_of

_WITH_A_SEAT = 100


@decides
def save_roll(command: m.SaveRoll, context: Context) -> Decision:
    character = _character(command.character, context)
    try:
        expression = read_saved_roll(command.text, character, context)
    except RuleError as error:
        raise RefusedError("invalid", f"text: {error}", field="text") from None
    visibility = visibility_of(expression, command.visibility)
    if character and visibility == "public":
        rolls = merged(character.rolls, [m.SavedRoll(command.name, command.text)], [])
        require_room(len(rolls), m.MAX_SAVED_ROLLS, "saved rolls on a sheet")
        changed = _with_rolls(rolls, character, context)
        return Decision([changed, *_off_seat(command.name, character, context)])

    saved = m.SeatRoll(command.character, command.name, command.text, visibility)
    off_sheet = _off_sheet(command.name, character, context)
    return Decision([*off_sheet, *keep_with_seat([saved], context)])


def split_private(sheet: Character, context: Context) -> tuple[Character, list[m.SeatRoll]]:
    """A sheet is public, so the rolls that name a private audience are taken off it."""
    dialect = context.table.settings.dialect
    rolls = [(each, typed_audience(each.text, dialect)) for each in sheet.rolls]
    private = [
        m.SeatRoll(sheet.id, each.name, each.text, to) for each, to in rolls if to != "public"
    ]
    return replace(sheet, rolls=tuple(each for each, to in rolls if to == "public")), private


def keep_with_seat(rolls: Sequence[m.SeatRoll], context: Context) -> list[facts.AnyFact]:
    if not rolls:
        return []
    # What was saved for characters that have since left this seat can no longer be used.
    gone = [each for each in _kept(context) if not _is_usable(each, context)]
    names = {(each.character, each.name) for each in (*_kept(context), *rolls)}
    require_room(len(names) - len(gone), _WITH_A_SEAT, "private saved rolls")
    return [
        *(facts.RollSaved(context.reader, each.character, each.name, None) for each in gone),
        *(facts.RollSaved(context.reader, each.character, each.name, each) for each in rolls),
    ]


@decides
def forget_roll(command: m.ForgetRoll, context: Context) -> Decision:
    name, character = command.name, _character(command.character, context)
    changes = [*_off_sheet(name, character, context), *_off_seat(name, character, context)]
    if not changes:
        raise RefusedError("not_found", f"there is no saved roll “{command.name}”")
    return Decision(changes)


def _character(id: str | None, context: Context) -> Character | None:
    character = context.own_character(id) if id else None
    if character and character.retired and not context.referee:
        raise RefusedError("forbidden", f"{character.name} is retired")
    return character


def _with_rolls(
    rolls: tuple[m.SavedRoll, ...], character: Character, context: Context
) -> facts.CharacterChanged:
    sheet, name = replace(character, rolls=rolls), context.sheet_names()[character.id]
    return facts.CharacterChanged(sheet, character, context.name_for(None), name=name)


def _off_sheet(name: str, character: Character | None, context: Context) -> list[facts.AnyFact]:
    if not (character and any(roll.name == name for roll in character.rolls)):
        return []
    return [_with_rolls(merged(character.rolls, [], [name]), character, context)]


def _off_seat(name: str, character: Character | None, context: Context) -> list[facts.AnyFact]:
    id = character.id if character else None
    kept = any(_is(each, id, name) for each in _kept(context))
    return [facts.RollSaved(context.reader, id, name, None)] if kept else []


def _kept(context: Context) -> list[m.SeatRoll]:
    return context.table.seat_rolls.get(context.reader, [])


def _is(roll: m.SeatRoll, character: str | None, name: str) -> bool:
    return (roll.character, roll.name) == (character, name)


def _is_usable(roll: m.SeatRoll, context: Context) -> bool:
    if roll.character is None:
        return True
    sheet = context.table.characters.get(roll.character)
    return sheet is not None and (context.referee or sheet.seat == context.seat.id)


def keep_moved_rolls(sheet: Character, moved: Sequence[m.SeatRoll], table: Table) -> None:
    """Format 1 had these on the sheet, where its player and the referees could both use them."""
    player = reader_of(table.seats[sheet.seat or REFEREE])
    for keeper in sorted({*table.seat_rolls, player, REFEREE}):
        kept = [each for each in table.seat_rolls.pop(keeper, []) if each.character != sheet.id]
        if keeper in (player, REFEREE):
            kept += [each for each in moved if keeper == player or each.visibility != "self"]
        if kept:
            table.seat_rolls[keeper] = kept


@folds
def _roll_saved(fact: facts.RollSaved, table: Table, record: Record) -> None:
    kept = table.seat_rolls.get(fact.keeper, [])
    others = [each for each in kept if not _is(each, fact.character, fact.name)]
    table.seat_rolls[fact.keeper] = [*others, fact.saved] if fact.saved else others
