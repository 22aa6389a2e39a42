"""One socket: an HTTP request for a page, or a WebSocket that carries a session.

It drives websockets' sans-I/O protocol directly. That costs a third of the memory of its asyncio
server, and lets a broadcast be framed once and written without a task for each reader.
"""

import asyncio
from http import HTTPStatus
from typing import Protocol, cast

import attrs
from websockets import Subprotocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from tableside_protocol import CloseCode
from tableside_protocol.codecs import CODECS

from ..service import Service, Session
from ..slices import in_turn
from .addresses import Addresses, site_of
from .frames import ENCODERS, lone_message, size_on_wire
from .http import Site, plain_response

_SUBPROTOCOLS = [Subprotocol(name) for name in CODECS]
_DATA = (Opcode.BINARY, Opcode.TEXT, Opcode.CONT)
_BYTES_AT_ONCE = 512
"""More than this, in several frames, waits its turn: many connections may have sent as much."""
_STEP_BYTES = 4096
_FRAMES_AT_ONCE = 64
_FLOOD_FRAMES_PER_SECOND = 1000
_LINGER_SECONDS = 15
"""How long a peer has to take our last bytes and hang up."""


class Host(Protocol):
    """What a connection needs of its server."""

    service: Service
    site: Site
    addresses: Addresses
    seconds: int

    def connected(self, connection: "Connection") -> None: ...

    def disconnected(self, connection: "Connection") -> None: ...


@attrs.define(eq=False, repr=False)
class Connection(asyncio.Protocol):
    """The service's `Peer`."""

    _host: Host
    address: str = attrs.field(init=False, default="")
    heard: int = attrs.field(init=False)
    """When the peer last sent anything, by the host's clock."""
    _session: Session | None = attrs.field(init=False, default=None)
    _transport: asyncio.Transport = attrs.field(init=False)
    _websocket: ServerProtocol = attrs.field(init=False)
    _unparsed: int = attrs.field(init=False, default=0)
    """The bytes that websockets has been given and has not yet made into frames."""
    _fragments: bytearray | None = attrs.field(init=False, default=None)
    _behind: bool = attrs.field(init=False, default=False)
    """Some of what was written still waits for the peer to read."""
    _largest_write: int = attrs.field(init=False, default=0)
    _holds: int = attrs.field(init=False, default=0)
    _counted: bool = attrs.field(init=False, default=False)
    _deadline: asyncio.TimerHandle | None = attrs.field(init=False, default=None)

    # For the event loop

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        host, limits = self._host, self._host.service.limits
        self._transport = cast(asyncio.Transport, transport)
        # So that `pause_writing` tells of any backlog, and uvloop writes without queueing first.
        self._transport.set_write_buffer_limits(high=0)
        self._websocket = ServerProtocol(subprotocols=_SUBPROTOCOLS, max_size=limits.message_bytes)
        self.heard = host.seconds
        host.connected(self)
        self._set_deadline(limits.join_seconds)
        peer = transport.get_extra_info("peername")
        self.address = peer[0] if peer else ""
        if not host.addresses.is_proxy(self.address):
            self._admit(self.address)

    def data_received(self, data: bytes) -> None:
        self.heard = self._host.seconds
        between_messages = not self._unparsed and self._fragments is None
        if between_messages and self._session and (message := lone_message(data)) is not None:
            self._session.receive(message)
        elif self._session and len(data) > _BYTES_AT_ONCE:
            self._parse_later(data)
        else:
            self._parse(data)

    def pause_writing(self) -> None:
        self._behind = True

    def resume_writing(self) -> None:
        self._behind = False

    def connection_lost(self, error: Exception | None) -> None:
        self._clear_deadline()
        if self._counted:
            self._host.addresses.release(self.address)
        self._host.disconnected(self)
        session, self._session = self._session, None
        if session:
            session.end()

    # For the service

    @property
    def open(self) -> bool:
        return self._session is not None

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def send(self, frames: bytes) -> None:
        """Write whole frames, or drop a reader who has let too many pile up."""
        if self._session is None:
            return
        if self._behind:
            # One large state or commit is no fault of the reader's, so the largest is not counted.
            if self.unsent - self._largest_write > self._host.service.limits.queued_bytes:
                self._host.service.counters.slow_readers += 1
                self.abort()
                return
            self._largest_write = max(self._largest_write, len(frames))
        else:
            self._largest_write = len(frames)
        self._transport.write(frames)

    def close(self, code: int, reason: str) -> None:
        if self._websocket.state is State.OPEN:
            self._websocket.fail(code, reason)
            self._flush()
        elif self._websocket.state is State.CONNECTING:
            self._transport.close()

    def joined(self, largest_message: int) -> None:
        self._clear_deadline()
        self._websocket.max_message_size = largest_message

    def hold_reading(self) -> None:
        """Make the sender wait, until `release_reading` has been called as often."""
        self._holds += 1
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def release_reading(self) -> None:
        self._holds -= 1
        if not self._holds and not self._transport.is_closing():
            self._transport.resume_reading()

    # For the server

    def ping(self) -> None:
        if self._websocket.state is State.OPEN:
            self._websocket.send_ping(b"")
            self._flush()

    def abort(self) -> None:
        self._end_session()
        self._transport.abort()

    def _parse(self, data: bytes) -> None:
        """Take a step at a time, so that no flood of tiny frames can hold the loop."""
        step, rest = data[:_STEP_BYTES], data[_STEP_BYTES:]
        self._unparsed += len(step)
        self._websocket.receive_data(step)
        events = self._websocket.events_received()
        for event in events:
            if isinstance(event, Frame):
                self._unparsed -= size_on_wire(event)
                if event.opcode in _DATA:
                    self._receive(event)
            elif isinstance(event, Request):
                self._unparsed = 0  # A client sends nothing more until it is answered.
                self._answer(event)
        self._flush()
        if len(events) > _FRAMES_AT_ONCE and self._host.service.limits.rates:
            self._parse_later(rest, pause=len(events) / _FLOOD_FRAMES_PER_SECOND)
        elif rest:
            self._parse_later(rest)

    def _parse_later(self, data: bytes, pause: float = 0) -> None:
        def resume() -> None:
            if data and not self._transport.is_closing():
                self._parse(data)
            self.release_reading()

        self.hold_reading()
        asyncio.get_running_loop().call_later(pause, in_turn, resume)

    def _receive(self, frame: Frame) -> None:
        message = self._fragments or bytearray()
        message += frame.data
        self._fragments = None if frame.fin else message
        if frame.fin and self._session:
            self._session.receive(bytes(message))

    def _answer(self, request: Request) -> None:
        if request.path.partition("?")[0] == "/ws":
            self._upgrade(request)
        else:
            # A client may end its side after the request, and hearing that would close ours.
            self.hold_reading()
            self._host.service.tasks.spawn(self._serve_page(request))

    async def _serve_page(self, request: Request) -> None:
        self._respond(await self._host.site.respond(request))
        self.release_reading()

    def _upgrade(self, request: Request) -> None:
        if not self._counted:
            forwarded = request.headers.get_all("X-Forwarded-For")
            if not self._admit(self._host.addresses.client_behind(self.address, forwarded)):
                return
        self._respond(self._websocket.accept(request))
        # The parser holds on to the request, whose headers would be a third of our memory.
        request.headers.clear()
        if self._websocket.state is State.OPEN and not self._transport.is_closing():
            name = self._websocket.subprotocol or ""
            self._session = Session(self, ENCODERS[name], CODECS[name], self._host.service)

    def _admit(self, address: str) -> bool:
        self.address = site_of(address)
        self._counted = self._host.addresses.admit(self.address)
        if not self._counted:
            most = self._host.service.limits.connections_per_address
            refusal = f"This address already has {most} connections."
            self._respond(plain_response(HTTPStatus.TOO_MANY_REQUESTS, refusal))
        return self._counted

    def _respond(self, response: Response) -> None:
        if not self._websocket.close_expected():
            self._websocket.send_response(response)
            self._flush()

    def _flush(self) -> None:
        """Write what the protocol has to say for itself: responses, pongs and closes."""
        for data in self._websocket.data_to_send():
            if self._transport.is_closing():
                return
            if not data:
                # Closing outright could reset the connection before the peer has read why.
                self._end_session()
                self._transport.write_eof()
                self._set_deadline(_LINGER_SECONDS)
            elif self._session:
                self.send(data)
            else:
                self._transport.write(data)

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            # Not at once: this may be the middle of a broadcast to the session's room.
            asyncio.get_running_loop().call_soon(session.end)

    def _set_deadline(self, seconds: float) -> None:
        self._clear_deadline()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._overdue)

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _overdue(self) -> None:
        if self._session:
            seconds = self._host.service.limits.join_seconds
            self.close(CloseCode.JOIN_TIMEOUT, f"join a table within {seconds} seconds")
        else:
            self.abort()
