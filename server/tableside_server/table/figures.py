"""Statistics, counted from one viewer's events so that they hold nothing else."""

from bisect import insort
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from tableside_protocol import messages as m
from tableside_protocol.messages import Figures, Luck, Throw, Upset

from . import facts
from .records import PUBLIC, REFEREE, Record
from .views import view

_CHARTED_SIDES = (4, 6, 8, 10, 12, 20)
_ALL_FOES = ("foes", "Foes")
_UPSETS_KEPT = 25
"""More than are shown, so that another can take the place of one that is voided."""


def count(figures: Figures, record: Record, event: m.Event | None, reader: str) -> None:
    """Add a record, given this reader's view of it. A reveal counts only where it is news."""
    match event:
        case m.HiddenRolled():
            _count_roll(figures, event)
        case None | m.BlindRolled():
            pass
        case m.Revealed() if reader == PUBLIC:
            for roll in event.rolls:
                if roll.ruling != "void":
                    _count_check(figures, roll)
                    # A character's damage was counted as it was dealt.
                    if roll.blow and roll.blow.weapon is None:
                        _count_damage(figures, roll)
        case m.RoundBegan(initiative=initiative):
            _count_faces(figures, 6, [initiative.party.face, initiative.foes.face])
        case m.DiceRevealed():
            if reader == PUBLIC or (event.visibility == "self" and event.seat != REFEREE):
                _count_throws(figures, [event.throw])
        case m.DiceRolled():
            _count_throws(figures, [event.throw])
        case m.Said():
            _count_throws(figures, event.throws)
        case _ if isinstance(ruled := record.fact, facts.Ruled) and ruled.flips:
            roll_now = replace(record, fact=replace(ruled.flips, secrecy=ruled.secrecy))
            if isinstance(seen := view(roll_now, reader), m.HiddenRolled):
                _count_roll(figures, seen, -1 if ruled.ruling == "void" else 1)


def _count_roll(figures: Figures, roll: m.HiddenRolled, times: int = 1) -> None:
    """With `times` -1, take the roll out again."""
    if isinstance(roll, m.OpenRolled):
        _count_check(figures, roll, times)
    if roll.blow:
        _count_damage(figures, roll, times)


def _count_damage(figures: Figures, roll: m.HiddenRolled | m.RevealedRoll, times: int = 1) -> None:
    if roll.success and roll.blow and roll.blow.throw:
        _count_throws(figures, [roll.blow.throw], times)


def _count_check(figures: Figures, roll: m.OpenRolled | m.RevealedRoll, times: int = 1) -> None:
    odds = _as_float(roll.odds)
    id, name = _ALL_FOES if roll.character.startswith(m.FOE_PREFIX) else (roll.character, roll.name)
    luck = figures.characters.get(id)
    if luck is None:
        luck = figures.characters[id] = Luck(name)
    luck.name = name
    luck.rolls += times
    luck.successes += roll.success * times
    luck.expected = max(luck.expected + odds * times, 0.0)
    if not luck.rolls:
        del figures.characters[id]
    _count_faces(figures, roll.sides, roll.dice, times)

    upsets = figures.unlikely
    full = len(upsets) == _UPSETS_KEPT and times > 0
    if (odds if roll.success else 1 - odds) >= (_as_float(upsets[-1].chance) if full else 0.5):
        return
    chance = roll.odds if roll.success else _complement(roll.odds)
    upset = Upset(roll.name, roll.label, roll.success, chance, roll.text)
    if times > 0:
        insort(upsets, upset, key=lambda each: _as_float(each.chance))
        del upsets[_UPSETS_KEPT:]
    elif upset in upsets:
        upsets.remove(upset)


def _count_throws(figures: Figures, throws: Iterable[Throw], times: int = 1) -> None:
    for throw in throws:
        for term in throw.terms:
            for die in term.dice:
                if 1 <= die.face <= die.sides and not die.fate:
                    _count_faces(figures, die.sides, [die.face], times)


def _count_faces(figures: Figures, sides: int, faces: Iterable[int], times: int = 1) -> None:
    if sides not in _CHARTED_SIDES:
        return
    die = str(sides)
    counts = figures.faces.get(die) or figures.faces.setdefault(die, [0] * sides)
    for face in faces:
        counts[face - 1] += times
    if not any(counts):
        del figures.faces[die]


@lru_cache(maxsize=4096)
def _as_float(fraction: str) -> float:
    return float(Fraction(fraction))


@lru_cache(maxsize=4096)
def _complement(fraction: str) -> str:
    return str(1 - Fraction(fraction))
