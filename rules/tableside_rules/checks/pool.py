"""The d6 pool: the harder the task, the more dice must stay within the score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..abilities import Ability, require_score
from ..check import Check, Modifier
from ..errors import RuleError

_MAX_DICE = 20

# A frozen dataclass is slow to make, and the same few pools are called for again and again.
_shared_check = lru_cache(maxsize=1024, typed=True)(Check)


@dataclass(frozen=True, slots=True)
class Rung:
    """A step of the difficulty ladder. `fits` says which tasks and approaches belong on it."""

    name: str
    dice: int
    fits: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.dice <= _MAX_DICE:
            raise RuleError(f"a rung has 1 to {_MAX_DICE} dice, not {self.dice}")


LADDER = (
    Rung("easy", 1, "an easy task, or any task with a very good approach"),
    Rung("normal", 2, "an ordinary task, or an easy one with a doubtful approach"),
    Rung("challenging", 3, "a challenging task, or a poor approach"),
    Rung("difficult", 5, "a difficult task, or an approach that is plain wrong"),
    Rung("impossible", 8, "an impossible task, or a plan that amounts to one"),
)


def pool(
    score: int,
    difficulty: str,
    *,
    ability: Ability | None = None,
    steps: int = 0,
    explode: bool = False,
    modifiers: Iterable[Modifier] = (),
    ladder: Sequence[Rung] = LADDER,
) -> Check:
    """Roll the rung's dice at or under the score. Positive `steps` lead to easier rungs."""
    require_score(score)
    asked = _place_on(ladder, difficulty)
    rung = ladder[min(max(asked - steps, 0), len(ladder) - 1) if steps else asked]
    return _shared_check(
        rule="pool",
        ability=ability,
        score=score,
        difficulty=rung.name,
        asked=ladder[asked].name,
        dice=rung.dice,
        explode=explode,
        base=score,
        modifiers=tuple(modifiers),
    )


def _place_on(ladder: Sequence[Rung], difficulty: str) -> int:
    wanted = difficulty.casefold()
    for place, rung in enumerate(ladder):
        if rung.name.casefold() == wanted:
            return place
    known = ", ".join(rung.name for rung in ladder)
    raise RuleError(f"difficulty {difficulty!r} is not on the ladder: {known}")
