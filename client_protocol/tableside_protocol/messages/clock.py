"""The turn clock, with its lights and timers."""

from typing import Literal, TypeAlias

from msgspec import Struct

from ..fields import Count, Id, Name
from .base import REFEREE, Command, Event, writes

ClockChange: TypeAlias = Literal[
    "turn", "rest", "reset", "kindled", "doused", "handed", "timer_set", "timer_stopped", "undone"
]


class Light(Struct, frozen=True):
    """A burning light: `left` of its `turns` remain. `bearer` is the character who carries it."""

    id: str
    name: str
    turns: int
    left: int
    bearer: str | None = None


class Timer(Struct, frozen=True):
    """Something that lasts for `left` more of its `turns`, such as a spell."""

    id: str
    name: str
    turns: int
    left: int


class Clock(Struct, frozen=True):
    """Dungeon time. `turn` counts the turns that have passed. `undoable` is the last change."""

    turn: int = 0
    since_rest: int = 0
    rest_due: bool = False
    lights: tuple[Light, ...] = ()
    timers: tuple[Timer, ...] = ()
    undoable: ClockChange | None = None


@writes(REFEREE)
class AdvanceTurn(Command):
    """Let one turn pass, which the party may spend at `rest`."""

    rest: bool = False


@writes(REFEREE)
class ResetClock(Command):
    """Go back to turn 0, rested and with no lights or timers."""


@writes(REFEREE)
class UndoClock(Command):
    """Take back the clock's last change. What it rolled stands, and is not rolled again.

    Given `change`, it is refused if the last change is of another kind.
    """

    change: ClockChange | None = None


@writes(REFEREE)
class Kindle(Command):
    """Light one of the table's `lights`, by name. `bearer` is a character of the party."""

    source: Name
    bearer: Id | None = None


@writes(REFEREE)
class HandLight(Command):
    """Give a burning light to a character of the party, or with null to no one."""

    light: Id
    bearer: Id | None


@writes(REFEREE)
class Douse(Command):
    """Put a light out."""

    light: Id


@writes(REFEREE)
class SetTimer(Command):
    """Count down some turns under a name. Everyone sees it."""

    name: Name
    turns: Count


@writes(REFEREE)
class StopTimer(Command):
    """Remove a timer before it runs out."""

    timer: Id


class ClockChanged(Event, tag="clock_changed"):
    """The clock now.

    `lights` names those that were kindled, handed over or doused, or that burnt out, and `bearers`
    has a name or null for each. `timers` names those that were set or stopped, or that ran out.
    """

    clock: Clock
    change: ClockChange
    lights: tuple[str, ...]
    bearers: tuple[str | None, ...] = ()
    timers: tuple[str, ...] = ()
