"""Making and changing characters."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.messages import Character, Sheet
from tableside_rules import ABILITIES, Ability, race_of

from .. import facts
from ..namesakes import characters_told_apart
from ..records import Record
from ..sheets import merged, namesakes_of, updated
from ..state import Table
from .base import Context, Decision, decides, folds, found, require_distinct, require_room
from .calls import stop_waiting
from .saved_rolls import keep_moved_rolls, keep_with_seat, split_private
from .sheet_dice import SheetDice

_RETIRED_KEPT = 100


@decides
def add_character(command: m.AddCharacter, context: Context) -> Decision:
    _admit(1, command.npc, context)
    sheet = _new_sheet(command, command.scores.given(), command.npc, context)
    SheetDice(context).require_weapons("weapons", sheet)
    return Decision([_added(sheet, None, context)], {"character": sheet.id})


@decides
def roll_character(command: m.RollCharacter, context: Context) -> Decision:
    _admit(1, command.npc, context)
    dice = {ability: tuple(context.environment.dice(6) for _ in range(3)) for ability in ABILITIES}
    scores = {ability: sum(faces) for ability, faces in dice.items()}
    sheet = _new_sheet(command, scores, command.npc, context)
    SheetDice(context).require_weapons("weapons", sheet)
    return Decision([_added(sheet, dice, context)], {"character": sheet.id})


@decides
def add_characters(command: m.AddCharacters, context: Context) -> Decision:
    given, by = command.characters, context.name_for(None)
    known = (
        namesakes_of(given, command.npc, context.table) if command.update else [None] * len(given)
    )
    _admit(known.count(None), command.npc, context)
    sheets, private, dice = [], [], SheetDice(context)
    for place, (each, before) in enumerate(zip(given, known, strict=True)):
        if before:
            sheet = updated(before, each)
        else:
            sheet = _new_sheet(each, each.scores.given(), command.npc, context)
            if command.update:
                sheet = updated(replace(sheet, numbers={}), each)
            sheet = replace(sheet, rolls=each.rolls or ())
        _require_room_on(sheet)
        dice.require_weapons(f"characters[{place}].weapons", sheet, before)
        dice.require_rolls(each.rolls or (), f"characters[{place}].rolls", sheet, before)
        sheet, taken_off = split_private(sheet, context)
        sheets.append(sheet)
        private += taken_off
    names = _names_with(sheets, command.npc, context)
    told = [
        facts.CharacterChanged(sheet, before, by, name=names[sheet.id])
        if before
        else facts.CharacterAdded(sheet, by, None, names[sheet.id])
        for sheet, before in zip(sheets, known, strict=True)
        if sheet != before
    ]
    ids = [sheet.id for sheet in sheets]
    return Decision([*told, *keep_with_seat(private, context)], {"characters": ids})


def _added(
    sheet: Character, dice: dict[Ability, tuple[int, ...]] | None, context: Context
) -> facts.CharacterAdded:
    name = _names_with([sheet], sheet.npc, context)[sheet.id]
    return facts.CharacterAdded(sheet, context.name_for(None), dice, name)


def _names_with(sheets: Sequence[Character], npc: bool, context: Context) -> dict[str, str]:
    """The names of the NPCs, or else of the party, once these sheets are among them."""
    peers = [each for each in context.table.characters.values() if each.npc == npc]
    return characters_told_apart({each.id: each for each in (*peers, *sheets)}.values())


@decides
def edit_character(command: m.EditCharacter, context: Context) -> Decision:
    before = context.own_character(command.character)
    changes: dict[str, Any] = {
        field: value
        for field in ("name", "race", "class_", "rolls", "retired", "level", "weapons")
        if (value := getattr(command, field)) is not None
    }
    if command.scores is not None:
        changes["scores"] = before.scores | command.scores.given()
    if command.numbers is not None:
        numbers = {**before.numbers, **command.numbers}
        changes["numbers"] = {id: number for id, number in numbers.items() if number is not None}
    if command.armour_class is not UNSET:
        changes["armour_class"] = command.armour_class
    if command.save_rolls or command.drop_rolls:
        require_distinct([each.name for each in command.save_rolls], "save_rolls")
        rolls = changes.get("rolls", before.rolls)
        changes["rolls"] = merged(rolls, command.save_rolls, command.drop_rolls)
    if command.save_weapons or command.drop_weapons:
        require_distinct([each.name for each in command.save_weapons], "save_weapons")
        weapons = changes.get("weapons", before.weapons)
        changes["weapons"] = merged(weapons, command.save_weapons, command.drop_weapons)
    if command.seat is not UNSET:
        changes["seat"] = command.seat
    if not context.referee:
        if changes.keys() & {"seat", "retired"}:
            raise RefusedError("forbidden", "only a referee can hand over or retire a character")
        if before.retired:
            raise RefusedError("forbidden", f"{before.name} is retired")
        if changes.keys() - {"rolls"}:
            _require_unlocked(context)
    if before.retired and command.retired is False:
        _admit(1, before.npc, context)
    if changes.get("seat") is not None:
        found(context.table.seats.get(changes["seat"]), "seat")
        changes["npc"] = False
    sheet, private = split_private(replace(before, **changes), context)
    sheet = replace(sheet, race=race_of(sheet.race, sheet.class_))
    _require_room_on(sheet)
    dice = SheetDice(context)
    dice.require_weapons("weapons", sheet, before)
    dice.require_rolls(command.rolls or (), "rolls", sheet, before)
    dice.require_rolls(command.save_rolls, "save_rolls", sheet, before)
    kept = keep_with_seat(private, context)
    if kept and sheet == before:
        return Decision(kept)
    handed_to = context.table.seats.get(sheet.seat or "") if sheet.seat != before.seat else None
    player = context.numbered(handed_to).name if handed_to else None
    name = context.sheet_names()[sheet.id]
    joins_as = _names_with([sheet], False, context)[sheet.id] if before.npc != sheet.npc else None
    changed = facts.CharacterChanged(sheet, before, context.name_for(None), player, name, joins_as)
    return Decision([changed, *kept, *(_excuse(sheet, context) if sheet.retired else ())])


@decides
def remove_character(command: m.RemoveCharacter, context: Context) -> Decision:
    sheet = context.own_character(command.character)
    excused = _excuse(sheet, context)
    if not context.referee:
        _require_unlocked(context)
        if excused or sheet.retired:
            why = "has a roll to make" if excused else "is retired"
            raise RefusedError("forbidden", f"{sheet.name} {why}, so ask the referee")
    name = context.sheet_names()[sheet.id]
    return Decision([*excused, facts.CharacterRemoved(sheet, context.name_for(None), name)])


def _excuse(sheet: Character, context: Context) -> list[facts.AnyFact]:
    waiting = [call for call in context.table.calls.values() if sheet.id in call.waiting]
    return [fact for call in waiting for fact in stop_waiting(call, context, sheet.id)]


def _require_room_on(sheet: Character) -> None:
    require_room(len(sheet.numbers), m.MAX_NUMBERS, f"typed numbers on {sheet.name}'s sheet")
    require_room(len(sheet.weapons), m.MAX_WEAPONS, f"weapons on {sheet.name}'s sheet")
    require_room(len(sheet.rolls), m.MAX_SAVED_ROLLS, f"saved rolls on {sheet.name}'s sheet")


def _admit(newcomers: int, npc: bool, context: Context) -> None:
    if not context.referee:
        if npc:
            raise RefusedError("forbidden", "only a referee can make an NPC")
        _require_unlocked(context)
    # A refusal that counted NPCs would tell a player how many there are.
    living = [each for each in context.table.characters.values() if not each.retired]
    known = sum(context.referee or not each.npc for each in living)
    require_room(
        known + newcomers, context.environment.limits.characters, "characters in play at a table"
    )


def _require_unlocked(context: Context) -> None:
    if context.table.settings.sheets_locked:
        raise RefusedError("forbidden", "the referee has locked the character sheets")


def _new_sheet(
    given: Sheet | m.AddCharacter | m.RollCharacter,
    scores: dict[Ability, int],
    npc: bool,
    context: Context,
) -> Character:
    return Character(
        id=context.environment.new_id(),
        name=given.name,
        race=race_of(given.race or "", given.class_ or ""),
        class_=given.class_ or "",
        scores=scores,
        seat=None if context.referee else context.seat.id,
        npc=npc,
        level=1 if given.level is UNSET else given.level,
        numbers=given.numbers or {},
        armour_class=None if given.armour_class is UNSET else given.armour_class,
        weapons=given.weapons or (),
    )


@folds
def _character_added(fact: facts.CharacterAdded, table: Table, record: Record) -> None:
    table.characters[fact.sheet.id] = fact.sheet


@folds
def _character_changed(fact: facts.CharacterChanged, table: Table, record: Record) -> None:
    if fact.before.npc != fact.sheet.npc:
        # To players it is new: its old place in the party would tell when it was made.
        del table.characters[fact.sheet.id]
    table.characters[fact.sheet.id] = fact.sheet
    if fact.moved_rolls is not None:
        keep_moved_rolls(fact.sheet, fact.moved_rolls, table)
    if fact.sheet.retired:
        _drop_proposals(table, fact.sheet)
    _forget_long_retired(table, fact.sheet)


@folds
def _character_removed(fact: facts.CharacterRemoved, table: Table, record: Record) -> None:
    del table.characters[fact.sheet.id]
    _drop_proposals(table, fact.sheet)


def _drop_proposals(table: Table, sheet: Character) -> None:
    table.proposals = {id: p for id, p in table.proposals.items() if p.character != sheet.id}


def _forget_long_retired(table: Table, changed: Character) -> None:
    """They stay in the log. NPCs are counted apart, so that players cannot tell of them."""
    others = [each for each in table.characters.values() if each is not changed]
    retired = [each.id for each in others if each.retired and each.npc == changed.npc]
    if changed.retired and len(retired) >= _RETIRED_KEPT:
        del table.characters[retired[0]]
