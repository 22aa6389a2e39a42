"""Rolling on tables: the row, the dice and tables that the row names, and what is met."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

import attrs
from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_rules import RuleError, reaction_modifier
from tableside_rules.notation import Expression

from ...armour import ascending_attack
from ...numbers import exact
from ...prep.foes import MOST_KINDS, foes_in
from ...prep.found import shortened
from ...prep.items import dice_of, uses_of
from ...prep.results import Part, as_name, parts_of
from .. import facts
from ..rarity import rarity, rarity_of_band
from ..starters import STARTERS
from .base import Context, found
from .dice import read_dice, throw, thrown, variables_of
from .library import Library

_MOST_DRAWS = 50
"""For one command. Past this, dice and tables in a row are left as they are written."""
_MOST_TABLES = 100
_MOST_ROWS_WEIGHED = 100
"""A row's chance takes a look at every row for every total."""
_LONGEST_RESULT = 20_000
_SHARE_OF_DICE = 10
_NO_ROW = "No row for"
_NOTHING = re.compile(r"nothing\b|none\b|no (?:encounter|event)|[-–—]$", re.IGNORECASE)
_ON_MEETING = {
    "encounter distance": m.SavedTable(label="Distance in feet", dice="2d6*10"),
    "surprise": cast(m.SavedTable, STARTERS["surprise"]),
    "reaction": cast(m.SavedTable, STARTERS["reaction"]),
}
"""What is rolled when monsters are met, unless the referee has a table of that name."""


def expression_of(
    saved: m.SavedTable, character: m.Character | None, context: Context, sharing: int = 1
) -> Expression:
    charisma = character.scores.get("cha") if character else None
    variables = variables_of(character, context)
    variables["reaction"] = reaction_modifier(charisma) if charisma else 0
    try:
        return read_dice(dice_of(saved), context, variables, max(len(saved.sides), sharing))
    except RuleError as error:
        raise RuleError(f"“{saved.label}”: {error}") from None


def throw_for(saved: m.SavedTable, expression: Expression, context: Context) -> m.Throw:
    result = throw(expression, context)
    if not (modifier := saved.modifier):
        return result
    if result.success is not None:
        words = f"“{saved.label}” is a test, which takes no modifier"
        raise RefusedError("invalid", words, field="modifier")
    return replace(
        result,
        expression=f"{result.expression} {modifier:+}",
        meaning=f"{result.meaning}, then {modifier:+}",
        total=exact(Fraction(result.total) + modifier),
    )


def brings_something(roll: facts.Thrown) -> bool:
    return roll.throw.success is not False and not _NOTHING.match(roll.band or "")


@attrs.define
class Drawing:
    """One command's rolls on tables."""

    _context: Context
    _character: m.Character | None
    _tables: dict[str, m.SavedTable]
    """By name, all that its rows can lead to."""
    _foes: list[m.Foe]
    """Those that are prepared, if any of its tables brings monsters."""
    _draws_left: int = _MOST_DRAWS
    _draws: list[m.Draw] = attrs.Factory(list)
    _meeting: m.Meeting | None = None

    @classmethod
    def of(
        cls, items: Sequence[str], character: m.Character | None, context: Context
    ) -> tuple["Drawing", list[m.Item]]:
        """Reads every table in reach before any die is thrown.

        A decision that misses something in memory starts again. If that could follow a throw,
        the rows that need nothing more would come up too often.
        """
        library = Library(context)
        reach = _in_reach(items, library, context)
        read = library.read([*items, *reach.values()])
        named = zip(reach, read[len(items) :], strict=True)
        tables = {name: each for name, each in named if isinstance(each, m.SavedTable)}
        meets = any(isinstance(each, m.SavedTable) and each.encounter for each in read)
        foes = [entry.foe for entry in library.index.entries.values() if entry.foe] if meets else []
        return cls(context, character, tables, foes), read[: len(items)]

    def roll(self, saved: m.SavedTable) -> list[facts.Thrown]:
        context, rolls = self._context, []
        expression = expression_of(saved, self._character, context)
        for label in _labels(saved):
            self._draws, self._meeting = [], None
            result = throw_for(saved, expression, context)
            if saved.visibility != "public":
                result = replace(result, rarity=_rarity(saved, expression, result))
            band = self._result(saved, result, ())
            roll = thrown(result, label, saved.visibility, self._character, context, band)
            rolls.append(replace(roll, draws=tuple(self._draws), meeting=self._meeting))
        return rolls

    def _result(self, saved: m.SavedTable, result: m.Throw, via: tuple[str, ...]) -> str | None:
        via = (*via, as_name(saved.label))
        if not (rows := _rows_for(saved, Fraction(result.total))):
            return f"{_NO_ROW} {result.total}" if _has_starts(saved) else None
        text = shortened("; ".join(rows), _LONGEST_RESULT)
        pieces, at, met_before = [], 0, self._meeting
        for part in parts_of(text):
            pieces += [text[at : part.start], self._run(part, via)]
            at = part.end
        text = shortened("".join([*pieces, text[at:]]), _LONGEST_RESULT)
        is_met = saved.encounter and result.success is not False and not _NOTHING.match(text)
        # A row that led to monsters is not read for them a second time.
        if is_met and self._meeting is met_before:
            self._meeting = self._meet(text)
        return text

    def _run(self, part: Part, via: tuple[str, ...]) -> str:
        name = as_name(part.text)
        table = m.SavedTable(label="", dice=part.text) if part.is_dice else self._tables.get(name)
        if table is None or name in via or not (draws := self._draw(table, via)):
            return part.text
        return "; ".join(each.result or _total(each.throw) for each in draws)

    def _draw(self, saved: m.SavedTable, via: tuple[str, ...]) -> list[m.Draw]:
        """Nothing, if it cannot be rolled: a slip in one row must not stop the clock."""
        draws = []
        try:
            for label in _labels(saved):
                if self._draws_left == 0:
                    break
                self._draws_left -= 1
                expression = expression_of(saved, self._character, self._context, _SHARE_OF_DICE)
                result = throw_for(saved, expression, self._context)
                place = len(self._draws)
                draws.append(m.Draw(label, result, self._result(saved, result, via)))
                # The roll's own band has the text, and a long row would be there twice.
                self._draws.insert(place, replace(draws[-1], result=None))
        except (RuleError, RefusedError):
            pass
        return draws

    def _meet(self, text: str) -> m.Meeting:
        ascending = ascending_attack(self._context.table.settings.rules) is not None
        foes = () if _NO_ROW in text else foes_in(text, self._foes, ascending=ascending)
        if self._meeting:
            return replace(self._meeting, foes=(*self._meeting.foes, *foes)[:MOST_KINDS])
        self._meeting, before, rolls = m.Meeting(foes, ()), list(self._draws), []
        for name, usual in _ON_MEETING.items():
            rolls += self._draw(self._tables.get(name, usual), ())
        self._draws = before
        return m.Meeting(foes, tuple(rolls))


def _in_reach(items: Sequence[str], library: Library, context: Context) -> dict[str, str]:
    """By name, the tables that these can lead to, nearest first and within what may be recalled."""
    at_hand = context.table.prepared
    if all(item in at_hand and not _needs(at_hand[item]) for item in items):
        return {}
    entries = {entry.item: entry for entry in library.at_hand()}
    near = {as_name(each.name): each for each in reversed(entries.values()) if each.kind == "table"}
    wanted = [*_ON_MEETING]
    for item in items:
        wanted += found(entries.get(item) or library.index.entries.get(item), "item").uses
    room = context.environment.limits.recall_bytes // 4
    reach: dict[str, str] = {}
    for name in wanted:
        entry = near.get(name) or library.index.tables.get(name)
        if entry and name not in reach and len(reach) < _MOST_TABLES and room > 0:
            reach[name] = entry.item
            room -= entry.size
            wanted += entry.uses
    return reach


def _needs(saved: m.Item) -> bool:
    return isinstance(saved, m.SavedTable) and (saved.encounter or bool(uses_of(saved)))


def _labels(saved: m.SavedTable) -> list[str]:
    return [f"{saved.label}: {side}" for side in saved.sides] or [saved.label]


def _total(result: m.Throw) -> str:
    if result.success is None:
        return str(result.total)
    return "success" if result.success else "failure"


def _rarity(saved: m.SavedTable, expression: Expression, result: m.Throw) -> m.Rarity | None:
    total = Fraction(result.total)
    if not (rows := _rows_for(saved, total)):
        return rarity(expression, replace(result, total=exact(total - saved.modifier)))
    if len(saved.bands) > _MOST_ROWS_WEIGHED:
        return None
    return rarity_of_band(expression, lambda each: _rows_for(saved, each + saved.modifier) == rows)


def _has_starts(saved: m.SavedTable) -> bool:
    return any(band.from_ is not None for band in saved.bands)


def _rows_for(saved: m.SavedTable, exactly: Fraction) -> list[str]:
    """Every row that has the total. A modifier cannot take it off either end of the table."""
    total = exactly.numerator if exactly.denominator == 1 else exactly  # Far quicker to compare.
    rows, reached = [], None
    for band in saved.bands:
        started = reached is None or total > reached if band.from_ is None else total >= band.from_
        if started and (band.up_to is None or total <= band.up_to):
            rows.append(band.label)
        reached = band.up_to
    if rows or not (saved.modifier and _has_starts(saved)):
        return rows
    first, last = saved.bands[0], saved.bands[-1]
    if first.from_ is not None and total < first.from_:
        return [first.label]
    return [last.label] if last.up_to is not None and total > last.up_to else []
