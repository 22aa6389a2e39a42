"""Characters and their sheets."""

from typing import Annotated, TypeAlias, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType, field, to_builtins
from msgspec.structs import force_setattr

from tableside_rules import Ability, class_numbers
from tableside_rules import Rule as CompiledRule

from ..fields import Id, Level, Name, NumberId, Score, SheetNumber, Small, Strict, Trait
from .base import REFEREE, SEATED, Command, Event, reads, writes


class Scores(Strict, omit_defaults=True):
    """Ability scores. A character who lacks one cannot be called to roll on it."""

    str_: Score | None = field(name="str", default=None)
    int_: Score | None = field(name="int", default=None)
    wis: Score | None = None
    dex: Score | None = None
    con: Score | None = None
    cha: Score | None = None

    def given(self) -> dict[Ability, int]:
        scores: dict[Ability, int] = to_builtins(self)
        return scores


class SavedRoll(Strict):
    """Dice that a character rolls often."""

    name: Name
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class Weapon(Strict, kw_only=True):
    """`damage` is dice notation, and `bonus` is added to the attack roll."""

    name: Name
    damage: Annotated[str, Meta(min_length=1, max_length=60)] = "1d6"
    bonus: Small = 0
    missile: bool = False


MAX_NUMBERS = 100
Numbers: TypeAlias = Annotated[dict[NumberId, SheetNumber], Meta(max_length=MAX_NUMBERS)]
MAX_WEAPONS = 12
Weapons: TypeAlias = Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)]
MAX_SAVED_ROLLS = 20
SavedRolls: TypeAlias = Annotated[tuple[SavedRoll, ...], Meta(max_length=MAX_SAVED_ROLLS)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MAX_SAVED_ROLLS)]


class Sheet(Strict, kw_only=True):
    """What a new character is made from."""

    name: Name
    race: Trait = ""
    class_: Trait = field(name="class", default="")
    scores: Scores
    level: Level | UnsetType = UNSET
    numbers: Numbers | UnsetType = UNSET
    armour_class: Small | UnsetType | None = UNSET
    weapons: Weapons | UnsetType = UNSET
    rolls: SavedRolls | UnsetType = UNSET


class Character(Struct, frozen=True, kw_only=True):
    """A character. `seat` is who plays it: null leaves it to the referee.

    `numbers` were typed in. They win over `class_numbers`, which follow from class, race and
    level, and those over a rule's `default`.
    """

    id: str
    name: str
    race: str
    class_: str = field(name="class")
    scores: dict[Ability, int]
    seat: str | None = None
    npc: bool = False
    retired: bool = False
    rolls: tuple[SavedRoll, ...] = ()
    level: int = 1
    numbers: dict[str, int] = {}
    class_numbers: dict[str, int] = {}
    armour_class: int | None = None
    weapons: tuple[Weapon, ...] = ()

    def __post_init__(self) -> None:
        # Runs on decoding and on `replace` too, so sheets that were stored without these get them.
        force_setattr(self, "class_numbers", class_numbers(self.class_, self.level, self.race))

    def number(self, rule: CompiledRule) -> int | None:
        """The character's number for a rule, if it has one."""
        if rule.number is None:
            return None
        return self.numbers.get(rule.number, self.class_numbers.get(rule.number, rule.default))


class NewCharacter(TypedDict):
    character: str


class NewCharacters(TypedDict):
    characters: list[str]


@writes(SEATED, NewCharacter)
class AddCharacter(Command):
    """Make a character. A player's is theirs; only a referee makes an `npc`."""

    name: Name
    scores: Scores
    race: Trait | None = None
    class_: Trait | None = field(name="class", default=None)
    npc: bool = False
    level: Level = 1
    numbers: Numbers = field(default_factory=dict)
    armour_class: Small | None = None
    weapons: Weapons = ()


@writes(SEATED, NewCharacter)
class RollCharacter(Command):
    """Make a character with 3d6 in order, rolled on the log."""

    name: Name
    race: Trait | None = None
    class_: Trait | None = field(name="class", default=None)
    npc: bool = False
    level: Level = 1
    numbers: Numbers = field(default_factory=dict)
    armour_class: Small | None = None
    weapons: Weapons = ()


@writes(REFEREE, NewCharacters)
class AddCharacters(Command):
    """Add several characters, all or none.

    With `update`, a sheet whose name is in play changes that character instead, and keeps whatever
    the sheet does not give.
    """

    characters: Annotated[tuple[Sheet, ...], Meta(min_length=1)]
    npc: bool = False
    update: bool = False


@writes(SEATED)
class EditCharacter(Command):
    """Change what is given. `scores` and `numbers` may hold only some; null clears a number.

    `rolls` and `weapons` replace their lists. The `drop_` and `save_` fields change them by name,
    and so keep what was saved from another device. One of `save_rolls` with a private command, such
    as `/gmr`, stays with the sender's seat and not on the sheet.

    Only a referee sets `seat` or `retired`. An NPC that is handed to a seat becomes a player
    character, and one who retires is excused from open calls.
    """

    character: Id
    name: Name | None = None
    race: Trait | None = None
    class_: Trait | None = field(name="class", default=None)
    scores: Scores | None = None
    rolls: SavedRolls | None = None
    seat: Id | UnsetType | None = UNSET
    retired: bool | None = None
    level: Level | None = None
    numbers: Annotated[dict[NumberId, SheetNumber | None], Meta(max_length=200)] | None = None
    armour_class: Small | UnsetType | None = UNSET
    weapons: Weapons | None = None
    drop_rolls: Names = ()
    save_rolls: SavedRolls = ()
    drop_weapons: Names = ()
    save_weapons: Weapons = ()


@writes(SEATED)
class RemoveCharacter(Command):
    """Take a character away for good, but not out of the log. A player may remove their own."""

    character: Id


class ClassTable(TypedDict):
    """`known`: the class is one of `classes`, which have tables."""

    numbers: dict[str, int]
    known: bool
    classes: list[str]


@reads(SEATED, ClassTable)
class ClassNumbers(Command):
    """The `class_numbers` that a sheet would have."""

    class_: Trait = field(name="class")
    race: Trait = ""
    level: Level = 1


class CharacterAdded(Event, tag="character_added"):
    """`dice` has three faces an ability, where the scores were rolled. NPCs are for referees.

    `known_as` is its name, numbered if it has namesakes. To players, an NPC is added when it is
    handed over, and `player` names the seat that got it.
    """

    character: str
    sheet: Character
    by: str
    dice: dict[Ability, tuple[int, ...]] | None
    known_as: str | None = None
    player: str | None = None


class CharacterChanged(Event, tag="character_changed"):
    """A sheet, now and `before`. `player` names the seat that it was handed to, if it was.

    `known_as` is its name before, numbered if it had namesakes.
    """

    character: str
    known_as: str
    sheet: Character
    before: Character
    by: str
    player: str | None = None


class CharacterRemoved(Event, tag="character_removed"):
    """A character is gone."""

    character: str
    name: str
    by: str
