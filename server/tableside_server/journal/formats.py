"""The storage format: how facts and commands that an earlier release stored are read today.

Every row names the format that wrote it, and is upgraded as it is read; no row is rewritten. Any
change to a stored type raises the format, a new field too: an older node would drop that field when
it next wrote the value, so it must refuse the table instead.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct, convert, msgpack, structs

from ..store import Row, StoreError
from ..table.facts import AnyFact
from ..table.sheets import typed_audience

Upgrade: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]

_STARTER_SKILLS = {"listen": "hear_noise", "secret-doors": "secret_doors", "traps": "room_traps"}


def _name_starter_skills(fact: dict[str, Any]) -> dict[str, Any]:
    """So that the Listen that a table started with gives a thief their better chance."""
    if fact["fact"] == "prepared_set" and fact["item"] in _STARTER_SKILLS:
        check = (fact["prepared"] or {}).get("check", {})
        if check.get("chance") == 1:
            check["skill"] = _STARTER_SKILLS[fact["item"]]
    return fact


def _move_private_rolls(fact: dict[str, Any]) -> dict[str, Any]:
    """Take rolls such as `/gmr 1d6` off the sheets, which everyone can read."""
    if fact["fact"] == "character_changed":
        _take_private_rolls(fact["before"])
        fact["moved_rolls"] = _take_private_rolls(fact["sheet"])
    return fact


def _take_private_rolls(sheet: dict[str, Any]) -> list[dict[str, Any]]:
    # Of the two meanings of /sr, Foundry's is the one that tells no one else.
    rolls = [(each, typed_audience(each["text"], "foundry")) for each in sheet.get("rolls", ())]
    sheet["rolls"] = [each for each, to in rolls if to == "public"]
    return [
        each | {"character": sheet["id"], "visibility": to} for each, to in rolls if to != "public"
    ]


def _from_format_1(fact: dict[str, Any]) -> dict[str, Any]:
    return _move_private_rolls(_name_starter_skills(fact))


UPGRADES: Sequence[Upgrade | None] = (_from_format_1,)
"""Step 0 turns a fact of format 1 into format 2, and so on. None: the new defaults are enough."""

FORMAT = len(UPGRADES) + 1

_NESTED_FIELDS: Sequence[dict[str, str]] = (
    {
        "Adjustment": "steps race class modifiers",
        "Band": "up_to label",
        "D20Check": "modifiers ability",
        "D6Check": "modifiers ability chance race class topics races",
        "DoorCheck": "modifiers",
        "GivenModifier": "name value",
        "LightSource": "name turns",
        "PoolCheck": "modifiers ability difficulty explode",
        "Rung": "name dice fits",
        "SavedCheck": "label secrecy check note",
        "SavedRoll": "name text",
        "SavedTable": "label dice modifier bands visibility sides score every_turns",
        "Sheet": "name race class scores",
        "Target5Check": "modifiers ability chance race class topics races",
    },
)
"""For each earlier format, the fields of the types inside a command that encode their defaults."""

_decode_fact: Callable[[bytes], AnyFact] = msgpack.Decoder(AnyFact).decode


def read_fact(row: Row) -> AnyFact:
    if row.format == FORMAT:
        return _decode_fact(row.body)
    if row.format > FORMAT:
        raise StoreError(f"table {row.table} was written by a newer Tableside: upgrade this one")
    steps = [step for step in UPGRADES[row.format - 1 :] if step]
    if not steps:
        return _decode_fact(row.body)
    fields = msgpack.decode(row.body)
    for upgrade in steps:
        fields = upgrade(fields)
    fact: AnyFact = convert(fields, AnyFact)
    return fact


def earlier_spellings(command: Struct) -> list[Any]:
    """A command as each earlier format encoded it, so that a resend matches its old receipt."""
    return [_spelling(command, known) for known in _NESTED_FIELDS]


def _spelling(value: Any, known: dict[str, str]) -> Any:
    if isinstance(value, tuple | list):
        return [_spelling(each, known) for each in value]
    if isinstance(value, dict):
        return {key: _spelling(value[key], known) for key in sorted(value)}
    if not isinstance(value, Struct):
        return value
    config, always = value.__struct_config__, known.get(type(value).__name__, "").split()
    spelt = {config.tag_field: config.tag} if config.tag_field else {}
    for field in structs.fields(value):
        given = getattr(value, field.name)
        default = field.default_factory() if callable(field.default_factory) else field.default
        if field.encode_name in always or given != default:
            spelt[field.encode_name] = _spelling(given, known)
    return spelt
