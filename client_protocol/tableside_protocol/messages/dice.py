"""Free dice."""

from typing import Literal, TypedDict

from msgspec import Struct

from ..fields import Id, Label, Proof, Visibility
from .base import SEATED, Command, Event, reads, writes


class Die(Struct, frozen=True):
    """One free die. `marks` holds any of dropped, rerolled, exploded, added, success, failure."""

    sides: int
    face: int
    fate: bool
    marks: tuple[str, ...]


class Term(Struct, frozen=True):
    """The dice of one part of an expression."""

    notation: str
    label: str
    dice: tuple[Die, ...]


class Rarity(Struct, frozen=True):
    """The `chance` of a roll's outcome or band; with a `tail`, of its total and all beyond it."""

    chance: str
    tail: Literal["more", "less"] | None


class Throw(Struct, frozen=True, kw_only=True):
    """A rolled expression. `total` is a whole number, or a fraction such as "21/2".

    A roll that was not public has its `rarity`, if that was quick to work out.
    """

    expression: str
    meaning: str
    warnings: tuple[str, ...]
    terms: tuple[Term, ...]
    total: int | str
    success: bool | None
    rarity: Rarity | None = None


class NewRolls(TypedDict):
    rolls: list[str]


class Bar(TypedDict):
    """The chance of a total from `low` to `high`, and of `low` or more. `exact` if it is short."""

    low: int | str
    high: int | str
    chance: float
    at_least: float
    exact: str | None


class Distribution(TypedDict):
    """`min` and `max` are null where the roll is unbounded; `rest` is the chance beyond `bars`."""

    meaning: str
    warnings: list[str]
    min: int | str | None
    max: int | str | None
    mean: str | None
    mean_decimal: float | None
    bars: list[Bar]
    rest: float


@writes(SEATED, NewRolls)
class RollDice(Command):
    """Roll an expression. A private command in `text`, such as `/gmr`, wins over `visibility`.

    `addressees` is as in `say`, for the later lines of a macro.
    """

    text: str
    character: Id | None = None
    visibility: Visibility = "public"
    label: Label | None = None
    addressees: tuple[Id, ...] | None = None


@reads(SEATED, Distribution)
class DiceOdds(Command):
    """The exact odds of an expression. Its reply may come after those of later commands."""

    text: str
    character: Id | None = None


class _FreeRoll(Event):
    roll: str
    seat: str
    character: str | None
    name: str
    label: str
    visibility: Visibility
    proof: Proof


class BlindDiceRolled(_FreeRoll, tag="dice_rolled"):
    """A blind free roll, for the player who made it."""

    expression: str


class DiceRolled(_FreeRoll, tag="dice_rolled"):
    """Free dice, or a saved table roll with the `band` that it fell in."""

    throw: Throw
    band: str | None


class DiceRevealed(DiceRolled, tag="dice_revealed"):
    """A free roll is now public. `visibility` is what it was."""
