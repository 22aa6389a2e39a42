"""Checks dice that have no seal. Anyone could have chosen their faces, but they must add up."""

import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping
from typing import Any, get_args

import msgspec
from attrs import define, field
from msgspec import Struct

from tableside_rules import Ability
from tableside_rules.notation import Dialect, DiceError, Expression, character_variables, parse
from tableside_rules.notation.tree import dice_in

from .openings import BrokenProofError, require

_DIGIT_DICE = (66, 666)
_DEDUCTS_FAILURES = re.compile(r"\d[ d]*f[<>=\d]", re.IGNORECASE)
# An operator may have raised the table's limits. The file's own dice bound the replay.
_NO_LIMIT = 1_000_000


class _Die(Struct, frozen=True):
    sides: int
    face: int
    fate: bool
    marks: tuple[str, ...]


class _Term(Struct):
    dice: tuple[_Die, ...]


class ClaimedThrow(Struct):
    expression: str
    terms: tuple[_Term, ...]
    total: int | str
    success: bool | None


class _Sheet(Struct):
    scores: dict[Ability, int]
    level: int = 1
    numbers: dict[str, int] = {}
    class_numbers: dict[str, int] = {}
    armour_class: int | None = None

    @property
    def variables(self) -> dict[str, int]:
        named = self.class_numbers | self.numbers | {"level": self.level}
        if self.armour_class is not None:
            named["ac"] = self.armour_class
        return named | character_variables(self.scores)


class _Claim(Struct):
    """The fields of any kind of event that can hold free dice, or scores that they use."""

    kind: str
    roll: str | None = None
    character: str | None = None
    throw: ClaimedThrow | None = None
    throws: tuple[ClaimedThrow, ...] = ()
    sheet: _Sheet | None = None
    dice: dict[Ability, tuple[int, ...]] | None = None


@define
class FreeDice:
    """Give `observe` a log's events, oldest first. Raises `BrokenProofError`."""

    _KINDS = ("dice_rolled", "dice_revealed", "said", "character_added", "character_changed")

    _variables: dict[str | None, dict[str, int]] = field(init=False, factory=dict)
    _unrevealed: dict[str | None, ClaimedThrow] = field(init=False, factory=dict)

    def observe(self, event: dict[str, Any]) -> None:
        if event["kind"] not in self._KINDS:
            return
        try:
            claim = msgspec.convert(event, _Claim)
        except msgspec.ValidationError as error:
            raise BrokenProofError(f"not a valid `{event['kind']}` event: {error}") from None
        if claim.sheet:
            self._variables[claim.character] = claim.sheet.variables
            _check_rolled_scores(claim.dice or {}, claim.sheet.scores)
        variables = self._variables.get(claim.character, {})
        if claim.kind == "dice_revealed":
            earlier = self._unrevealed.pop(claim.roll, claim.throw)
            require(earlier == claim.throw, "the revealed dice are not those that were rolled")
            variables = {}  # They may have changed since the roll.
        elif claim.throw and event.get("visibility") != "public":
            self._unrevealed[claim.roll] = claim.throw
        for throw in filter(None, (claim.throw, *claim.throws)):
            try:
                check_throw(throw, variables)
            except BrokenProofError as error:
                raise BrokenProofError(
                    f"{event.get('name')}, {throw.expression}: {error}"
                ) from None


def _check_rolled_scores(
    dice: Mapping[Ability, tuple[int, ...]], scores: Mapping[Ability, int]
) -> None:
    for ability, faces in dice.items():
        possible = all(1 <= face <= 6 for face in faces) and sum(faces) == scores.get(ability)
        require(possible, f"the dice for {ability.upper()} do not give that score")


def check_throw(throw: ClaimedThrow, variables: Mapping[str, int]) -> None:
    dice = [die for term in throw.terms for die in term.dice]
    for die in dice:
        faces = range(-1, 2) if die.fate else range(1, die.sides + 1)
        require(die.face in faces, f"a d{'F' if die.fate else die.sides} cannot show {die.face}")
    # An event does not say which dialect the table had, so any may explain it.
    problems = []
    for dialect in get_args(Dialect):
        try:
            expression = parse(
                throw.expression, dialect, variables, max_dice=_NO_LIMIT, max_length=_NO_LIMIT
            )
            if _can_replay(expression, dice):
                _replay(expression, throw, dice)
            return
        except BrokenProofError as error:
            problems.append(str(error))
        except DiceError as error:
            if error.cause == "unknown_variable":
                return  # The sheet is not in this file.
    raise BrokenProofError(problems[0] if problems else "that is no roll")


def _can_replay(expression: Expression, dice: Iterable[_Die]) -> bool:
    sorts = any(term.modifiers.sort for term in dice_in(expression.root))
    for die in dice:
        # Sorting loses the order of the throws, on which rerolls and explosions depend.
        if sorts and {"rerolled", "added"}.intersection(die.marks):
            return False
        # Version 1.0 rolled a d666 as one die of 666 sides.
        if die.sides == 666 and not _is_digit_face(die):
            return False
    return True


def _replay(expression: Expression, throw: ClaimedThrow, dice: list[_Die]) -> None:
    """Roll the expression again, with the recorded faces as its dice."""
    recorded = deque(dice)
    digits: deque[int] = deque()

    def next_face(sides: int) -> int:
        if not digits:
            require(recorded, "some of its dice are missing")
            die = recorded.popleft()
            if die.sides == sides:
                return die.face + 2 if die.fate else die.face
            require(sides == 6 and _is_digit_face(die), "its dice do not fit its notation")
            digits.extend(map(int, str(die.face)))
        return digits.popleft()

    roll = expression.roll(next_face)
    require(not recorded and not digits, "it has too many dice")
    due = Counter(_Die(d.sides, d.face, d.fate, d.marks) for t in roll.terms for d in t.dice)
    if _is_released_tally(throw.expression, Counter(dice) - due):
        return
    total = roll.total
    require(str(throw.total) == str(total), f"`total` is {throw.total}, but should be {total}")
    require(throw.success == roll.success, f"`success` should be {roll.success}")
    require(due == Counter(dice), "its dice are not marked as its notation says")


def _is_digit_face(die: _Die) -> bool:
    digits = str(die.face)
    fits = len(digits) == len(str(die.sides)) and set(digits) <= set("123456")
    return die.sides in _DIGIT_DICE and fits


def _is_released_tally(notation: str, differing: Collection[_Die]) -> bool:
    """Version 1.0 counted a face that is both a success and a failure as -1, and marked it so."""
    only_failures = bool(differing) and all("failure" in die.marks for die in differing)
    return only_failures and _DEDUCTS_FAILURES.search(notation) is not None
