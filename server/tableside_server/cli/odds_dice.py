"""`tableside odds dice`: the exact odds of a dice expression."""

import json
import math
from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate, pairwise

import click

from tableside_rules.notation import Dialect, DiceError, Expression, Odds, odds, parse

from ..numbers import exact, percent, ratio
from ..text import terminal_safe

_MAX_BARS = 40
_BAR_WIDTH = 40
_TOO_RARE_TO_DRAW = 0.0001


@click.command()
@click.option(
    "--dialect",
    type=click.Choice(["common", "roll20", "foundry"], case_sensitive=False),
    default="common",
    help="Whose reading to take where Roll20 and Foundry differ.",
)
@click.option("--json", "as_json", is_flag=True, help="Print exact fractions as JSON.")
@click.argument("text", nargs=-1, required=True)
def dice(dialect: Dialect, as_json: bool, text: tuple[str, ...]) -> None:
    """The odds of a dice expression, such as 4d6kh3 or "3d6<=12"."""
    try:
        expression = parse(" ".join(text), dialect)
        result = odds(expression)
    except DiceError as error:
        raise click.ClickException(terminal_safe(str(error))) from error
    if as_json:
        click.echo(json.dumps(_as_json(expression, result)))
    else:
        _print_chart(expression, result)


def _as_json(expression: Expression, result: Odds) -> dict[str, object]:
    mean = None if result.mean is None else ratio(result.mean)
    unbounded = result.min is None or result.max is None
    return {
        "min": None if result.min is None else exact(result.min),
        "max": None if result.max is None else exact(result.max),
        **({"mean": None, "limit_mean": mean} if unbounded else {"mean": mean}),
        "meaning": expression.meaning,
        "warnings": expression.warnings,
        "chances": {str(total): ratio(chance) for total, chance in result.chances.items()},
        "rest": ratio(result.rest),
    }


def _print_chart(expression: Expression, result: Odds) -> None:
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, emoji=False, highlight=False)
    console.print(terminal_safe(f"{expression.text}: {expression.meaning}"), style="bold")
    for warning in expression.warnings:
        console.print(terminal_safe(f"Warning: {warning}"), style="yellow")
    console.print(_summary(result))

    bars = _bars(result.chances)
    if bars:
        block = "#" if console.options.ascii_only else "█"
        tallest = max(chance for _, chance in bars) or 1
        chart = Table(box=None)
        chart.add_column("Total", justify="right")
        chart.add_column("Chance", justify="right")
        chart.add_column(style="cyan", no_wrap=True, overflow="crop")
        for totals, chance in bars:
            chart.add_row(totals, percent(chance, 2), block * round(_BAR_WIDTH * chance / tallest))
        console.print(chart)
    if result.rest:
        console.print(f"Any other total: {percent(result.rest, 2)}")


def _summary(result: Odds) -> str:
    least = "no lowest total" if result.min is None else f"lowest {result.min}"
    most = "no highest total" if result.max is None else f"highest {result.max}"
    mean = "" if result.mean is None else f", mean {float(result.mean):.6g}"
    return f"{least.capitalize()}, {most}{mean}"


def _bars(chances: dict[Fraction, Fraction]) -> list[tuple[str, float]]:
    """One bar a total. When there are too many, neighbours share one, as does each rare end."""
    totals = list(chances)
    shares = [float(chance) for chance in chances.values()]
    cuts = list(range(len(totals) + 1))
    if len(totals) > _MAX_BARS:
        start, stop = _rare_run(shares), len(shares) - _rare_run(shares[::-1])
        width = max(1, math.ceil((stop - start) / (_MAX_BARS - 2)))
        cuts = sorted({0, *range(start, stop, width), stop, len(totals)})
    return [
        (f"{totals[a]}" + (f" to {totals[b - 1]}" if b - a > 1 else ""), sum(shares[a:b]))
        for a, b in pairwise(cuts)
    ]


def _rare_run(shares: list[float]) -> int:
    """How many of the first totals are, all together, too rare to draw."""
    return bisect_left(list(accumulate(shares)), _TOO_RARE_TO_DRAW)
