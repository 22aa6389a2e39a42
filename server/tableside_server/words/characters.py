"""Characters."""

from tableside_protocol import messages as m
from tableside_protocol.messages import Character
from tableside_rules import ABILITIES

from .base import describes


def _scores(sheet: Character) -> str:
    return ", ".join(f"{ability.upper()} {score}" for ability, score in sheet.scores.items())


@describes
def _character_added(event: m.CharacterAdded) -> str:
    sheet = event.sheet
    race = "" if sheet.race == sheet.class_ else sheet.race
    traits = " ".join(filter(None, [race, sheet.class_, "NPC" if sheet.npc else ""]))
    name = event.known_as or sheet.name
    who = f"{name} ({traits})" if traits else name
    if event.player:
        who += f", played by {event.player}"
    added = f"{event.by} {'rolled up' if event.dice else 'added'} {who}"
    return f"{added}: {_scores(sheet)}." if sheet.scores else f"{added}."


def changes_in_words(old: Character, new: Character, player: str | None = None) -> list[str]:
    fields: list[tuple[str, object, object]] = [
        ("name", old.name, new.name),
        ("race", old.race or None, new.race or None),
        ("class", old.class_ or None, new.class_ or None),
        ("level", old.level, new.level),
        *((name, old.scores.get(key), new.scores.get(key)) for key, name in ABILITIES.items()),
        ("armour class", old.armour_class, new.armour_class),
    ]
    changes = [
        f"{name} from {_or_none(was)} to {_or_none(now)}" for name, was, now in fields if was != now
    ]
    for id in sorted(old.numbers.keys() | new.numbers.keys()):
        if (now := new.numbers.get(id)) != old.numbers.get(id):
            name = "THAC0" if id == "thac0" else id.replace("_", " ")
            changes.append(f"{name} back to the usual" if now is None else f"{name} to {now}")
    if old.weapons != new.weapons:
        changes.append("weapons")
    if old.rolls != new.rolls:
        changes.append("saved rolls")
    if old.seat != new.seat:
        changes.append(f"now played by {player or ('a player' if new.seat else 'the referee')}")
    if old.retired != new.retired:
        changes.append("retired" if new.retired else "back in play")
    return changes


def _or_none(value: object) -> object:
    return "none" if value is None else value


@describes
def _character_changed(event: m.CharacterChanged) -> str:
    changes = ", ".join(changes_in_words(event.before, event.sheet, event.player))
    changed = f"{event.by} changed {event.known_as}"
    return f"{changed}: {changes}." if changes else f"{changed}."


@describes
def _character_removed(event: m.CharacterRemoved) -> str:
    return f"{event.by} removed {event.name}."
