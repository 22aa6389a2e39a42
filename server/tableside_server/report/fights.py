"""Checks an encounter's dice: that damage and initiative add up, and that damage fits its seal."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any

import msgspec
from attrs import define, field
from msgspec import Struct

from tableside_protocol.messages import SideRoll
from tableside_rules import sealed_dice

from .claims import Hex
from .free_dice import ClaimedThrow, check_throw
from .openings import BrokenProofError, require


class _Blow(Struct):
    damage: int | None
    throw: ClaimedThrow | None
    bonus: int


class _Attack(Struct):
    call: str
    character: str
    success: bool
    blow: _Blow
    ruling: str | None = None
    dice: tuple[int, ...] = ()
    sides: int = 0
    seed: Hex | None = None
    nonce: Hex | None = None


class _Initiative(Struct):
    party: SideRoll
    foes: SideRoll
    first: str


@define
class Fights:
    """Give `observe` a log's events, oldest first. Raises `BrokenProofError`."""

    _dealt: dict[tuple[str, str], _Blow] = field(init=False, factory=dict)

    def observe(self, event: dict[str, Any]) -> None:
        try:
            if event["kind"] == "round_began":
                _check_initiative(msgspec.convert(event.get("initiative"), _Initiative))
            rolls = event.get("rolls") if event["kind"] == "revealed" else [event]
            for roll in msgspec.convert(rolls, list[dict[str, Any]]):
                if "blow" in roll:
                    self._check_attack(msgspec.convert(roll, _Attack))
        except msgspec.ValidationError as error:
            raise BrokenProofError(f"not a valid `{event['kind']}` event: {error}") from None

    def _check_attack(self, attack: _Attack) -> None:
        blow, hit = attack.blow, attack.success or attack.ruling == "success"
        require((blow.damage is not None) == hit, "only a hit, and every hit, does damage")
        if not hit:
            return
        earlier = self._dealt.get((attack.call, attack.character), blow)
        self._dealt[attack.call, attack.character] = blow
        same = earlier.damage == blow.damage and earlier.throw in (None, blow.throw)
        require(same, "the damage is not what an earlier event said")
        if blow.throw is None:
            return
        check_throw(blow.throw, {})
        due = max(math.floor(_number(blow.throw.total)) + blow.bonus, 1)
        require(blow.damage == due, f"the damage is {blow.damage}, but should be {due}")
        if attack.seed and attack.nonce:
            _check_seal(attack, blow.throw, bytes.fromhex(attack.seed), bytes.fromhex(attack.nonce))


def _check_seal(attack: _Attack, throw: ClaimedThrow, seed: bytes, nonce: bytes) -> None:
    """The damage dice are the next that the seal gives after the attack's own."""
    dice = [die for term in throw.terms for die in term.dice]
    # These are recorded as other faces than those drawn.
    if any(die.fate or die.sides in (66, 666) for die in dice):
        return
    require(all(0 < n <= 256 for n in (attack.sides, *(d.sides for d in dice))), "no such die")
    source = sealed_dice(seed, nonce)
    for _ in attack.dice:
        source(attack.sides)
    due = Counter((die.sides, source(die.sides)) for die in dice)
    shown = Counter((die.sides, die.face) for die in dice)
    require(shown == due, "the damage dice are not those that the sealed seed gives")


def _check_initiative(initiative: _Initiative) -> None:
    party, foes = initiative.party, initiative.foes
    for side in (party, foes):
        adds_up = 1 <= side.face <= 6 and side.total == side.face + side.modifier
        require(adds_up, "a side's initiative does not add up")
    due = "both" if party.total == foes.total else "party" if party.total > foes.total else "foes"
    require(initiative.first == due, "the wrong side goes first")


def _number(total: int | str) -> Fraction:
    try:
        return Fraction(*map(int, str(total).split("/", 1)))
    except (ValueError, ZeroDivisionError):
        raise BrokenProofError("the total of the damage dice is no number") from None
