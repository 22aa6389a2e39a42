"""Foundry's actors, in the systems `ose`, `basicfantasyrpg`, `shadowdark` and `dnd5e`."""

import re
from typing import Any

from tableside_rules import ABILITIES, ability_modifier

from ..files import FileError
from .headings import SKILLS, field_of
from .member import quoted
from .objects import as_text, at, fields_of, listed, unboxed
from .roster import ASCENDING_FIELDS, Roster
from .values import weapon

_Item = tuple[str, str, Any]
"""Its type, its name and its system's data."""

_REFERENCE = re.compile(r"(?:Compendium|Item)\.\S+|(?=\w*(?:\d|[a-z][A-Z]))\w{16}")
_EXPLORATION = {"ld": "hear_noise", "sd": "secret_doors", "ft": "room_traps"}
_UNARMOURED = 9


def read_actor(place: str, actor: dict[str, Any], system: dict[str, Any], roster: Roster) -> None:
    kind, scores = (
        str(actor.get("type", "character")),
        system.get("scores") or system.get("abilities"),
    )
    if kind.strip().casefold() not in ("character", "player", "npc") or not scores:
        raise FileError(f"{place}: an actor of type {quoted(kind)} has no ability scores")
    items = [
        (
            str(item.get("type")).casefold(),
            str(item.get("name")),
            item.get("system", item.get("data")),
        )
        for item in listed(actor.get("items"))
        if isinstance(item, dict)
    ]
    traits = {
        key: system.get(key) for key in ("race", "ancestry", "class", "level") if key in system
    }
    fields = fields_of(place, traits) | fields_of(place, system.get("details"))
    for trait in ("race", "class"):
        if _REFERENCE.fullmatch(fields.get(trait, "")):
            del fields[trait]
    fields |= _from_items(items)
    if "class" not in fields and system.get("class"):
        roster.warn("A class or ancestry that Foundry keeps in a compendium is left out")
    fields |= fields_of(place, _with_bonuses(scores)) | fields_of(place, system.get("saves"))
    fields |= fields_of(place, {"name": actor.get("name")})
    if "scores" in system:
        fields = _old_school_essentials(place, system, items) | fields
    else:
        fields |= _armour_and_attack(system, roster)
    roster.add(place, fields, weapons=[_weapon(*item) for item in items if item[0] == "weapon"])


def _with_bonuses(scores: object) -> dict[str, Any]:
    """Shadowdark once kept a `base` and a `bonus` in place of a `value`."""
    summed = dict(scores) if isinstance(scores, dict) else {}
    for ability in ABILITIES.keys() & summed.keys():
        if isinstance(base := at(summed[ability], "base"), int) and "value" not in summed[ability]:
            summed[ability] = base + _whole(at(summed[ability], "bonus"))
    return summed


def _from_items(items: list[_Item]) -> dict[str, str]:
    fields = {}
    if classes := [(name, data) for kind, name, data in items if kind == "class"]:
        fields["class"] = "/".join(name for name, _ in classes)[:40]
        if level := sum(_whole(at(data, "levels")) for _, data in classes):
            fields["level"] = str(level)
    for kind, name, data in items:
        target = at(data, "rollTarget") or at(data, "targetNumber.value")
        if kind in ("race", "ancestry"):
            fields["race"] = name
        elif target and (skill := field_of(name)) in SKILLS:
            fields[skill] = str(target)
    return fields


def _old_school_essentials(
    place: str, system: dict[str, Any], items: list[_Item]
) -> dict[str, str]:
    given = {"thac0": at(system, "thac0.value"), "loyalty": at(system, "retainer.loyalty")}
    for key, field in _EXPLORATION.items():
        # A new sheet has 1 for each, which must not undo a dwarf's or a thief's better chance.
        if (chance := at(system, f"exploration.{key}")) != 1:
            given[field] = chance
    # Its later versions work the armour class out, and leave it out of an export.
    worn = [data for kind, _, data in items if kind == "armor" and at(data, "equipped")]
    if worn and 1 <= (dexterity := _whole(at(system, "scores.dex.value"))) <= 30:
        suits = [_whole(at(each, "ac.value")) for each in worn if at(each, "type") != "shield"]
        shields = [_whole(at(each, "ac.value")) for each in worn if at(each, "type") == "shield"]
        better = (
            max(shields, default=0) + ability_modifier(dexterity) + _whole(at(system, "ac.mod"))
        )
        given["armour_class"] = min(suits, default=_UNARMOURED) - better
    else:
        given["armour_class"] = at(system, "ac.value") or None
    return {field: as_text(place, field, value) for field, value in given.items()}


def _armour_and_attack(system: dict[str, Any], roster: Roster) -> dict[str, str]:
    """In these systems d20 plus the bonus must reach the armour class: the same as 20 less each."""
    armour = ("armorClass.value", "attributes.ac.value", "attributes.ac.flat")
    ascending = {
        "armour_class": next(filter(None, (_whole(at(system, path)) for path in armour)), 0),
        "thac0": _whole(at(system, "attackBonus.value")),
    }
    if roster.ascending:
        return {
            ASCENDING_FIELDS[field]: str(figure) for field, figure in ascending.items() if figure
        }
    if ascending["armour_class"]:
        roster.warn("Ascending armour classes are turned into descending ones")
    return {field: str(20 - figure) for field, figure in ascending.items() if figure}


def _weapon(kind: str, name: str, data: Any) -> dict[str, Any] | None:
    damage = unboxed(at(data, "damage"))
    if die := at(damage, "oneHanded") or at(damage, "twoHanded"):
        damage = f"{_whole(at(damage, 'numDice')) or 1}{die}"
    elif sides := at(damage, "base.denomination"):
        damage = f"{_whole(at(damage, 'base.number')) or 1}d{sides}"
    elif parts := listed(at(damage, "parts")):
        damage = re.sub(r"\s*\+\s*@\w+|\[\w+\]", "", str(next(iter(listed(parts[0])), "")))
    bonuses = ("bonus", "bonusAb.value", "bonuses.attackBonus", "attackBonus", "magicalBonus")
    bonus = next(filter(None, (_whole(at(data, path)) for path in bonuses)), 0)
    missile = (
        (at(data, "missile") is True and not at(data, "melee"))
        or unboxed(at(data, "type")) in ("ranged", "simpleR", "martialR")
        or at(data, "actionType") == "rwak"
        or re.search(r"bow\b|sling", name, re.IGNORECASE) is not None
    )
    return weapon(name, damage if isinstance(damage, str) else "", bonus, missile)


def _whole(value: object) -> int:
    """Foundry's forms store a number now as a number, now as text."""
    return int(str(value)) if re.fullmatch(r"[-+]?[0-9]{1,4}", str(value)) else 0
