"""Gathering a file's characters, whatever its format, and what had to be left out."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs
from msgspec import ValidationError, msgpack

from tableside_protocol.messages import MAX_WEAPONS
from tableside_rules import ABILITIES, race_of
from tableside_rules.bx import known_class

from ..armour import turned_round
from ..files import FileError
from ..text import terminal_safe
from .member import Member, quoted, tidy
from .values import bracketed_in, is_blank, number_in, score_in, weapons_in

_LISTED = 30
_WORST_ARMOUR = 10
ASCENDING_FIELDS = {"armour_class": "ascending_armour_class", "thac0": "attack_bonus"}
_TEXTS = {"name", "race", "class", "weapons", *ABILITIES}


@attrs.frozen
class Party:
    members: list[Member]
    left_out: list[str]
    """The columns or keys that were not read."""
    warnings: list[str]
    encoding: str | None = None
    """What the text was taken for, unless it is Unicode."""


@attrs.frozen
class Ascending:
    """The table's attacks are rolled against an armour class that counts up."""

    bonus: str | None
    """The id of the sheet's attack bonus, if the rule has one."""


@attrs.define
class Roster:
    most: int
    ascending: Ascending | None = None
    _members: list[Member] = attrs.field(init=False, factory=list)
    _left_out: dict[str, None] = attrs.field(init=False, factory=dict)
    _warnings: dict[str, None] = attrs.field(init=False, factory=dict)

    def __len__(self) -> int:
        return len(self._members)

    def party(self, encoding: str | None) -> Party:
        if not self._members:
            raise FileError("there are no characters in this file")
        return Party(self._members, _listed(self._left_out), _listed(self._warnings), encoding)

    def leave_out(self, headings: Iterable[str]) -> None:
        self._left_out.update((each.strip()[:40], None) for each in headings if each.strip())

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def add(
        self,
        place: str,
        fields: Mapping[str, str],
        *,
        weapons: Iterable[dict[str, Any] | None] = (),
        exact: Mapping[str, Any] | None = None,
    ) -> None:
        """A member from the text of its fields. `exact` is spelt as on the wire already."""
        if len(self._members) >= self.most:
            raise FileError(f"{place}: a party has at most {self.most} characters")
        try:
            class_ = fields.get("class", "")
            race = race_of(tidy(fields.get("race", "")), tidy(class_))
            member = Member(fields.get("name", ""), race, class_, {})
            place = f"{place} ({member.name})"
            given = {ability: score_in(fields.get(ability, ""), ability) for ability in ABILITIES}
            extras = self._numbers(member.name, fields)
            if armed := self._weapons(
                member.name, [*weapons_in(fields.get("weapons", "")), *weapons]
            ):
                extras["weapons"] = armed
            scores = {ability: score for ability, score in given.items() if score is not None}
            member = attrs.evolve(member, scores=scores, extras={**extras, **(exact or {})})
            msgpack.encode(member.sheet())  # Whatever the wire would refuse is refused here.
        except UnicodeEncodeError:
            raise FileError(f"{place}: something here is not valid text") from None
        except (FileError, ValidationError) as error:
            raise FileError(f"{place}: {error}") from None
        if member.class_ and not (known_class(member.class_) or member.extras.get("numbers")):
            self.warn(f"{quoted(member.class_)} is not a B/X class, so it gives no saves or THAC0")
        self._members.append(member)

    def _numbers(self, name: str, fields: Mapping[str, str]) -> dict[str, Any]:
        """These are optional, so one that cannot be read is no reason to refuse the file."""
        numbers = {}
        for field, cell in fields.items():
            if field in _TEXTS or is_blank(cell, field):
                continue
            if (number := number_in(cell, field)) is None:
                self.warn(f"{name}: {field.replace('_', ' ')} {quoted(cell)} is left out")
            else:
                numbers[field] = number
        if self.ascending:
            self._count_up(numbers, fields, self.ascending.bonus)
        else:
            self._count_down(numbers)
        extras: dict[str, Any] = {
            field: numbers.pop(field) for field in ("level", "armour_class") if field in numbers
        }
        return extras | {"numbers": numbers} if numbers else extras

    def _count_down(self, numbers: dict[str, int]) -> None:
        if numbers.get("armour_class", 0) > _WORST_ARMOUR:
            self.warn(f"Armour class counts down in B/X, but some here are over {_WORST_ARMOUR}")
        for field, ascending in ASCENDING_FIELDS.items():
            if ascending in numbers:
                numbers.setdefault(field, turned_round(numbers.pop(ascending)))

    def _count_up(
        self, numbers: dict[str, int], fields: Mapping[str, str], bonus: str | None
    ) -> None:
        """A bare figure is taken as written, as this table would count it."""
        for field, ascending in ASCENDING_FIELDS.items():
            if (figure := number_in(bracketed_in(fields.get(field, "")), ascending)) is not None:
                numbers.setdefault(ascending, figure)
        if "ascending_armour_class" in numbers:
            numbers["armour_class"] = numbers.pop("ascending_armour_class")
        elif numbers.get("armour_class", _WORST_ARMOUR) < _WORST_ARMOUR:
            self.warn(
                f"Armour class counts up at this table, but some here are under {_WORST_ARMOUR}"
            )
        if (to_hit := numbers.pop("attack_bonus", None)) is not None and bonus:
            numbers[bonus] = to_hit

    def _weapons(self, name: str, weapons: list[dict[str, Any] | None]) -> list[dict[str, Any]]:
        usable = list({weapon["name"]: weapon for weapon in weapons if weapon}.values())
        if None in weapons:
            self.warn(f"{name}: a weapon without a name or damage dice is left out")
        if len(usable) > MAX_WEAPONS:
            self.warn(f"{name}: only the first {MAX_WEAPONS} weapons are kept")
        return usable[:MAX_WEAPONS]


def _listed(lines: Mapping[str, None]) -> list[str]:
    listed = [terminal_safe(line) for line in list(lines)[:_LISTED]]
    return [*listed, f"and {len(lines) - _LISTED} more"] if len(lines) > _LISTED else listed
