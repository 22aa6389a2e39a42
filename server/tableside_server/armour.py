"""Which way a table's armour class counts."""

from tableside_protocol import messages as m


def ascending_attack(settings: m.Settings) -> m.Rule | None:
    """The `attack` rule, if a roll must reach the armour class itself."""
    for rule in settings.rules:
        if rule.id == "attack" and rule.roll_high and rule.target == "referee":
            return rule
    return None


def turned_round(number: int) -> int:
    """A THAC0 as an attack bonus, a descending armour class as an ascending one, or the reverse."""
    return 19 - number
