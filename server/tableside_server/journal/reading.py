"""The past, as one reader may see it: catching up, history, search, recaps and exports.

Pages end by what their reader can see, never by what the log holds, so that not even the place
where a page ends tells of a secret.
"""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import Self

import attrs
from msgspec import json

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.messages import Event

from ..report.formats import FORMATS
from ..slices import Slice
from ..store import Store
from ..table.game.base import found
from ..table.records import Place
from ..table.search import matcher
from ..table.spans import Span
from ..table.state import Table
from ..table.views import shown_figures
from .evenings import LoggedEvening, list_evenings, owned_runs, spans_between
from .recaps import RecapCache, page_of_secrets
from .rows import event_of, mark, rows_about, walk_rows

_PAGE_BYTES = 256 * 1024
"""Well under what a reader may have queued, so that asking for a page cannot get them dropped."""
_EVENTS_CAUGHT_UP = 1000
_EVENTS_SEARCHED = 5000


@attrs.frozen
class Reading:
    """The log up to where `table` stands now. It stays valid while the table moves on."""

    _store: Store
    _table: str
    _title: str
    _whole: Span
    _secrets_left: int
    _reader: str
    _matcher: Callable[[m.History], Callable[[Event], bool]]

    @classmethod
    def of(cls, store: Store, table: Table, reader: str) -> Self:
        whole, search = Span(0, table.seq + 1), partial(matcher, table=table)
        return cls(store, table.id, table.settings.name, whole, table.secrets_left, reader, search)

    async def since(self, cursor: str) -> list[Event] | None:
        """All the events after a cursor; or None, if it is unknown or they are too many."""
        seq = await self._locate(cursor)
        if seq is None:
            return None
        missed, size = [], 0
        async with aclosing(self._events(Span(after=seq))) as stream:
            async for event in stream:
                missed.append(event)
                size += _size(event)
                if len(missed) > _EVENTS_CAUGHT_UP or size > 2 * _PAGE_BYTES:
                    return None
        return missed

    async def history(self, query: m.History, longest: int) -> m.Page:
        evening, window = await self._evening(query.evening), self._whole
        if query.before is not None:
            window = Span(before=await self._find(query.before, "before"))
        limit, wanted = min(query.limit, longest), self._matcher(query)
        page: list[Event] = []
        size, searched, before, more = 0, 0, query.before, False
        stream = self._events(window, evening, backwards=True, page=max(limit + 1, 64))
        async with aclosing(stream):
            async for event in stream:
                if len(page) == limit or size > _PAGE_BYTES or searched == _EVENTS_SEARCHED:
                    more = True
                    break
                searched, before = searched + 1, event.cursor
                if wanted(event):
                    page.append(event)
                    size += _size(event)
        return m.Page(events=page[::-1], more=more, before=before)

    async def calls(self, query: m.CallHistory) -> m.CallEvents:
        events: list[Event] = []
        size, slice, unread = 0, Slice(), list(dict.fromkeys(query.calls))
        while unread and size < _PAGE_BYTES:
            call = unread.pop(0)
            for row in await rows_about(self._store, self._table, call):
                event = await event_of(row, self._reader, slice) if row.seq in self._whole else None
                if event and getattr(event, "call", None) == call:
                    events.append(event)
                    size += _size(event)
        if slice.spent():
            await slice.renew()
        return m.CallEvents(events=events, unread=unread)

    async def export(self, query: m.Export) -> m.Piece:
        evening, format = await self._evening(query.evening), FORMATS[query.format]
        if query.after is None:
            title = f"{self._title}: {evening.evening.name}" if evening else self._title
            window, pieces = self._whole, [format.head(title)]
        else:
            window, pieces = Span(after=await self._find(query.after, "after")), []
        size, after = 0, query.after
        async with aclosing(self._events(window, evening)) as stream:
            async for event in stream:
                if size > _PAGE_BYTES:
                    return m.Piece(text="".join(pieces), after=after, more=True)
                entry = format.entry(event)
                if evening and after and not _adjacent(after, event.cursor):
                    entry = format.link(entry, after)
                pieces.append(entry)
                size, after = size + len(entry.encode()), event.cursor
        return m.Piece(text="".join(pieces) + format.tail, after=after, more=False)

    async def evenings(self) -> list[m.PastEvening]:
        return [
            m.PastEvening(id=e.evening.id, name=e.evening.name, started=e.started, ended=e.ended)
            for e in await list_evenings(self._store, self._table, self._whole)
        ]

    async def recap(self, query: m.Recap, cache: RecapCache) -> m.Summary:
        if query.evening and query.scope != "evening":
            raise RefusedError("invalid", "scope: leave it out to name an evening", field="scope")
        evenings = await list_evenings(self._store, self._table, self._whole)
        evening = await self._evening(query.evening)
        if query.scope == "evening" and evenings:
            evening = evening or evenings[-1]
            spans = [evening.span]
        else:
            spans = spans_between(evenings) if query.scope == "between" else [Span()]
        after = await self._find(query.after, "after") if query.after else 0
        recap = await cache.recap(self._store, self._table, self._whole, spans)
        ids = [id for id, seq in recap.secrets.items() if seq > after]
        page = await page_of_secrets(self._store, self._table, self._whole, ids)
        return m.Summary(
            evening=evening.evening if evening else None,
            counts=recap.counts,
            stats=shown_figures(recap.figures),
            secrets=page.events,
            more=page.more,
            after=page.after,
            left=len(recap.secrets),
            elsewhere=self._secrets_left - len(recap.secrets),
            abridged=page.abridged,
        )

    async def _events(
        self,
        window: Span,
        evening: LoggedEvening | None = None,
        *,
        backwards: bool = False,
        page: int = 200,
    ) -> AsyncGenerator[Event, None]:
        """The events within `window`; given an evening, only those that it owns."""
        store, table, slice = self._store, self._table, Slice()
        owner = evening.span if evening else Span()
        runs = owned_runs(store, table, owner, window & self._whole, backwards=backwards)
        async with aclosing(runs):
            async for run in runs:
                rows = walk_rows(store, table, run.after, run.before, self._reader, backwards, page)
                async with aclosing(rows):
                    async for row in rows:
                        if event := await event_of(row, self._reader, slice):
                            yield event

    async def _locate(self, cursor: str) -> int | None:
        place = Place.parse(cursor)
        if place is None:
            return None
        own = mark(self._reader, place.private) if place.private else None
        row = await self._store.locate(self._table, place.public, own)
        return row.seq if row and row.at == place.at and row.seq < self._whole.before else None

    async def _find(self, cursor: str, field: str) -> int:
        seq = await self._locate(cursor)
        if seq is None:
            raise RefusedError("invalid", f"{field}: that is not a cursor of this log")
        return seq

    async def _evening(self, id: str | None) -> LoggedEvening | None:
        if id is None:
            return None
        evenings = await list_evenings(self._store, self._table, self._whole)
        return found(next((each for each in evenings if each.evening.id == id), None), "evening")


def _adjacent(cursor: str, next_cursor: str) -> bool:
    """Whether their reader had no event between the two."""
    first, second = Place.parse(cursor), Place.parse(next_cursor)
    if first is None or second is None:
        return False
    if second.private:
        return (second.public, second.private) == (first.public, first.private + 1)
    return second.public == first.public + 1


def _size(event: Event) -> int:
    return len(json.encode(event))
