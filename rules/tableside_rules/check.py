"""What every rule comes down to: some dice, a number to meet, and named modifiers."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from .abilities import ABILITIES, Ability
from .chances import chance_of, ways_by_total
from .errors import RuleError
from .sources import DiceSource, given_dice

Outcome: TypeAlias = Literal["success", "failure", "void"]
Keep: TypeAlias = Literal["best", "worst"]
HiddenShows: TypeAlias = Literal["dice", "outcome"]


@dataclass(frozen=True, slots=True)
class Modifier:
    """A named help (positive) or hindrance (negative)."""

    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.value:+} {self.name}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """The terms of one character's roll, made by a rule's function or by `Rule.check`.

    A new field must default to None: the seal leaves None out, so stored seals stay valid.
    """

    rule: str
    ability: Ability | None = None
    score: int | None = None
    difficulty: str | None = None
    asked: str | None = None
    """The rung that the referee named, before this character's steps led to `difficulty`."""
    dice: int = 1
    sides: int = 6
    explode: bool = False
    """Each original die on its top face adds one more die, which never explodes."""
    base: int
    """The number to meet, before modifiers."""
    modifiers: tuple[Modifier, ...] = ()
    roll_high: bool = False
    """Modifiers go on the total, which must reach `base`; else they raise the limit on it."""
    naturals: bool = False
    """The best that the dice can show always succeeds, and the worst always fails."""

    id: str | None = None
    name: str | None = None
    """The id and the name of the `Rule`, where `rule` is "defined"."""
    against: int | None = None
    """The referee's number."""
    goal: str | None = None
    """`base` in words, such as "Open locks 25"."""
    keep: Keep | None = None
    """Throw the dice twice, and keep the total that is better or worse for the roller."""
    hidden_shows: HiddenShows | None = None
    """What players see of a hidden roll. None means the dice, except in a pool."""

    @property
    def bonus(self) -> int:
        return sum([modifier.value for modifier in self.modifiers]) if self.modifiers else 0

    @property
    def dice_tell_difficulty(self) -> bool:
        """Whether a hidden roll must keep its dice from the players."""
        if self.hidden_shows is None:
            return self.difficulty is not None
        return self.hidden_shows == "outcome"

    @property
    def odds(self) -> Fraction:
        """The exact chance of success."""
        return chance_of(*self._dice, self._needed, self.roll_high, self.naturals)

    def roll(self, dice: DiceSource) -> "Result":
        faces = kept = self._throw(dice)
        if self.keep:
            second = self._throw(dice)
            faces, kept = faces + second, self._kept_of(faces, second)
        thrown = sum(kept)
        total = thrown + self.bonus if self.roll_high else thrown
        return Result(self, tuple(faces), total, self._margin(thrown) >= 0)

    def ways_by_margin(self) -> Counter[int]:
        """How many equally likely throws give each `Result.margin`."""
        margins: Counter[int] = Counter()
        for thrown, ways in ways_by_total(*self._dice).items():
            margins[self._margin(thrown)] += ways
        return margins

    @property
    def _dice(self) -> tuple[int, int, bool, bool | None]:
        keep_high = (self.keep == "best") == self.roll_high if self.keep else None
        return self.dice, self.sides, self.explode, keep_high

    @property
    def _needed(self) -> int:
        """What the faces alone must reach, or stay within."""
        return self.base - self.bonus if self.roll_high else self.base + self.bonus

    def _throw(self, dice: DiceSource) -> list[int]:
        faces = [dice(self.sides) for _ in range(self.dice)]
        if self.explode:
            faces += [dice(self.sides) for _ in range(faces.count(self.sides))]
        return faces

    def _kept_of(self, first: list[int], second: list[int]) -> list[int]:
        """The throw that counts: the first, if they are equal."""
        choose = max if (self.keep == "best") == self.roll_high else min
        return choose(first, second, key=sum)

    def _is_natural(self, thrown: int) -> bool:
        return self.naturals and not self.dice < thrown < self.dice * self.sides

    def _margin(self, thrown: int) -> int:
        margin = thrown - self._needed if self.roll_high else self._needed - thrown
        if not self._is_natural(thrown):
            return margin
        return max(margin, 0) if (thrown > self.dice) == self.roll_high else min(margin, -1)


@dataclass(frozen=True, slots=True)
class Result:
    """A roll as the dice fell, and the referee's last word on it, if any."""

    check: Check
    faces: tuple[int, ...]
    total: int
    success: bool
    ruling: Outcome | None = None

    @property
    def outcome(self) -> Outcome:
        """What stands: the ruling, or else the dice."""
        return self.ruling or ("success" if self.success else "failure")

    @property
    def dropped(self) -> tuple[int, ...]:
        """Under best or worst of two, the places in `faces` of the throw that did not count."""
        check = self.check
        if not check.keep:
            return ()
        dice = given_dice(self.faces)
        first, second = check._throw(dice), check._throw(dice)
        if check._kept_of(first, second) is first:
            return tuple(range(len(first), len(self.faces)))
        return tuple(range(len(first)))

    @property
    def margin(self) -> int:
        """By how much the dice succeeded (0 or more) or failed, which a natural also decides."""
        check = self.check
        return check._margin(self.total - check.bonus if check.roll_high else self.total)

    def overrule(self, *, success: bool) -> "Result":
        return self._ruled("success" if success else "failure")

    def void(self) -> "Result":
        return self._ruled("void")

    def again(self, dice: DiceSource) -> "Result":
        """Another attempt on the same terms."""
        return self.check.roll(dice)

    def _ruled(self, ruling: Outcome) -> "Result":
        if self.ruling == "void":
            raise RuleError("that roll is already void")
        return replace(self, ruling=ruling)

    def __str__(self) -> str:
        """The dice in words: `4 + 2 + 5 = 11, within Strength 12: success`.

        `verify` works these words out again, so rewording them would fail earlier exports.
        """
        check, dropped, kept = self.check, self.dropped, self.faces
        if dropped:
            kept = tuple(face for place, face in enumerate(kept) if place not in dropped)
        outcome = "success" if self.success else "failure"
        if check.naturals and check._is_natural(sum(kept)):
            return f"natural {sum(kept)}: {outcome}"
        thrown = " + ".join(map(str, kept))
        if dropped:
            thrown += f" [{check.keep} of {sum(kept)} and {sum(self.faces) - sum(kept)}]"
        named = f" ({', '.join(map(str, check.modifiers))})" if check.modifiers else ""
        if check.roll_high:
            added = f"{named} = {self.total}" if named or len(kept) > 1 else ""
            relation = "reaches" if self.success else "short of"
            return f"{thrown}{added}, {relation} {check.goal or check.base}: {outcome}"
        if len(kept) > 1:
            thrown += f" = {self.total}"
        relation = "within" if self.success else "over"
        return f"{thrown}, {relation} {_limit_in_words(check, named)}: {outcome}"


def _limit_in_words(check: Check, named_modifiers: str) -> str:
    limit = str(check.base + check.bonus) if named_modifiers else ""
    if check.goal:
        base = check.goal
    elif check.dice == 1 and check.sides == 6 and check.difficulty is None:
        base, limit = f"{check.base} in 6", f"{limit} in 6"
    else:
        base = f"{ABILITIES[check.ability] if check.ability else 'score'} {check.base}"
    return f"{base}{named_modifiers} = {limit}" if named_modifiers else base
