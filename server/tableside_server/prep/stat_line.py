"""A monster's numbers as books print them.

AC 5, HD 5, #AT 3, D 1-8/1-8/1-8, ML 9
AC 6 [13], HD 2*, Att 2 × claw (1d3), 1 × bite (1d3), THAC0 18 [+1], ML 9
"""

import re
from bisect import bisect_left
from typing import Any

from ..armour import turned_round
from ..fight_dice import MOST_ATTACKS, dice_for_range
from .dice import evenly

DICE_OR_RANGE = r"[1-9]\d?[-–][1-9]\d{0,2}|\d?d[1-9]\d?(?:[-+]\d\d?(?![\dd]))?"

_LONGEST_DAMAGE = 100
_LABEL = re.compile(
    r"(?<![\w#])(?:#?AT|D|NA|(?i:AC|HD|hp|ML|MV|THAC[0O]|#?att|#?atk|#at|dmg|dam|damage|morale|"
    r"armou?r class|hit dice)):? ?(?=[-\[]?\d|d\d|½)"
)
_NUMBERS = {
    "armour_class": re.compile(r"\b(?:AC|armou?r class):? ?(-?\d\d?)\b", re.IGNORECASE),
    "attack": re.compile(r"\bTHAC[0O]:? ?(\d\d?)\b", re.IGNORECASE),
    "attacks": re.compile(r"(?:\bAT|(?i:#at|\batt|\batk|\battacks:)):? ?([1-8])(?![\dd])"),
    "morale": re.compile(r"\b(?:ML|morale):? ?(1[0-2]|[2-9])\b", re.IGNORECASE),
}
_ASCENDING_ARMOUR = re.compile(r"\b(?:AC|armou?r class):? ?-?\d\d? ?[\[(](\d\d)[\])]", re.I)
# With spaces round its sign, a number before a word is no bonus: "1d3 + 1 per round".
_BONUS = r"[-+]\d\d?(?![\dd])| [-+] ?\d\d?(?![\dd]| (?!or\b)[^\W\d])"
_ROLL = rf"(?:(?:{DICE_OR_RANGE})(?:{_BONUS})?|[1-9])(?![\dd])"
_DAMAGE = re.compile(rf"(?:\bD|\b(?i:dmg|dam|damage)):? ?((?i:{_ROLL}(?: ?/ ?{_ROLL})*))")
_BLOW = r"([1-8]) ?[x×]? ?[^\W\d][^\d(),;·]{0,30}\(([^()]{1,60})\)"
_BLOWS = re.compile(
    rf"\b(?:at|att|atk|attacks?):? ?\[?{_BLOW}(?:\]?(?:,|,? and|,? or| \+) \[?(?=\d ?[x×]|"
    rf"\d [^\d(]{{1,30}}\({_ROLL}){_BLOW})*",
    re.IGNORECASE,
)
# After damage or an attack, "×2" is more blows, so a count must follow some other number, a
# comma, or the bracket that closes the stats.
_COUNT = re.compile(
    r"(?:\b(?:AC|HD|hp|ML|MV|THAC[0O]|morale|armou?r class|hit dice):? ?[-\d½][-+/*'’\d]{0,8}"
    r"(?: ?[(\[][^()\[\]]{1,12}[)\]])?|[,;]|\((?:AC|HD)\b(?:[^()]|\([^()]*\))*\))"
    rf" ?[x×] ?({DICE_OR_RANGE}|\d{{1,4}})\b",
    re.IGNORECASE,
)
_HIT_DICE = re.compile(r"\b(?:HD|hit dice):? ?(\d\d?)(\+\d)?", re.IGNORECASE)
# B/X's monster attack table: THAC0 starts at 19, and improves by one past each of these.
_HIT_DICE_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)


def before_stats(text: str) -> str:
    return _LABEL.split(text, 1)[0]


def attack_spans(text: str) -> list[range]:
    """Where attacks are listed. Their dice are damage, and their commas part no monsters."""
    return [range(*match.span()) for match in _BLOWS.finditer(text)]


def stats_in(text: str, *, ascending: bool = False) -> dict[str, Any]:
    """The fields of a `Foe` that the text gives."""
    stats: dict[str, Any] = {
        field: int(match[1])
        for field, pattern in _NUMBERS.items()
        if (match := pattern.search(text))
    }
    if ascending:
        stats |= _ascending(text, stats)
    damages = _damages(text)[:MOST_ATTACKS]
    if damages and len(damage := _listed(damages)) <= _LONGEST_DAMAGE:
        stats["damage"] = damage
        if len(damages) > 1:
            stats["attacks"] = len(damages)
    return stats


def count_after_stats(text: str) -> re.Match[str] | None:
    """Finds the 4 in "goblins AC 6 ×4"."""
    return _COUNT.search(text)


def thac0_by_hit_dice(text: str) -> int | None:
    if not (match := _HIT_DICE.search(text)):
        return None
    return 19 - bisect_left(_HIT_DICE_STEPS, int(match[1]) + bool(match[2]))


def as_dice(dice_or_range: str) -> str:
    """Older books give a range: 2-12 is 2d6."""
    if not (ends := re.fullmatch(r"(\d+)[-–](\d+)", dice_or_range)):
        return dice_or_range
    low, high = sorted(map(int, ends.groups()))
    return dice_for_range(low, high) or evenly(low, high)


def _ascending(text: str, stats: dict[str, Any]) -> dict[str, int]:
    """An armour class is taken as written, unless brackets or a THAC0 show that it counts down."""
    turned = ("attack", "armour_class") if "attack" in stats else ()
    numbers = {field: turned_round(stats[field]) for field in turned if field in stats}
    if bracketed := _ASCENDING_ARMOUR.search(text):
        numbers["armour_class"] = int(bracketed[1])
    return numbers


def _listed(damages: list[str]) -> str:
    if len(set(damages)) == 1:
        return damages[0]
    # A bare number in a list would be read as a division.
    return "/".join(f"{each}d1" if each.isdigit() else each for each in damages)


def _as_damage(printed: str) -> str:
    """A range may have a bonus, which joins that of its dice: 2-7+1 is 1d6+2."""
    printed = printed.replace(" ", "")
    if not (parts := re.fullmatch(r"(\d+[-–]\d+)([-+]\d+)", printed)):
        return as_dice(printed)
    dice, _, own = as_dice(parts[1]).partition("+")
    bonus = int(own or 0) + int(parts[2])
    return f"{dice}{bonus:+}" if bonus else dice


def _damages(text: str) -> list[str]:
    """One for each attack. Of attacks that are alternatives, the first is taken."""
    if damage := _DAMAGE.search(text):
        return [_as_damage(each) for each in damage[1].split("/")]
    if not (blows := _BLOWS.search(text)):
        return []
    first = re.split(r"(?<=[)\]]),? or ", blows[0])[0]
    return [
        _as_damage(roll[0])
        for times, effect in re.findall(_BLOW, first, re.IGNORECASE)
        if (roll := re.match(_ROLL, effect, re.IGNORECASE))
        for _ in range(int(times))
    ]
