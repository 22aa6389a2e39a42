"""How `tableside odds` prints checks, and the options that every rule has."""

import json
from collections.abc import Callable, Mapping, Sequence

import click

from tableside_rules import Check, Modifier

from ..numbers import percent, ratio

modifier_option = click.option(
    "--modifier", type=click.IntRange(-100, 100), default=0, help="Positive helps."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def named(modifier: int) -> list[Modifier]:
    return [Modifier("modifier", modifier)] if modifier else []


def show_table(
    by: str, values: Sequence[int], columns: Mapping[str, Callable[[int], Check]], as_json: bool
) -> None:
    """A row for each value, such as a score. A table of one cell is shown as one check."""
    if len(values) == len(columns) == 1:
        (check,) = columns.values()
        show_one(check(values[0]), as_json)
        return
    rows = {each: {name: check(each).odds for name, check in columns.items()} for each in values}
    if as_json:
        table = [
            {by: each, "success": {name: ratio(odds) for name, odds in row.items()}}
            for each, row in rows.items()
        ]
        click.echo(json.dumps(table))
        return

    from rich import box, print
    from rich.table import Column, Table

    grid = Table(*(Column(name, justify="right") for name in (by, *columns)), box=box.SIMPLE)
    for each, row in rows.items():
        grid.add_row(str(each), *map(percent, row.values()))
    print(grid)


def show_one(check: Check, as_json: bool) -> None:
    thrown = f"{check.dice}d{check.sides}"
    if as_json:
        fields = {"success": ratio(check.odds), "failure": ratio(1 - check.odds)}
        click.echo(json.dumps({**fields, "rule": check.id or check.rule, "dice": thrown}))
        return
    if check.roll_high:
        goal = f"{thrown}{check.bonus:+} at or over {check.base}"
    else:
        goal = f"{thrown}{', exploding,' * check.explode} at or under {check.base + check.bonus}"
    click.echo(f"{goal}: {check.odds} ({percent(check.odds)})")
