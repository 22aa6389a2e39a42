"""Encounters: foes, attacks, initiative and morale."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType

from ..fields import Id, Name, Small, Strict
from .base import REFEREE, SEATED, Command, Event, writes
from .calls import NewCall

DiceText = Annotated[str, Meta(min_length=1, max_length=100)]
Attacks = Annotated[int, Meta(ge=1, le=8)]
Morale = Annotated[int, Meta(ge=2, le=12)]
Edge = Annotated[int, Meta(ge=-20, le=20)]
FoesChange: TypeAlias = Literal["added", "changed", "adjusted", "removed", "ended"]

FOE_PREFIX = "foe-"
"""Starts the id of a foe, and the `character` of each of its rolls."""


class Foe(Strict):
    """One kind of foe, as a referee puts it up. Players learn only its name and number.

    `number` may be dice, such as "2d4". `attack` is the number that the table's `attack` rule reads
    from a sheet: THAC0, unless that rule was changed. `damage` may list one roll for each attack,
    as in "1d3/1d3/1d6". Without `morale` it never checks.
    """

    name: Name
    number: Annotated[int, Meta(ge=1, le=100)] | DiceText = 1
    armour_class: Small = 9
    attack: Small = 19
    attacks: Attacks = 1
    damage: DiceText = "1d6"
    morale: Morale | None = None


class VisibleFoe(Struct, frozen=True):
    """Foes in the encounter, as players know them. `number` are still fighting."""

    id: str
    name: str
    number: int


class RefereeFoe(VisibleFoe, frozen=True):
    """Foes in the encounter, for referees."""

    armour_class: int
    attack: int
    attacks: int
    damage: str
    morale: int | None


class SideRoll(Struct, frozen=True):
    """One side's d6 for initiative."""

    face: int
    modifier: int
    total: int


class Initiative(Struct, frozen=True):
    """A round, and which side goes `first` in it. After a tie, `both` act at once."""

    round: int
    party: SideRoll
    foes: SideRoll
    first: Literal["party", "foes", "both"]


class NewFoes(TypedDict):
    foes: list[str]


@writes(REFEREE, NewFoes)
class AddFoes(Command):
    """Put up foes, which begins an encounter or joins the one that is running.

    `roll` is the table's roll that brought them. It is refused if it is in the state's `put_up`.
    """

    foes: Annotated[tuple[Foe, ...], Meta(min_length=1, max_length=12)]
    roll: Id | None = None


@writes(REFEREE)
class EditFoe(Command):
    """Change the fields given. `fallen` takes that many off the number; a negative one adds."""

    foe: Id
    name: Name | UnsetType = UNSET
    number: Annotated[int, Meta(ge=0, le=100)] | UnsetType = UNSET
    fallen: Small = 0
    armour_class: Small | UnsetType = UNSET
    attack: Small | UnsetType = UNSET
    attacks: Attacks | UnsetType = UNSET
    damage: DiceText | UnsetType = UNSET
    morale: Morale | UnsetType | None = UNSET


@writes(REFEREE)
class RemoveFoe(Command):
    """Take one kind of foe out of the encounter."""

    foe: Id


@writes(REFEREE)
class EndEncounter(Command):
    """Take down all the foes, and stop counting rounds.

    Given `foes`, it is refused if any other is up.
    """

    foes: Annotated[tuple[Id, ...], Meta(max_length=100)] | None = None


@writes(REFEREE)
class NextRound(Command):
    """Roll initiative for a new round. A modifier that is left out stays as it was.

    Given `round`, it is refused unless that round is the next.
    """

    party: Edge | None = None
    foes: Edge | None = None
    round: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


@writes(SEATED, NewCall)
class Attack(Command):
    """Call a hidden attack for one's own character, to be answered by `roll`.

    `weapon` names one on the sheet; without it, the damage is 1d6. Everyone sees the `modifier`.
    """

    character: Id
    foe: Id
    weapon: Name | None = None
    modifier: Edge = 0


@writes(REFEREE, NewCall)
class FoesAttack(Command):
    """Roll the attacks of `number` of a foe, by default all, in one hidden call.

    The attackers are dealt to `targets` in turn, so one who is listed twice gets twice as many.
    """

    foe: Id
    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=100)]
    number: Annotated[int, Meta(ge=1, le=100)] | None = None
    modifier: Edge = 0


@writes(REFEREE, NewCall)
class CheckMorale(Command):
    """Check a foe's morale, in a secret call."""

    foe: Id
    modifier: Edge = 0


class FoesChanged(Event, tag="foes_changed"):
    """The `foes` now, and those `concerned`. Once it has `ended`, so have the rounds."""

    change: FoesChange
    foes: tuple[VisibleFoe, ...]
    concerned: tuple[VisibleFoe, ...]


class RefereeFoesChanged(FoesChanged, tag="foes_changed"):
    """For referees, who alone hear that a foe's secret numbers were `adjusted`.

    `roll` is the one that brought the foes who were `added`, if any did.
    """

    foes: tuple[RefereeFoe, ...]
    roll: str | None


class RoundBegan(Event, tag="round_began"):
    """Initiative was rolled."""

    initiative: Initiative
