"""Which way a table's armour class counts."""

from collections.abc import Iterable

from tableside_protocol import messages as m


def ascending_attack(rules: Iterable[m.Rule]) -> m.Rule | None:
    """The `attack` rule, if a roll must reach the armour class itself."""
    for rule in rules:
        if rule.id == "attack" and rule.roll_high and rule.target == "referee":
            return rule
    return None


def turned_round(number: int) -> int:
    """A THAC0 as an attack bonus, a descending armour class as an ascending one, or the reverse."""
    return min(19 - number, 100)  # No sheet holds more.
