"""Posts each table's results in order, in the background, from one node at a time.

The log is the queue. The store keeps how far it is posted, and a lease says which node may go on.
"""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import Protocol

from attrs import define, field, frozen

from tableside_protocol.messages import Event

from ..store.base import Store, UnavailableError
from .backlog import MAX_LINES, Backlog
from .policy import WebhookPolicy
from .webhook import Poster

_log = logging.getLogger(__name__)

_PAGE = 50
_FAILURES_BEFORE_TELLING = 3


class Feed(Protocol):
    """What the relay needs of the tables. Any method may raise `UnavailableError`."""

    async def public_events(self, table: str, after: int, limit: int) -> list[tuple[int, Event]]:
        """The next public events as a spectator sees them, each with its seq, oldest first."""

    async def webhook_died(self, table: str, url: str) -> None:
        """Tell the referee, and stop waking the relay, if that is still the table's webhook."""

    async def webhook_failing(self, table: str, url: str, failing: bool) -> None:
        """Tell the referee that posts are failing, or that they work again."""


@frozen
class Pace:
    """In seconds. A post must end well within the lease, or two nodes could post at once."""

    gather: float = 0.3
    retry: float = 1
    longest_retry: float = 60
    post: float = 8
    lease: float = 12
    closing: float = 3
    patience: float = 600
    """Once Discord has been behind for this long, the oldest waiting lines are skipped."""


@frozen(repr=False)  # The address is a secret.
class _Webhook:
    table: str
    url: str
    since: int


@define(eq=False, repr=False)
class Relay:
    """One task for each table that has something to post, and none for the others."""

    store: Store
    policy: WebhookPolicy
    feed: Feed
    pace: Pace = field(factory=Pace)
    poster: Poster = field(init=False)
    closing: asyncio.Event = field(init=False, factory=asyncio.Event)
    _senders: dict[str, "_Sender"] = field(init=False, factory=dict)
    _tasks: set[asyncio.Task[None]] = field(init=False, factory=set)

    def __attrs_post_init__(self) -> None:
        self.poster = Poster(self.pace.post)

    def wake(self, table: str, url: str, since: int, *, failing: bool = False) -> None:
        """There may be results to post. Those up to the seq `since` are from before the webhook.

        `failing` is what the referee was last told.
        """
        webhook = _Webhook(table, url, since)
        sender = self._senders.get(table)
        if sender and sender.webhook == webhook and not sender.task.done():
            sender.woken, sender.reported_failing = True, failing
        elif not self.closing.is_set():
            self.stop(table)
            sender = self._senders[table] = _Sender(webhook, self, failing)
            self._tasks.add(sender.task)
            sender.task.add_done_callback(lambda task: self._forget(table, task))

    def stop(self, table: str) -> None:
        if sender := self._senders.pop(table, None):
            sender.task.cancel()

    async def close(self) -> None:
        """Give posts under way a moment to be recorded, so that a restart does not repeat them."""
        self.closing.set()
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=self.pace.closing)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        await self.poster.close()

    def _forget(self, table: str, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if table in self._senders and self._senders[table].task is task:
            del self._senders[table]
        if not task.cancelled() and (error := task.exception()):
            # Only its type: the message might quote the address.
            _log.error("posting to Discord stopped on %s", type(error).__name__)


@define(eq=False, repr=False)
class _Sender:
    """Works through one table's results, and ends when all are posted, by this node or another."""

    webhook: _Webhook
    _relay: Relay
    reported_failing: bool
    woken: bool = field(init=False, default=True)
    task: asyncio.Task[None] = field(init=False)
    _backlog: Backlog = field(init=False)
    _backoff: float = field(init=False)
    _failures: int = field(init=False, default=0)
    _caught_up_at: float = field(init=False)
    _dead: bool = field(init=False, default=False)

    def __attrs_post_init__(self) -> None:
        self._backlog = Backlog(self.webhook.since)
        self._backoff = self._relay.pace.retry
        self._caught_up_at = monotonic()
        try:
            self._relay.policy.check(self.webhook.url)
        except ValueError:
            self._dead = True  # The operator allowed this origin once, and no longer does.
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        relay = self._relay
        await self._sleep(relay.pace.gather)
        while self.woken and not relay.closing.is_set():
            self.woken = False
            with suppress(UnavailableError):
                if not self._dead and await self._deliver():
                    continue
                if self._dead:
                    # The lease stays here, so no other node calls the webhook before it hears.
                    # Shielded, as the news makes the table stop this very task.
                    table, url = self.webhook.table, self.webhook.url
                    return await asyncio.shield(relay.feed.webhook_died(table, url))
            self.woken = True
            await self._sleep(relay.pace.retry)
        return None

    async def _deliver(self) -> bool:
        """Post until nothing is left. False if the lease is elsewhere or the webhook is dead."""
        relay, table = self._relay, self.webhook.table
        await relay.poster.open()
        while not relay.closing.is_set():
            if not await self._fill_backlog():
                return False
            if not self._backlog:
                self._caught_up_at = monotonic()
                break
            wait = await self._post()
            if self._dead:
                return False
            with suppress(UnavailableError):  # The next advance makes up for it.
                await relay.store.advance_relay(table, self._backlog.posted)
            await self._wait_with_lease(wait)
        await relay.store.advance_relay(table, self._backlog.posted, release=True)
        return True

    async def _fill_backlog(self) -> bool:
        """Read ahead in the log, and come back with a fresh lease. False if it is elsewhere."""
        overdue = monotonic() - self._caught_up_at > self._relay.pace.patience
        at_end: Backlog | None = None
        while await self._claim():
            backlog = self._backlog
            # Backpressure: what does not fit stays in the log until Discord has taken the rest.
            if backlog is at_end or (len(backlog) >= MAX_LINES and not overdue):
                return True
            page = await self._relay.feed.public_events(self.webhook.table, backlog.read, _PAGE)
            for seq, event in page:
                backlog.add(seq, event)
            if overdue:
                backlog.skip_oldest()
            at_end = None if page else backlog
        return False

    async def _claim(self) -> bool:
        posted = await self._relay.store.claim_relay(self.webhook.table, self._relay.pace.lease)
        if posted is not None and posted > self._backlog.posted:
            self._backlog = Backlog(posted)  # Another node has posted meanwhile.
        return posted is not None

    async def _post(self) -> float:
        """Send one message, and say how long to wait before the next."""
        pace = self._relay.pace
        content, count = self._backlog.message()
        answer = await self._relay.poster.post(self.webhook.url, content)
        self._dead = answer.verdict == "dead"
        if answer.verdict in ("posted", "refused"):
            self._backlog.sent(count)
        if answer.verdict == "posted":
            self._failures, self._backoff = 0, pace.retry
            await self._report(failing=False)
            return max(answer.wait, pace.gather)
        self._failures += 1
        lasting = self._failures >= _FAILURES_BEFORE_TELLING or answer.wait > pace.longest_retry
        if not self._dead and (lasting or answer.verdict == "refused"):
            await self._report(failing=True)
        backoff, self._backoff = self._backoff, min(2 * self._backoff, pace.longest_retry)
        return max(answer.wait, backoff)

    async def _report(self, *, failing: bool) -> None:
        if failing != self.reported_failing:
            with suppress(UnavailableError):  # The next post reports it again.
                await self._relay.feed.webhook_failing(
                    self.webhook.table, self.webhook.url, failing
                )
                self.reported_failing = failing

    async def _wait_with_lease(self, seconds: float) -> None:
        """Keep renewing the lease: Discord's limit is on the webhook, whichever node calls."""
        while seconds > 0 and not self._relay.closing.is_set():
            with suppress(UnavailableError):
                await self._claim()
            step = min(seconds, self._relay.pace.lease / 3)
            await self._sleep(step)
            seconds -= step

    async def _sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._relay.closing.wait(), seconds)
