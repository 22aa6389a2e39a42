"""Commands that are decided and folded in, but not yet durable and so not yet shown."""

from collections.abc import Mapping, Sequence
from functools import partial
from hashlib import blake2b
from typing import Any, Protocol, TypeAlias

import attrs
from msgspec import Struct, msgpack

from tableside_protocol import RefusedError
from tableside_protocol import messages as m

from ..slices import Slice, preempted
from ..store import Batch, Head, Row
from ..table.access import dead_link
from ..table.facts import AnyFact
from ..table.fold import advance, record_next
from ..table.game import Context, Environment, NotInMemoryError, decide
from ..table.keys import hash_key
from ..table.records import Record
from ..table.state import Table
from ..table.views import Views
from .formats import earlier_spellings
from .quota import require_space, stored_size, warning
from .rows import to_row

Reply: TypeAlias = Mapping[str, Any] | RefusedError
"""The fields of an `ok`, or a refusal."""

_FULL_BYTES = 256 * 1024

# A decision cannot pause. Most take time in proportion to their command, but these do not.
_MAY_DO_MUCH = {m.AdvanceTurn, m.RollTable, m.FoesAttack, m.RevealMany, m.DiscardFolder}
_LARGE_COMMAND_BYTES = 1024

_encode = msgpack.Encoder(order="deterministic").encode


class Sender(Protocol):
    """The seated client that a write comes from."""

    seat: str | None
    key: str
    key_hash: str

    def use_key(self, key: str) -> None:
        """Their own command has replaced their key with this one."""

    def require_credit(self) -> None:
        """Raise `rate_limited` if they must wait before they add to the log."""

    def charge(self, size: int) -> None:
        """Their command adds this many bytes to the log."""


@attrs.define(eq=False)
class Write:
    """A command that may add to the log."""

    command: m.Command
    sender: Sender
    receipt_key: bytes = attrs.field(init=False)
    """What the store knows it by. Seats choose their ids independently."""

    def __attrs_post_init__(self) -> None:
        self.receipt_key = _digest(f"{self.sender.seat} {self.command.id}".encode())


class _Receipt(Struct, array_like=True, gc=False):
    """Stored with a command, for answering a repeat of it."""

    digest: bytes
    reply: dict[str, Any]
    key_hash: str | None


@attrs.define
class Draft:
    """One commit in the making. It changes `table` in place."""

    table: Table
    _environment: Environment
    news: list[Views] = attrs.Factory(list)
    """What the listener has yet to hear, in the log's order."""
    replies: list[tuple[Write, Reply]] = attrs.field(init=False, factory=list)
    rows: list[Row] = attrs.field(init=False, factory=list)
    new_key: tuple[Sender, str] | None = attrs.field(init=False, default=None)
    """A sender who replaced their own key, and the key that they go on with once it is durable."""
    closed: bool = attrs.field(init=False, default=False)
    """Further writes belong in the next commit."""
    size: int = attrs.field(init=False, default=0)
    """The bytes of its rows' bodies."""
    slice: Slice = attrs.field(init=False, factory=Slice)
    after: Head = attrs.field(init=False)
    _now: int = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.after = Head(self.table.seq, self.table.at)
        self._now = self._environment.now()

    async def add(self, write: Write, recalled: Mapping[str, Sequence[Record]] | None) -> None:
        """Decide a write and fold its facts in. A refusal changes nothing.

        `recalled` is None for an optimistic write, which has read nothing from the store.
        """
        command, sender = write.command, write.sender
        sender.require_credit()
        if self.table.stored_bytes >= self._environment.limits.table_bytes:
            require_space(self.table, self._environment.limits, command)
        context = self._context(sender, recalled or {})
        encoded = _encode(command)
        if len(encoded) > _LARGE_COMMAND_BYTES or type(command) in _MAY_DO_MUCH:
            decision = await preempted(partial(decide, command, context))
        else:
            decision = decide(command, context)
        if recalled is None and not decision.facts:
            # With no row to append, no conflict would show that memory is behind the log.
            raise NotInMemoryError(())
        key = decision.senders_key or (context.new_key(command) if decision.gives_key else None)
        reply = {**decision.reply} if decision.reply else {}
        receipt = _encode(_Receipt(_digest(encoded), reply, key and hash_key(key)))
        sender.charge(await self.extend(decision.facts, write.receipt_key, receipt))
        self.replies.append((write, {**reply, "key": key} if key else reply))
        if decision.senders_key:
            self.new_key = sender, decision.senders_key
        self.closed = self.size > _FULL_BYTES or self.new_key is not None

    def repeat(self, write: Write, stored: bytes) -> None:
        """Answer a write that is already in the log as it was answered the first time."""
        context = self._context(write.sender, {})
        receipt = msgpack.decode(stored, type=_Receipt)
        spellings = map(msgpack.encode, earlier_spellings(write.command))
        if receipt.digest not in map(_digest, [_encode(write.command), *spellings]):
            raise RefusedError("conflict", "id: this seat has used that id for a different command")
        if receipt.key_hash is not None:
            # Keys are not stored. It is the one that the command derives, or the sender's by now.
            keys = {hash_key(key): key for key in (context.new_key(write.command), context.key)}
            if receipt.key_hash not in keys:
                raise RefusedError(
                    "conflict", "that command is done, and only the link that sent it has its key"
                )
            receipt.reply["key"] = keys[receipt.key_hash]
        self.replies.append((write, receipt.reply))

    async def extend(
        self, facts: Sequence[AnyFact], command: bytes | None = None, receipt: bytes | None = None
    ) -> int:
        """Fold facts in and make their rows, the last with the receipt. Returns their size."""
        table, rows, size, stored_before = self.table, self.rows, 0, self.table.stored_bytes
        for fact in facts:
            if self.slice.spent():
                await self.slice.renew()
            record = record_next(table, fact, self._now)
            self.news.append(advance(table, record))
            if self.slice.spent():
                await self.slice.renew()
            rows.append(row := to_row(table.id, record))
            size += len(row.body)
            table.stored_bytes += stored_size(row)
        if facts:
            rows[-1].command, rows[-1].receipt = command, receipt
        elif self.slice.spent():
            await self.slice.renew()
        self.size += size
        if note := warning(table, stored_before, self._environment.limits):
            await self.extend([note])
        return size

    def batch(self, snapshot: bytes | None) -> Batch:
        return Batch(self.table.id, self.after, self.rows, snapshot)

    def _context(self, sender: Sender, recalled: Mapping[str, Sequence[Record]]) -> Context:
        seat = self.table.seat_keys.get(sender.key_hash)
        if seat is None:
            raise dead_link()
        return Context(self._environment, self.table, self.table.seats[seat], sender.key, recalled)


def reply_in(receipt: bytes) -> dict[str, Any]:
    return msgpack.decode(receipt, type=_Receipt).reply


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()
