"""Those who are connected to one table on this node, and the fan-out to them."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from typing import cast

import attrs

from tableside_protocol import CloseCode, RefusedError

from ..discord import Relay
from ..journal import Journal, Loss, RecapCache, Reply, Write
from ..slices import Slice
from ..store import Store
from ..table.access import grant_for
from ..table.game import Environment
from ..table.records import PUBLIC, REFEREE
from ..table.state import Table
from ..table.views import Views
from .bulletins import PresenceBulletin, StatsBulletin
from .counters import Counters
from .crowd import CROWD, GAP, Crowd
from .member import Encoder, Member
from .rates import Allowance, Bucket, table_bucket
from .transfers import Transfers
from .unread import UnreadReplies

_UNREAD_BYTES = 32 * 2**20
_PARTINGS = {
    Loss.DELETED: (CloseCode.DELETED, "this table was deleted"),
    Loss.RESTORED: (CloseCode.RESYNC, "the log was restored: join again"),
    Loss.GAP: GAP,
}


@attrs.define(eq=False, repr=False)
class Room:
    """The journal's listener."""

    id: str
    _store: Store
    _environment: Environment
    _relay: Relay
    _counters: Counters
    journal: Journal = attrs.field(init=False)
    presence: PresenceBulletin = attrs.field(init=False)
    stats: dict[str, StatsBulletin] = attrs.field(init=False, factory=dict)
    used: float = attrs.field(init=False, factory=monotonic)
    paging: asyncio.Lock = attrs.field(init=False, factory=asyncio.Lock)
    """A table's reads of its log go one at a time, so that many readers weigh no more than one."""
    scanning: asyncio.Lock = attrs.field(init=False, factory=asyncio.Lock)
    """The same for long reads, such as searches, which a page of history should not wait for."""
    unread: UnreadReplies = attrs.field(init=False, factory=lambda: UnreadReplies(_UNREAD_BYTES))
    transfers: Transfers = attrs.field(init=False, factory=Transfers)
    recaps: RecapCache = attrs.field(init=False, factory=RecapCache)
    crowd: Crowd = attrs.field(init=False, factory=Crowd)
    _seated: dict[Member, None] = attrs.field(init=False, factory=dict)
    _allowances: dict[str, Allowance] = attrs.field(init=False, factory=dict)
    _table_buckets: dict[bool, Bucket] = attrs.field(init=False, factory=dict)
    _keys: tuple[dict[str, str], ...] = attrs.field(init=False, default=())
    """The table's keys when its members' were last checked."""
    _relaying: bool = attrs.field(init=False, default=False)

    def __attrs_post_init__(self) -> None:
        self.journal = Journal(self.id, self._store, self._environment, self)
        self.presence = PresenceBulletin(self._seated, self.crowd.members)

    @property
    def empty(self) -> bool:
        return not self._seated and not self.crowd.members

    def enter(self, member: Member) -> None:
        if member.seat is None:
            self.crowd.add(member)
        else:
            self._seated[member] = None
            if member.allowance:
                # A seat's tabs share its rates, and coming back does not refill them.
                member.allowance = self._allowances.setdefault(member.seat, member.allowance)
                # Referees have a bucket apart: players cannot drain it, or tell secrets by theirs.
                fresh = table_bucket(self._environment.limits)
                member.table_bucket = self._table_buckets.setdefault(
                    member.reader == REFEREE, fresh
                )
        self.presence.entered(member)

    def leave(self, member: Member) -> None:
        self.used = monotonic()
        self._seated.pop(member, None)
        self.crowd.members.pop(member, None)
        for bulletin in self.stats.values():
            bulletin.followers.discard(member)
        self.transfers.forget(member)
        self.presence.left()

    def stats_for(self, member: Member) -> StatsBulletin:
        reader = REFEREE if member.reader == REFEREE else PUBLIC
        return self.stats.setdefault(reader, StatsBulletin(reader))

    async def settled(
        self, table: Table, news: Sequence[Views], replies: Sequence[tuple[Write, Reply]]
    ) -> None:
        """Give each member its events and then its replies, in one write."""
        unsent = _reply_frames(replies)
        if (table.seat_keys, table.shared_keys) != self._keys:
            # Before the broadcast, which may hold what came after a key was revoked.
            await self._cut_off_revoked(table, unsent)
        if news:
            self._counters.events += len(news)
            await self._broadcast(news, unsent)
            for bulletin in self.stats.values():
                if bulletin.followers:
                    bulletin.update(table)
        _finish(replies, unsent)
        if table.webhook.url or self._relaying:
            self._tell_relay(table, news)

    def failed(self, writes: Sequence[Write], refusal: RefusedError) -> None:
        replies = [(write, refusal) for write in writes]
        _finish(replies, _reply_frames(replies))

    async def lost(self, loss: Loss) -> None:
        self._relay.stop(self.id)
        self._relaying = False
        self.recaps = RecapCache()
        await _cut_off([*self._seated, *self.crowd.members], *_PARTINGS[loss])

    async def _broadcast(self, news: Sequence[Views], replies: dict[Member, bytes]) -> None:
        slice, apart, public = Slice(), {REFEREE}, False
        for views in news:
            if views.record.readers is None:
                public = True
            else:
                apart.update(views.record.readers)

        # A feed is one reader's events in one encoding. Most players' is the public's.
        feeds: dict[tuple[str, Encoder], bytes] = {}
        due = []
        for member in list(self._seated):
            feed = member.reader if member.reader in apart else PUBLIC, member.encode
            if (frames := feeds.get(feed)) is None:
                frames = feeds[feed] = await _frames(news, *feed, slice)
            due.append((member, frames))
        watched = None
        if public and self.crowd.members:
            watched = {
                encode: feeds.get((PUBLIC, encode)) or await _frames(news, PUBLIC, encode, slice)
                for encode in list(self.crowd.encoders)
            }

        # Only now, so that encoding cannot pause between one seat's hearing and another's.
        for number, (member, frames) in enumerate(due, 1):
            if member in replies:
                frames += replies.pop(member)
            if frames:
                member.peer.send(frames)
            if number % CROWD == 0:
                await slice.renew()
        if watched:
            self.crowd.post(watched)

    async def _cut_off_revoked(self, table: Table, replies: dict[Member, bytes]) -> None:
        self._keys = dict(table.seat_keys), dict(table.shared_keys)
        members = [*self._seated, *self.crowd.members]
        dead = {key for key in {each.key for each in members} if not grant_for(table, key)}
        revoked = [member for member in members if member.key in dead]
        for member in replies.keys() & revoked:
            member.peer.send(replies.pop(member))
        await _cut_off(revoked, CloseCode.REVOKED, "the referee replaced this link or its seat")
        for seat in self._allowances.keys() - table.seats.keys():
            del self._allowances[seat]

    def _tell_relay(self, table: Table, news: Sequence[Views]) -> None:
        url = table.webhook.url
        if url is None:
            self._relay.stop(table.id)
        elif news or not self._relaying:
            failing = table.webhook.status == "failing"
            self._relay.wake(table.id, url, table.webhook.since, failing=failing)
        self._relaying = url is not None


async def _frames(news: Sequence[Views], reader: str, encode: Encoder, slice: Slice) -> bytes:
    frames = []
    for views in news:
        if event := views.by(reader):
            frames.append(encode(event))
        if slice.spent():
            await slice.renew()
    return b"".join(frames)


def _reply_frames(replies: Sequence[tuple[Write, Reply]]) -> dict[Member, bytes]:
    frames: dict[Member, bytes] = {}
    for write, reply in replies:
        member = cast(Member, write.sender)
        frames[member] = frames.get(member, b"") + member.reply_frame(write.command.id, reply)
    return frames


def _finish(replies: Sequence[tuple[Write, Reply]], unsent: dict[Member, bytes]) -> None:
    for member, frames in unsent.items():
        member.peer.send(frames)
    for write, _ in replies:
        cast(Member, write.sender).answered()


async def _cut_off(members: Sequence[Member], code: CloseCode, reason: str) -> None:
    slice = Slice()
    for number, member in enumerate(members, 1):
        member.peer.close(code, reason)
        if number % CROWD == 0:
            await slice.renew()
