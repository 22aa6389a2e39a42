"""Recaps: an evening's totals, and a page of what is still behind the screen."""

from collections.abc import Sequence

import attrs
from msgspec import json

from tableside_protocol import messages as m

from ..slices import Slice
from ..store import Store
from ..table.recap import Recap
from ..table.records import REFEREE
from ..table.spans import Span
from .evenings import owned_runs
from .rows import event_of, rows_about, walk

_SECRETS_IN_A_PAGE = 200
"""As many as one `reveal_many` takes."""
_PAGE_BYTES = 256 * 1024


@attrs.define
class _Counted:
    spans: Sequence[Span]
    seq: int = 0
    recap: Recap = attrs.Factory(Recap)


@attrs.define
class RecapCache:
    """One table's last recap. "Reveal all" asks again and again, and then only news is read.

    It holds only while the log grows: replace it if the log is restored or deleted.
    """

    _last: _Counted | None = None

    async def recap(self, store: Store, table: str, log: Span, spans: Sequence[Span]) -> Recap:
        # Taken out while it changes, so that a count which fails halfway cannot spoil it.
        counted, self._last = self._last, None
        if counted is None or counted.spans != spans:
            counted = _Counted(spans)
        news, slice = Span(counted.seq, log.before), Slice()
        for span in spans:
            async for run in owned_runs(store, table, span, news):
                records = walk(store, table, after=run.after, before=run.before, reader=REFEREE)
                async for record in records:
                    # Decoding the reveal of a vast call takes as long as counting it.
                    if slice.spent():
                        await slice.renew()
                    counted.recap.add(record)
                    if slice.spent():
                        await slice.renew()
        counted.seq, self._last = log.before - 1, counted
        return counted.recap


@attrs.define
class SecretsPage:
    events: list[m.Event] = attrs.Factory(list)
    abridged: list[str] = attrs.Factory(list)
    after: str | None = None
    more: bool = False


async def page_of_secrets(store: Store, table: str, log: Span, ids: Sequence[str]) -> SecretsPage:
    """Every event about the first of these calls and free rolls."""
    page, size, slice = SecretsPage(), 0, Slice()
    for number, id in enumerate(ids):
        if number == _SECRETS_IN_A_PAGE or size > _PAGE_BYTES:
            page.more = True
            break
        rows = await rows_about(store, table, id)
        first = len(page.events)
        for row in rows:
            event = await event_of(row, REFEREE, slice) if row.seq in log else None
            if event is None:
                continue
            if len(page.events) == first:
                page.after = event.cursor
            elif size > 2 * _PAGE_BYTES:
                page.abridged.append(id)
                break
            page.events.append(event)
            size += len(json.encode(event))
    return page
