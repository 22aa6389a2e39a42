"""What people write in a cell: a score, a level, a save, a list of weapons."""

import re
from typing import Any

from tableside_rules import ABILITIES, Ability, RuleError

from ..fight_dice import dice_for_range, require_damage
from ..files import FileError
from .member import bad_score, tidy

NO_SCORE = "none"
"""Said of a score, it is blank on purpose. An empty cell may be a row that has slipped."""

_BLANKS = {NO_SCORE, "-", "–", "—", "n/a", "?"}
_SCIENTIFIC = re.compile(r"-?\d(?:\.\d{1,6})?[eE]\+?0?\d")
_MODIFIER = r"(?:[-+−–±] ?\d|0)"
# 14, a spreadsheet's 14.0 or '14, "14 (+1)", "14/+1" and "+1 (14)".
_SCORE = re.compile(
    rf"'?(\d{{1,9}})(?:[.,]0+)?(?: ?[(\[] ?(?:{_MODIFIER}|[-–—]) ?[)\]]|(?: | ?/ ?){_MODIFIER})?"
    rf"|{_MODIFIER} ?\((\d{{1,9}})\)"
)
_EXCEPTIONAL = re.compile(r"18 ?(?:/ ?(?:\d\d|100)|\(\d\d\))%?")
# 3, "3rd", "Level 3", "87%", "12+", and "5 [14]", whose first figure is the descending one.
_NUMBER = re.compile(
    r"(?:l(?:evel|vl?)?\.? ?)?([-+]?\d{1,3})(?:[.,]0+)?(?:st|nd|rd|th|\+| ?%)?(?: ?[(\[].{1,12})?",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"[(\[] ?([-+]?\d\d?) ?[)\]]")
_IN_SIX = re.compile(r"1 ?[-–] ?([1-6])|([1-6])[- ]?(?:in|/)[- ]?6")
_PERCENT = ("climb", "traps", "hide", "move_silently", "open_locks", "pick_pockets")
_RANGES = {
    "level": range(37),
    "armour_class": range(-20, 41),
    "ascending_armour_class": range(1, 41),
    "attack_bonus": range(-10, 21),
    **dict.fromkeys(("hear_noise", "secret_doors", "room_traps"), range(1, 7)),
    **dict.fromkeys(("morale", "loyalty"), range(2, 13)),
    # Lower figures are some other game's chances in six.
    **dict.fromkeys(_PERCENT, range(7, 201)),
}
_ON_A_D20 = range(1, 26)

_DICE = re.compile(r"(?<![a-z\d])\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3})?", re.IGNORECASE)
_RANGE = re.compile(r"(?<![\w+–/-])([1-6]) ?[-–] ?(\d\d?)(?![\w–/'’-])")
_BETWEEN_WEAPONS = re.compile(r"[;,\n](?![^(]*\))")
# As an export writes it: "Sword, long (1d8+1d6, +1 to hit)".
_EXPORTED = re.compile(
    r"((?:[^,]|, [a-z]){1,60}?) \(((?:[^()]|\([^()]*\)){1,60}), ([-+]\d+) to hit(, missile)?\)"
)
_BONUS = re.compile(r"(?:(?<!\w)-|(?<!\d)\+)\d\d?\b")
_MISSILE = re.compile(r"bow\b|sling|\bdarts?\b|javelin|missile|ranged", re.IGNORECASE)


def _figures(cell: str) -> str:
    text = " ".join(cell.split())
    return f"{float(text):f}" if _SCIENTIFIC.fullmatch(text) else text


def score_in(cell: str, ability: Ability) -> int | None:
    text = _figures(cell)
    if not text:
        raise FileError(f"{ABILITIES[ability]} is missing")
    if text.casefold() in _BLANKS - {"?"}:
        return None
    if ability == "str" and _EXCEPTIONAL.fullmatch(text):
        return 18
    found = _SCORE.fullmatch(text)
    if not found:
        raise bad_score(ability, text)
    return int(found[1] or found[2])


def is_blank(cell: str, field: str) -> bool:
    """Sheets in Foundry and Roll20 start with 0 in every box."""
    unset = () if field in ("level", "armour_class", "attack_bonus") else ("0",)
    return cell.strip().casefold() in {"", *_BLANKS, *unset}


def number_in(cell: str, field: str) -> int | None:
    """None if the cell holds nothing that this field could be."""
    text, allowed = _figures(cell).replace("−", "-"), _RANGES.get(field, _ON_A_D20)
    if allowed.stop == 7 and (chance := _IN_SIX.fullmatch(text)):
        return int(chance[1] or chance[2])
    if field in _PERCENT and re.fullmatch(r"0[.,]\d\d?", text):  # A spreadsheet's percentage.
        text = str(round(float(text.replace(",", ".")) * 100))
    found = _NUMBER.fullmatch(text)
    return int(found[1]) if found and int(found[1]) in allowed else None


def bracketed_in(cell: str) -> str:
    """The ascending figure of "5 [14]" or "17 [+2]", or else nothing."""
    found = _BRACKETED.search(cell[:40])
    return found[1] if found else ""


def weapons_in(cell: str) -> list[dict[str, Any] | None]:
    """From "Sword +1 (1d8+1); Sling 1d4". One without dice does B/X's usual 1d6."""
    exported = [_EXPORTED.fullmatch(each) for each in cell[:2000].split("; ")]
    if all(exported):
        return [
            weapon(each[1], each[2], each[3], bool(_MISSILE.search(each[0])))
            for each in filter(None, exported)
        ]
    weapons = []
    for typed in filter(str.strip, _BETWEEN_WEAPONS.split(cell[:2000])):
        text = typed if _DICE.search(typed) else _RANGE.sub(_as_dice, typed)
        dice = _DICE.search(text)
        rest = _DICE.sub("(", text)
        bonuses = _BONUS.findall(rest)
        name = rest.partition("(")[0].strip(" :-–")
        bonus = bonuses[-1] if bonuses else 0
        weapons.append(weapon(name, dice[0] if dice else "1d6", bonus, bool(_MISSILE.search(text))))
    return weapons


def _as_dice(span: re.Match[str]) -> str:
    return dice_for_range(int(span[1]), int(span[2])) or span[0]


def weapon(name: object, damage: object, bonus: object, missile: bool) -> dict[str, Any] | None:
    """None if it has no name, or its damage cannot be rolled."""
    title, dice = tidy(str(name or ""))[:60], str(damage or "").strip().lower()
    if not (title.isprintable() and title and _DICE.search(dice) and len(dice) <= 60):
        return None
    try:
        require_damage(dice, "common", {})
    except RuleError:
        return None
    to_hit = int(found[0]) if (found := re.fullmatch(r"[-+]?\d\d?", str(bonus))) else 0
    return {"name": title, "damage": dice, "bonus": to_hit, "missile": missile}
