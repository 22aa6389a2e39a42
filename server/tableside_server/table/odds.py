"""Odds in the shapes that the pages draw."""

import math
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

from tableside_protocol import messages as m
from tableside_rules import Check, Rung, d20, notation, pool

from ..numbers import exact, if_short
from .game import Context
from .game.terms import line_up

_SCORES = range(3, 19)
_MOST_BARS = 120


def call_odds(command: m.Odds, context: Context) -> m.CallOdds:
    lineup = line_up(command, context)
    reply = m.CallOdds(odds=[], lacking=lineup.lacking)
    for each in lineup.entrants:
        race, class_ = command.check.knacks(each.character, each.adjustment, context.table.settings)
        chances: m.Chances = {
            "character": each.character.id,
            "terms": each.terms,
            "odds": str(each.terms.odds),
            "race": race,
            "class": class_,
            "ability": each.terms.score is not None,
        }
        reply["odds"].append(chances)
    if lineup.odds is not None:
        reply["group"] = str(lineup.odds)
    if lineup.tie is not None:
        reply["tie"] = str(lineup.tie)
    return reply


def odds_by_score(ladder: Sequence[Rung]) -> m.OddsByScore:
    def row(checks: Iterable[Check]) -> list[str]:
        return [str(check.odds) for check in checks]

    rungs = [
        m.RungOdds(
            name=rung.name,
            dice=rung.dice,
            plain=row(pool(score, rung.name, ladder=ladder) for score in _SCORES),
            exploding=row(pool(score, rung.name, ladder=ladder, explode=True) for score in _SCORES),
        )
        for rung in ladder
    ]
    return m.OddsByScore(scores=list(_SCORES), rungs=rungs, d20=row(map(d20, _SCORES)))


def distribution(expression: notation.Expression) -> m.Distribution:
    """This can take a second, so it must not run on the event loop."""
    odds = notation.odds(expression)
    totals = list(odds.chances)
    width = -(-len(totals) // _MOST_BARS) or 1
    # With no lowest total, those that are not listed lie below the first bar.
    bars, at_least = [], 1 - odds.rest if odds.min is None else Fraction(1)
    for start in range(0, len(totals), width):
        group = totals[start : start + width]
        chance = sum((odds.chances[total] for total in group), Fraction())
        bars.append(
            m.Bar(
                low=exact(group[0]),
                high=exact(group[-1]),
                chance=_as_float(chance),
                at_least=_as_float(at_least),
                exact=if_short(chance),
            )
        )
        at_least -= chance
    return m.Distribution(
        meaning=expression.meaning,
        warnings=list(expression.warnings),
        min=None if odds.min is None else exact(odds.min),
        max=None if odds.max is None else exact(odds.max),
        mean=None if odds.mean is None else if_short(odds.mean),
        mean_decimal=None if odds.mean is None else float(odds.mean),
        bars=bars,
        rest=float(odds.rest),
    )


def _as_float(chance: Fraction) -> float:
    """Never rounded to 0 or 1, which a page would show as a certainty."""
    if chance in (0, 1):
        return float(chance)
    return min(max(float(chance), sys.float_info.min), math.nextafter(1, 0))
