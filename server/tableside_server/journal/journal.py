"""One table's state, kept in step with its log.

Theory of operation
-------------------
The log in the store is the truth. The journal holds its fold in memory, and tells a listener each
durable record once, in order. `head` is the last record that the listener has heard. One lock gives
readers and the writer their turns, and only its holder changes the state:

    UNLOADED ──▶ CHANGING ──▶ SETTLED      CHANGING ──▶ UNSURE     (a conflict or a failure)
    SETTLED  ──▶ CHANGING                  any      ──▶ UNLOADED   (see `Loss`)
    UNSURE   ──▶ CHANGING

Writes are optimistic. They are decided against memory and appended, with no read, and two unique
keys in the store catch what memory could not know: (table, seq) that someone else wrote first, and
(table, command) that this is a resend. A conflict leaves the journal UNSURE.

A write is verified instead when the journal is not SETTLED, and before it is refused or found to
change nothing: the journal reads the log's end and the write's receipt first, and then decides.

Where nodes share the table, optimism would mostly lose. There the journal first has the store lock
the log, folds in the rows that it had missed, and decides with the lock held. The keys still catch
a decision so slow that the lock lapsed.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Protocol

import attrs

from tableside_protocol import RefusedError

from ..failures import refusal_for
from ..slices import Slice
from ..store import NO_LOG, ConflictError, Head, Row, Store, UnavailableError
from ..table.facts import AnyFact
from ..table.fold import advance
from ..table.game import Environment, NotInMemoryError
from ..table.records import Record
from ..table.state import Table
from ..table.views import Views, views_of
from .draft import Draft, Reply, Write, reply_in
from .quota import stored_size
from .recall import Recall
from .rows import from_row, from_snapshot, to_snapshot, walk_rows, with_its_origin

_log = logging.getLogger(__name__)

_WRITES_PER_COMMIT = 100
_SNAPSHOT_EVERY = 100
_SNAPSHOT_AFTER_BYTES = 256 * 1024
_CONFLICTS_BEFORE_GIVING_UP = 50
_MOST_NEWS_BYTES = 8 * 2**20


class State(Enum):
    UNLOADED = auto()
    """Nothing is in memory, and the listener has heard nothing."""
    SETTLED = auto()
    """Memory is the fold of the log up to `head`."""
    CHANGING = auto()
    """The lock's holder is taking memory beyond `head`. No one else may look at it."""
    UNSURE = auto()
    """A change was abandoned. Memory is useless, and the log may go beyond `head`."""


class Loss(Enum):
    """Why the listener's clients cannot go on from what they have heard."""

    DELETED = auto()
    RESTORED = auto()
    """The log no longer holds `head`."""
    GAP = auto()
    """Records are durable that could not be passed on, or are too many to be."""


class Listener(Protocol):
    async def settled(
        self, table: Table, news: Sequence[Views], replies: Sequence[tuple[Write, Reply]]
    ) -> None:
        """These records are durable and led to this state, and these writes are over."""

    def failed(self, writes: Sequence[Write], refusal: RefusedError) -> None:
        """These writes could not be decided, or are not known to be durable."""

    async def lost(self, loss: Loss) -> None:
        """Whoever follows the table must leave it."""


@attrs.define(eq=False, repr=False)
class Journal:
    id: str
    _store: Store
    _environment: Environment
    _listener: Listener | None = None
    state: State = attrs.field(init=False, default=State.UNLOADED)
    head: Head = attrs.field(init=False, default=NO_LOG)
    _table: Table = attrs.field(init=False)
    _lock: asyncio.Lock = attrs.field(init=False, factory=asyncio.Lock)
    _pending: list[Write] = attrs.field(init=False, factory=list)
    _writer: asyncio.Task[None] | None = attrs.field(init=False, default=None)
    _snapshot_due: int = attrs.field(init=False, default=0)
    _readers: int = attrs.field(init=False, default=0)
    _catch_ups: int = attrs.field(init=False, default=0)

    @property
    def busy(self) -> bool:
        return self._writer is not None or self._readers > 0

    def submit(self, write: Write) -> None:
        """Queue a write. The listener gets its reply."""
        self._pending.append(write)
        if self._writer is None:
            self._writer = asyncio.get_running_loop().create_task(self._write_pending())

    @asynccontextmanager
    async def current(self) -> AsyncIterator[Table]:
        """The durable state, as new as this call. The table waits while you hold it."""
        arrived = self._catch_ups
        self._readers += 1
        try:
            async with self._lock:
                try:
                    # A crowd that arrives together shares one read of the store.
                    if self.state is not State.SETTLED or self._catch_ups == arrived:
                        await self._catch_up()
                    yield self._table
                finally:
                    self._abandon_change()
        finally:
            self._readers -= 1

    async def amend(self, decide: Callable[[Table], Sequence[AnyFact]]) -> None:
        """Commit facts that come from no seat's command. `decide` may be asked more than once."""
        for _ in range(_CONFLICTS_BEFORE_GIVING_UP):
            try:
                async with self.current():
                    missed = await self._lock_log() if self._store.is_shared(self.id) else ()
                    draft = self._begin(missed or ())
                    try:
                        facts = decide(draft.table)
                    except RefusedError:
                        await self._settle(draft.news, ())
                        raise
                    await draft.extend(facts)
                    return await self._commit(draft)
            except ConflictError:
                continue
        raise _always_beaten()

    async def earlier_reply(self, write: Write) -> dict[str, object] | None:
        """The reply to a command with this id, if the log has one. It holds no key."""
        receipts = await self._store.receipts(self.id, [write.receipt_key])
        return next(map(reply_in, receipts.values()), None)

    async def unload(self, loss: Loss) -> None:
        """Forget the table, and have its followers leave. Only for the holder of `current`."""
        self.state, self.head = State.UNLOADED, NO_LOG
        if self._listener:
            await self._listener.lost(loss)

    # Writing

    async def _write_pending(self) -> None:
        verify, conflicts = False, 0
        while self._pending:
            async with self._lock:
                try:
                    verify = await self._write_some(verify or self.state is not State.SETTLED)
                    conflicts = 0
                except ConflictError:
                    conflicts += 1
                    if conflicts == _CONFLICTS_BEFORE_GIVING_UP:
                        self._fail(self._pending, _always_beaten())
                        conflicts = 0
                except Exception as error:
                    self._fail(self._pending, error)
                finally:
                    self._abandon_change()
        self._writer = None

    async def _write_some(self, verified: bool) -> bool:
        """Commit the first pending writes. Returns whether the next must be verified."""
        writes = self._pending[:_WRITES_PER_COMMIT]
        receipts = await self._catch_up_with_receipts(writes) if verified else {}
        missed = await self._lock_log() if self._store.is_shared(self.id) else ()
        if missed is None:
            receipts, missed = await self._catch_up_with_receipts(writes), ()
        for row in missed:
            if row.command and row.receipt:
                receipts[row.command] = row.receipt
        draft, taken, verify_next = self._begin(missed), set(), False
        for write in writes:
            if draft.closed or write.receipt_key in taken:
                verify_next = write.receipt_key in taken
                break
            taken.add(write.receipt_key)
            try:
                if write.receipt_key in receipts:
                    draft.repeat(write, receipts[write.receipt_key])
                elif verified and not draft.rows:
                    await self._add_recalling(draft, write)
                else:
                    await draft.add(write, None)
            except NotInMemoryError:
                # The store lacks what this draft adds, so commit that before recalling anything.
                verify_next = True
                break
            except RefusedError as refusal:
                if not verified and refusal.code != "rate_limited":
                    verify_next = True
                    break
                draft.replies.append((write, refusal))
                if draft.slice.spent():
                    await draft.slice.renew()
            except UnavailableError:
                raise
            except Exception as error:
                # A bug, whose facts may be half folded in. The other writes are decided afresh.
                self._fail([write], error)
                return True
        await self._commit(draft)
        return verify_next

    async def _add_recalling(self, draft: Draft, write: Write) -> None:
        """Add a write, and read from the log whatever its decision finds missing from memory."""
        recall = Recall(self._store, self._table, self._environment.limits.recall_bytes)
        while True:
            try:
                return await draft.add(write, recall.records)
            except NotInMemoryError as missing:
                await recall.fetch(missing)

    async def _lock_log(self) -> Sequence[Row] | None:
        """Wait for this node's turn. Returns the rows that others added, unless they are many."""
        return await self._store.tail(self.id, self.head, lock=True)

    def _begin(self, missed: Sequence[Row]) -> Draft:
        news = self._fold(missed)
        return Draft(self._table, self._environment, news)

    def _fold(self, rows: Sequence[Row]) -> list[Views]:
        self.state = State.CHANGING
        return [self._advance(row, from_row(row)) for row in rows] if rows else []

    def _advance(self, row: Row, record: Record) -> Views:
        self._table.stored_bytes += stored_size(row)
        return advance(self._table, record)

    async def _commit(self, draft: Draft) -> None:
        if draft.rows:
            snapshot = None
            passed = draft.table.seq // _SNAPSHOT_EVERY > draft.after.seq // _SNAPSHOT_EVERY
            # Or the next load would replay a large commit, such as an imported library.
            if passed or draft.size > _SNAPSHOT_AFTER_BYTES:
                snapshot = await self._snapshot_if_due(draft.slice)
            await self._store.append(draft.batch(snapshot))
        del self._pending[: len(draft.replies)]
        if draft.new_key:
            sender, key = draft.new_key
            sender.use_key(key)
        await self._settle(draft.news, draft.replies)

    async def _snapshot_if_due(self, slice: Slice) -> bytes | None:
        """A large state is saved less often, so that snapshots never write more than the log."""
        if self._table.stored_bytes < self._snapshot_due:
            return None
        if slice.spent():
            await slice.renew()
        snapshot = to_snapshot(self._table)
        self._snapshot_due = self._table.stored_bytes + len(snapshot)
        return snapshot

    def _fail(self, writes: list[Write], error: Exception) -> None:
        failed = set(writes)
        self._pending = [write for write in self._pending if write not in failed]
        refusal = refusal_for(error)
        if self._listener:
            self._listener.failed(writes, refusal)

    # Following the log

    async def _catch_up_with_receipts(self, writes: Sequence[Write]) -> dict[bytes, bytes]:
        """Reach a state that holds exactly those of the writes that have a receipt.

        Another node may commit one between the two reads, so they go on until they agree.
        """
        keys = [write.receipt_key for write in writes]
        receipts: dict[bytes, bytes] = {}
        while True:
            await self._catch_up()
            found = await self._store.receipts(self.id, keys)
            if found == receipts:
                return receipts
            receipts = found

    async def _catch_up(self) -> None:
        """Fold in what the log has gained, and tell the listener. Ends SETTLED, or raises."""
        self._catch_ups += 1
        if self.state is State.SETTLED and self.head.seq:
            missed = await self._store.tail(self.id, self.head)
            if missed is not None:
                return await self._settle(self._fold(missed), ())
        while True:
            loaded, self.state = self.state is State.SETTLED, State.CHANGING
            if not loaded:
                snapshot = await self._store.snapshot(self.id)
                self._table = from_snapshot(self.id, snapshot)
                self._snapshot_due = self._table.stored_bytes + len(snapshot or b"")
            news = await self._replay()
            if not isinstance(news, Loss):
                return await self._settle(news, ())
            await self.unload(news)

    async def _replay(self) -> list[Views] | Loss:
        """Fold in the rest of the log, and check that it passes through `head`."""
        table, head, slice = self._table, self.head, Slice()
        # A snapshot may be on either side of `head`.
        start = min(table.seq, head.seq - 1) if head.seq else table.seq
        found_head, news, news_size = not head.seq, [], 0
        async for row in walk_rows(self._store, self.id, start):
            if slice.spent():
                await slice.renew()
            if row.seq == head.seq:
                found_head = row.at == head.at
            # A log without its first row is what remains of a deletion that is under way.
            if (row.seq >= head.seq and not found_head) or (row.seq > 1 and not start + table.seq):
                break
            record = await with_its_origin(self._store, row)
            if slice.spent():
                await slice.renew()
            views = self._advance(row, record) if row.seq > table.seq else None
            if head.seq and row.seq > head.seq:
                news.append(views or views_of(record))
                news_size += len(row.body)
                if news_size > _MOST_NEWS_BYTES:
                    return Loss.GAP
        if found_head:
            return news
        if not await self._store.read(self.id, before=2, limit=1):
            return Loss.DELETED
        _log.warning("the log has gone back in time", extra={"table": self.id})
        return Loss.RESTORED

    async def _settle(self, news: Sequence[Views], replies: Sequence[tuple[Write, Reply]]) -> None:
        self.state, self.head = State.SETTLED, Head(self._table.seq, self._table.at)
        if self._listener:
            try:
                await self._listener.settled(self._table, news, replies)
            except Exception as error:
                # It is committed, and there is no telling who heard. They rejoin by their cursors.
                _log.error("passing on a commit met a bug", exc_info=error)
                await self._listener.lost(Loss.GAP)

    def _abandon_change(self) -> None:
        if self.state is State.CHANGING:
            self.state = State.UNSURE


def _always_beaten() -> UnavailableError:
    return UnavailableError("other nodes keep writing to this table first")
