"""Evenings, and their statistics."""

from typing import Literal, TypedDict

from msgspec import Struct

from ..fields import Cursor, Id, Label
from .base import JOINED, REFEREE, Command, Event, reads, writes


class Evening(Struct, frozen=True):
    """A named stretch of the log."""

    id: str
    name: str


class PastEvening(TypedDict):
    id: str
    name: str
    started: int
    ended: int | None


class EveningList(TypedDict):
    evenings: list[PastEvening]


class Luck(Struct):
    """One character's checks: how many, how many succeeded, and the sum of their odds."""

    name: str
    rolls: int = 0
    successes: int = 0
    expected: float = 0


class Upset(Struct, frozen=True):
    """A check whose outcome had only this `chance`."""

    name: str
    label: str
    success: bool
    chance: str
    text: str


class Figures(Struct):
    """What the dice did in the latest evening. `faces["6"]` counts each face of the d6."""

    characters: dict[str, Luck] = {}
    faces: dict[str, list[int]] = {}
    unlikely: list[Upset] = []


class Statistics(TypedDict):
    stats: Figures


class StatsChanged(Struct, tag_field="type", tag="stats"):
    """For connections that follow the statistics."""

    stats: Figures


class Counts(TypedDict):
    """A check counts once, however many roll for it."""

    checks: int
    free_rolls: int
    turns: int
    revealed: int


class Summary(TypedDict):
    """`secrets` has the events of a page of what is unrevealed; go on from `after` while `more`.

    `left` counts the secrets on all pages, and `elsewhere` those in the rest of the log. A call in
    `abridged` was too large to send whole.
    """

    evening: Evening | None
    counts: Counts
    stats: Figures
    secrets: list[Event]
    more: bool
    after: str | None
    left: int
    elsewhere: int
    abridged: list[str]


@writes(REFEREE)
class StartEvening(Command):
    """Begin a named evening, ending any that is running. The statistics start afresh.

    With `unless_running`, it is refused if one is running.
    """

    name: Label
    cancel_calls: bool = False
    unless_running: bool = False


@writes(REFEREE)
class EndEvening(Command):
    """End the running evening. With `cancel_calls`, no call is left open.

    Given `evening`, it is refused if another is running.
    """

    cancel_calls: bool = False
    evening: Id | None = None


@reads(JOINED, EveningList)
class Evenings(Command):
    """The last 500 evenings, oldest first."""


@reads(JOINED, Statistics)
class Stats(Command):
    """The statistics. With `follow`, a `stats` frame brings them whenever they change."""

    follow: bool = False


@reads(REFEREE, Summary)
class Recap(Command):
    """An evening's figures and unrevealed secrets: by default the latest, or else the whole log.

    The `scope` `between` takes what was played outside any evening, and `all` the whole log.
    """

    evening: Id | None = None
    scope: Literal["evening", "between", "all"] = "evening"
    after: Cursor | None = None


class EveningStarted(Event, tag="evening_started"):
    """An evening begins."""

    evening: Evening


class EveningEnded(Event, tag="evening_ended"):
    """An evening is over."""

    evening: Evening
