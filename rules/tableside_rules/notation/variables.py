"""A character's scores and modifiers, under the names that VTT sheets give them."""

from collections.abc import Mapping
from difflib import get_close_matches

from ..abilities import ABILITIES, Ability, ability_modifier
from .errors import DiceError, quoted


def character_variables(scores: Mapping[Ability, int]) -> dict[str, int]:
    """For `parse`: `@str` is the score and `@str_mod` its B/X modifier."""
    variables = {}
    for ability, score in scores.items():
        modifier = ability_modifier(score)
        for name in (ability, ABILITIES[ability].lower()):
            variables[name] = score
            variables[f"{name}_mod"] = modifier
        for path in (ability, f"abilities.{ability}", f"scores.{ability}"):
            variables[f"{path}.value"] = score
            variables[f"{path}.mod"] = modifier
    return variables


def unknown_variable(name: str, known: Mapping[str, int]) -> DiceError:
    """Says what is lacking, and suggests only names that would work."""
    typed = quoted(f"@{name}")
    for ability, ability_name in ABILITIES.items():
        if name in character_variables({ability: 10}):
            why = f"{typed} needs a character with a score in {ability_name}"
            return DiceError("unknown_variable", why)
    if name == "ac":
        return DiceError("unknown_variable", f"{typed} needs a character with an armour class")
    similar = get_close_matches(name, known, n=2) or list(known)[:2]
    hint = "try " + " or ".join(f"@{each}" for each in similar)
    why = f"{typed} is unknown: {hint if similar else 'this roll has no character'}"
    return DiceError("unknown_variable", why)
