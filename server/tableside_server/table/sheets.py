"""Changing a sheet so that what is not mentioned is kept."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from tableside_protocol import messages as m
from tableside_protocol.fields import Visibility
from tableside_protocol.messages import Character, Sheet
from tableside_rules import RuleError, race_of
from tableside_rules.notation.chat import unwrap
from tableside_rules.notation.tree import Dialect

from .namesakes import plain_name
from .state import Table

Named = TypeVar("Named", bound=m.SavedRoll | m.Weapon)


def merged(
    items: Iterable[Named], saved: Iterable[Named], dropped: Collection[str] = ()
) -> tuple[Named, ...]:
    """A saved item takes the place of its namesake, or else goes last."""
    new = {each.name: each for each in saved}
    kept = [new.pop(each.name, each) for each in items if each.name not in dropped]
    return (*kept, *new.values())


def _with_imported(items: Sequence[Named], imported: Sequence[Named]) -> tuple[Named, ...]:
    """A file's "axe" is the sheet's "Axe", unless the file or the sheet has both."""
    given, kept = {each.name for each in imported}, {each.name for each in items}
    spelt = {plain_name(each.name): each.name for each in items if each.name not in given}
    respelt = (
        each
        if each.name in kept
        else replace(each, name=spelt.pop(plain_name(each.name), each.name))
        for each in imported
    )
    return merged(items, respelt)


def typed_audience(text: str, dialect: Dialect) -> Visibility:
    """The audience that a saved roll's dice name, as `/gmr 1d6` does, whether or not they parse."""
    for line in text.splitlines() if "/" in text else ():
        with suppress(RuleError):
            if (named := unwrap(line, dialect).visibility) and named != "public":
                return named
    return "public"


def namesakes_of(sheets: Sequence[Sheet], npc: bool, table: Table) -> list[Character | None]:
    """For each sheet, the character in play of its name. The second Guard gets the second Guard."""
    by_name: dict[str, deque[Character]] = defaultdict(deque)
    for each in table.characters.values():
        if each.npc == npc and not each.retired:
            by_name[plain_name(each.name)].append(each)
    return [alike.popleft() if (alike := by_name[plain_name(s.name)]) else None for s in sheets]


def updated(before: Character, sheet: Sheet) -> Character:
    """A character with what an imported sheet gives."""
    given: dict[str, Any] = {
        field: value
        for field in ("level", "armour_class")
        if (value := getattr(sheet, field)) is not UNSET
    }
    class_ = sheet.class_ or before.class_
    after = replace(
        before,
        **given,
        race=race_of(sheet.race or before.race, class_),
        class_=class_,
        scores=before.scores | sheet.scores.given(),
        weapons=_with_imported(before.weapons, sheet.weapons or ()),
        rolls=_with_imported(before.rolls, sheet.rolls or ()),
    )
    numbers = dict(before.numbers)
    for id, number in (sheet.numbers or {}).items():
        # Left to the class's table, it will follow the character's level.
        if number == after.class_numbers.get(id) != numbers.get(id):
            numbers.pop(id, None)
        else:
            numbers[id] = number
    return replace(after, numbers=numbers)
