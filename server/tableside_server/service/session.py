"""One client's commands, taken in the order in which they came."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeAlias, TypeVar

import attrs

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.codecs import Codec, MalformedError
from tableside_protocol.messages import CATALOGUE

from ..dispatch import register
from ..failures import refusal_for
from ..journal import Reading, Reply, Write
from ..table.access import dead_link, grant_for
from ..table.game import Context
from ..table.state import Table
from .member import Member
from .rates import Allowance
from .room import Room
from .service import Service
from .unread import LARGE_REPLY_BYTES

_MESSAGE_TOO_BIG = 1009
_BULKY = (m.AddCharacters, MalformedError)
"""Over `message_bytes`, a referee's party is still taken, and a faulty one told its fault."""
_MOST_OUTSTANDING = 256
"""Beyond this many unanswered commands the peer is not read, so the sender waits."""


@attrs.define(eq=False, repr=False)
class Session(Member):
    """Writes go to the table together, so that they can share a commit. Any other command waits
    for the writes before it, and holds back all that comes after it.
    """

    codec: Codec
    service: Service
    _room: Room | None = attrs.field(init=False, default=None)
    _backlog: list[m.Command] = attrs.field(init=False, factory=list)
    _writes_under_way: int = attrs.field(init=False, default=0)
    _read_under_way: bool = attrs.field(init=False, default=False)
    _holding: bool = attrs.field(init=False, default=False)

    def __attrs_post_init__(self) -> None:
        self.allowance = Allowance.under(self.service.limits)

    # For the peer

    def receive(self, message: bytes) -> None:
        self.service.counters.commands += 1
        command: m.Command | MalformedError
        try:
            command = self.codec.read_command(message)
        except MalformedError as error:
            command = error
        most = self.service.limits.message_bytes
        if len(message) > most and not isinstance(command, _BULKY):
            return self.peer.close(_MESSAGE_TOO_BIG, f"the message exceeds {most} bytes")
        if allowance := self.allowance:
            try:
                (allowance.pings if type(command) is m.Ping else allowance.commands).take(
                    "commands"
                )
            except RefusedError as refusal:
                return self.reply(command.id, refusal)
        if isinstance(command, MalformedError):
            return self.reply(command.id, command)
        self._backlog.append(command)
        return self._proceed()

    def end(self) -> None:
        """The peer has gone."""
        self._backlog.clear()
        if self._room:
            self._room.leave(self)

    # For handlers

    @property
    def room(self) -> Room:
        assert self._room, "the catalogue lets only joined sessions send this command"
        return self._room

    def enter(self, room: Room) -> None:
        if room.empty:
            self.service.poll_soon()  # Until then, other nodes do not know to notify this one.
        self._room = room
        room.enter(self)

    @asynccontextmanager
    async def table(self) -> AsyncIterator[Table]:
        """The table as it durably stands, if the session's key still opens it. Play waits."""
        async with self.room.journal.current() as table:
            if grant_for(table, self.key) is None:
                raise dead_link()
            yield table

    @asynccontextmanager
    async def reading(self, *, long: bool = False) -> AsyncIterator[Reading]:
        """The log so far, as this session may see it. Play goes on meanwhile."""
        async with self.room.scanning if long else self.room.paging:
            async with self.table() as table:
                reading = Reading.of(self.service.store, table, self.reader)
            yield reading

    def context(self, table: Table) -> Context:
        """What a decision would be given, for a read that asks what one would do."""
        assert self.seat, "the catalogue lets only seats send this command"
        return Context(self.service.environment, table, table.seats[self.seat], self.key, {})

    def write(self, command: m.Command) -> None:
        """Submit a write. Its reply comes through the room, after its events."""
        self._writes_under_way += 1
        self.room.journal.submit(Write(command, self))

    def reply(self, id: str | None, reply: Reply) -> None:
        room = None if isinstance(reply, RefusedError) else self._room
        self.send_reply(self.reply_frame(id, reply), room)

    def send_reply(self, frames: bytes, room: Room | None) -> None:
        """Raises `rate_limited` for a large reply, if too many others are still unread."""
        if len(frames) > LARGE_REPLY_BYTES and room:
            room.unread.admit(self.peer)
            self.service.unread.admit(self.peer)
        if room:
            room.crowd.catch_up(self)
        self.peer.send(frames)

    # For the room

    def answered(self) -> None:
        self._writes_under_way -= 1
        if self._backlog or self._holding:
            self._proceed()

    def count_refusal(self, refusal: RefusedError) -> None:
        self.service.counters.refusals[refusal.code] += 1

    def _proceed(self) -> None:
        backlog = self._backlog
        while backlog and not self._read_under_way and not self.service.draining:
            command = backlog[0]
            entry = CATALOGUE[type(command)]
            permitted = self.role in entry.senders
            if entry.writes and permitted:
                self.write(command)
            elif self._writes_under_way:
                break
            elif not permitted:
                self.reply(command.id, self._forbidden(command))
            elif type(command) is m.Ping:
                self.reply(command.id, {})
            else:
                handler, self._read_under_way = HANDLERS[type(command)]
                self.service.tasks.spawn(self._read(command, handler, self._read_under_way))
            del backlog[0]
        if self._holding != (len(backlog) + self._writes_under_way > _MOST_OUTSTANDING):
            self._holding = not self._holding
            (self.peer.hold_reading if self._holding else self.peer.release_reading)()

    async def _read(self, command: m.Command, handler: "Handler", in_order: bool) -> None:
        try:
            if (reply := await handler(command, self)) is not None:
                self.reply(command.id, reply)
        except Exception as error:
            self.reply(command.id, refusal_for(error))
        if in_order:
            self._read_under_way = False
            self._proceed()

    def _forbidden(self, command: m.Command) -> RefusedError:
        name = command.__struct_config__.tag
        if self.role is None:
            return RefusedError("forbidden", f"join a table before you send {name}")
        if isinstance(command, m.Join):
            return RefusedError("conflict", "this connection has already joined a table")
        return RefusedError("forbidden", f"a {self.role} may not send {name}")


Handler: TypeAlias = Callable[[Any, Session], Awaitable[Reply | None]]
"""Returns the fields of the `ok`, or None if it has sent the reply itself."""
H = TypeVar("H", bound=Handler)

HANDLERS: dict[type[m.Command], tuple[Handler, bool]] = {}


def handles(handler: H) -> H:
    """Register a function for the type of its `command`."""
    return _register(handler, in_order=True)


def handles_out_of_order(handler: H) -> H:
    """The same for a slow command, which the session's later ones should not wait for."""
    return _register(handler, in_order=False)


def _register(handler: H, *, in_order: bool) -> H:
    entry: tuple[Handler, bool] = handler, in_order
    register(HANDLERS, handler, entry)
    return handler
