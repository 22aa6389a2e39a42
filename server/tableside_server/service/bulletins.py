"""Frames that say how things stand, not what happened: only the latest matters."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from itertools import islice

import attrs

from tableside_protocol.messages import Figures, Presence, StatsChanged

from ..slices import in_turn
from ..store import Attendance
from ..table.state import Table
from ..table.views import figures_view
from .crowd import CROWD
from .member import Broadcast, Member

NOBODY = Attendance(frozenset(), 0)

_STATS_SECONDS = 0.25


@attrs.define
class _Throttle:
    """Acts at once if it has been quiet, and otherwise once more when the pause is over."""

    _action: Callable[[], None]
    _pausing: bool = False
    _due: bool = False

    def ask(self, pause: float) -> None:
        self._due = self._pausing
        if not self._pausing:
            if pause:
                self._pausing = True
                asyncio.get_running_loop().call_later(pause, self._resume, pause)
            self._action()

    def _resume(self, pause: float) -> None:
        self._pausing = False
        if self._due:
            self.ask(pause)


@attrs.define
class _Rounds:
    """Sends the latest bulletin to members, `CROWD` of them to a turn."""

    _send: Callable[[Member], None]
    _owed: dict[Member, None] = attrs.Factory(dict)

    def start(self, members: Sequence[Member]) -> None:
        under_way = bool(self._owed)
        self._owed.update(dict.fromkeys(members))
        if not under_way:
            self._step()

    def _step(self) -> None:
        for member in list(islice(self._owed, CROWD)):
            del self._owed[member]
            self._send(member)
        if self._owed:
            in_turn(self._step)


@attrs.define(eq=False)
class PresenceBulletin:
    """Which seats are connected, on any node."""

    _seated: Collection[Member]
    _spectators: Collection[Member]
    _here: Attendance | None = attrs.field(init=False, default=None)
    _elsewhere: Attendance = attrs.field(init=False, default=NOBODY)
    _told: Attendance = attrs.field(init=False, default=NOBODY)
    _for_referees: Broadcast = attrs.field(init=False)
    _for_others: Broadcast = attrs.field(init=False)
    _throttle: _Throttle = attrs.field(init=False)
    _rounds: _Rounds = attrs.field(init=False)
    _leaving: bool = attrs.field(init=False, default=False)

    def __attrs_post_init__(self) -> None:
        self._throttle, self._rounds = _Throttle(self._tell), _Rounds(self._send)
        self._note(NOBODY)

    @property
    def here(self) -> Attendance:
        if self._here is None:
            seats = frozenset(member.seat for member in self._seated if member.seat)
            self._here = Attendance(seats, len(self._spectators))
        return self._here

    @property
    def spectators(self) -> int:
        return len(self._spectators) + self._elsewhere.spectators

    def entered(self, member: Member) -> None:
        before, self._here = self._told, None
        self._changed()
        if not _is_news(member, before, self._told):
            self._send(member)

    def left(self) -> None:
        """Those who leave in one pass of the loop make one bulletin."""
        self._here = None
        if not self._leaving:
            self._leaving = True
            asyncio.get_running_loop().call_soon(self._changed)

    def elsewhere(self, attendance: Attendance) -> None:
        if attendance != self._elsewhere:
            self._elsewhere = attendance
            self._changed()

    def _changed(self) -> None:
        self._leaving = False
        self._throttle.ask(1 if len(self._seated) + len(self._spectators) > CROWD else 0)

    def _tell(self) -> None:
        before = self._told
        now = Attendance(self.here.seats | self._elsewhere.seats, self.spectators)
        self._note(now)
        listeners = [*self._seated, *(self._spectators if now.seats != before.seats else ())]
        self._rounds.start([member for member in listeners if _is_news(member, before, now)])

    def _note(self, attendance: Attendance) -> None:
        self._told, seats = attendance, sorted(attendance.seats)
        self._for_referees = Broadcast(Presence(seats, attendance.spectators))
        self._for_others = Broadcast(Presence(seats, None))

    def _send(self, member: Member) -> None:
        (self._for_referees if member.role == "referee" else self._for_others).send_to(member)


def _is_news(member: Member, before: Attendance, now: Attendance) -> bool:
    return now != before if member.role == "referee" else now.seats != before.seats


@attrs.define(eq=False)
class StatsBulletin:
    """One audience's statistics. They are timed apart, so that neither tells of the other."""

    _reader: str
    followers: set[Member] = attrs.field(init=False, factory=set)
    _latest: Broadcast = attrs.field(init=False, factory=lambda: Broadcast(StatsChanged(Figures())))
    _throttle: _Throttle = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        rounds = _Rounds(lambda member: self._latest.send_to(member))
        self._throttle = _Throttle(lambda: rounds.start(list(self.followers)))

    def follow(self, member: Member, table: Table) -> None:
        if not self.followers:
            self._note(figures_view(table, self._reader))
        self.followers.add(member)

    def update(self, table: Table) -> None:
        figures = figures_view(table, self._reader)
        if figures != self._latest.message.stats:
            self._note(figures)
            self._throttle.ask(_STATS_SECONDS)

    def _note(self, figures: Figures) -> None:
        # A copy, because by the time it is sent the table may hold rolls not yet durable.
        self._latest = Broadcast(StatsChanged(deepcopy(figures)))
