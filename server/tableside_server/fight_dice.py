"""The dice that a fight can use. Whatever saves a weapon or a foe asks here, before the fight."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from tableside_protocol.fields import Dialect
from tableside_rules import RuleError, sealed_dice
from tableside_rules.notation import Expression, parse

MOST_ATTACKS = 8
_MOST_DAMAGE = 1_000_000
_MOST_DICE = 40
"""For one blow. With the limit on attacks in a call, this bounds its events."""
_USUAL_SIDES = (6, 8, 10, 12, 4, 20, 3)
_HAS_DICE = re.compile(r"d[\d%]", re.IGNORECASE)
_RANGE = re.compile(r"\s*\d+\s*[-–]\s*\d+\s*")


def read_damage(text: str, dialect: Dialect, variables: Mapping[str, int]) -> Expression:
    return parse(text, dialect, variables, max_dice=_MOST_DICE)


def damage_dealt(text: str, total: Fraction, bonus: int = 0) -> int:
    damage = max(math.floor(total) + bonus, 1)
    if damage > _MOST_DAMAGE:
        raise RuleError(f"“{text}” does more than {_MOST_DAMAGE:,} damage")
    return damage


def require_damage(text: str, dialect: Dialect, variables: Mapping[str, int]) -> None:
    """Raises `RuleError` unless this is an amount that can be rolled, from a seal too."""
    refuse_range(text)
    expression = read_damage(text, dialect, variables)
    trial = expression.roll(sealed_dice(bytes(32), bytes(32)))
    if trial.success is not None or expression.visibility:
        raise RuleError(f"“{text}” is not an amount of damage, such as 1d6+1")
    if not trial.terms and trial.total < 1:
        raise RuleError(f"“{text}” has no dice: write a range such as 1-6 as 1d6")
    damage_dealt(text, trial.total)


def damage_by_attack(damage: str, attacks: int) -> list[str]:
    """A stat block's "1d3/1d3/1d6" is three attacks. "1d6/2" is a division."""
    listed = [part.strip() for part in damage.split("/")]
    if len(listed) > 1 and all(_HAS_DICE.search(p) or _RANGE.fullmatch(p) for p in listed):
        return listed
    return [damage] * attacks


def require_foes_damage(damage: str, dialect: Dialect) -> None:
    damages = damage_by_attack(damage, 1)
    if len(damages) > MOST_ATTACKS:
        raise RuleError(f"a foe has at most {MOST_ATTACKS} attacks")
    for each in damages:
        require_damage(each, dialect, {})


def dice_for_range(low: int, high: int) -> str | None:
    """Older books print only the ends: 2-8 is 2d4, 2-7 is 1d6+1 and 3-13 is 2d6+1."""
    for count in (low, *range(1, low)):
        for sides in _USUAL_SIDES:
            if count * (sides - 1) == high - low:
                return f"{count}d{sides}" + (f"+{low - count}" if low > count else "")
    return None


def refuse_range(text: str) -> None:
    if _RANGE.fullmatch(text):
        raise RuleError(f"“{text}” would be a subtraction: write dice, such as 2d4 for 2-8")
