"""What the two stores share: the group commit, and every read that one dialect can say for both."""

from abc import abstractmethod
from collections.abc import Awaitable, Collection, Sequence
from itertools import starmap
from typing import Any

import attrs

from .base import Batch, Head, Row, Store, StoreError, UnavailableError
from .group_commit import GroupCommit

EVENT_COLUMNS = "table_id, seq, public, at, readers, subject, format, body, command, receipt"
"""In the order of `Row`."""

BODY_COLUMN = EVENT_COLUMNS.split(", ").index("body")

PROBE_BYTES = 256 * 1024
"""The size of a trial write: more than a usual commit, which a nearly full disk would refuse."""

TAIL_ROWS = 64
TAIL_BODY_BYTES = 4096
"""With these, a tail is folded in within a few milliseconds."""

_LAST_SEQ = 2**32 - 1
_COMMANDS_PER_QUERY = 500

# A binary search on the primary key, since `public` never decreases along a log. An index would
# find the row in one step instead of 32, but every append would pay for it.
_LOCATE = f"""
WITH RECURSIVE search (below, step) AS (
    SELECT CAST(0 AS bigint), CAST({(_LAST_SEQ + 1) // 2} AS bigint)
    UNION ALL
    SELECT
        CASE WHEN (SELECT public FROM events WHERE table_id = $1 AND seq = below + step) < $2
            THEN below + step ELSE below END,
        step / 2
    FROM search WHERE step > 0
)
SELECT {EVENT_COLUMNS} FROM events
WHERE table_id = $1 AND seq > (SELECT max(below) FROM search)
    AND (public > $2 OR $3 = '' OR replace(readers, $3, '') <> readers)
ORDER BY seq LIMIT 1
"""

_STRAYS = """
SELECT seq, subject, origin FROM (
    SELECT seq, subject,
        (SELECT min(seq) FROM events WHERE table_id = $1 AND subject = later.subject) AS origin
    FROM events AS later WHERE table_id = $1 AND seq > $2 AND seq < $3
) AS traced WHERE origin <= $4 ORDER BY seq
"""

# CROSS JOIN keeps SQLite from starting at the later rows, which may be most of the log.
_SEQUELS = """
SELECT later.seq, later.subject FROM events AS origin CROSS JOIN events AS later
WHERE origin.table_id = $1 AND origin.seq > $2 AND origin.seq < $3
    AND origin.seq = (SELECT min(seq) FROM events WHERE table_id = $1 AND subject = origin.subject)
    AND later.table_id = $1 AND later.subject = origin.subject AND later.seq >= $3
ORDER BY later.seq
"""


@attrs.define(eq=False, repr=False, slots=False)
class SqlStore(Store):
    _commits: GroupCommit = attrs.field(init=False)
    _write_failed: bool = attrs.field(init=False, default=False)

    def __attrs_post_init__(self) -> None:
        self._commits = GroupCommit(self._commit)

    @abstractmethod
    async def _commit(self, batches: Sequence[Batch]) -> Collection[str]:
        """See `group_commit.Commit`."""

    @abstractmethod
    async def _fetch(self, query: str, *values: object) -> Sequence[Any]:
        """The records of a query whose parameters are written $1, $2 and so on."""

    @abstractmethod
    async def _fetch_events(
        self, query: str, values: list[object], most_bytes: int
    ) -> Sequence[Any]:
        """The same for a query of `EVENT_COLUMNS`, until their bodies add up to `most_bytes`."""

    @abstractmethod
    async def _fetch_tail(self, table: str, head: Head, lock: bool) -> Sequence[Any]:
        """Up to `TAIL_ROWS` events from `head` itself on. Its body and large ones are NULL."""

    @abstractmethod
    async def _probe(self) -> None:
        """Make a trial write, and remove it."""

    async def append(self, batch: Batch) -> None:
        await self._write(self._commits.submit(batch))

    async def check(self) -> None:
        if self._write_failed:
            await self._probe()
            self._write_failed = False
        await self._fetch("SELECT 1 FROM events WHERE table_id = ''")

    async def snapshot(self, table: str) -> bytes | None:
        found = await self._fetch("SELECT state FROM snapshots WHERE table_id = $1", table)
        return found[0][0] if found else None

    async def read(
        self,
        table: str,
        *,
        after: int = 0,
        before: int | None = None,
        reader: str | None = None,
        limit: int,
        newest_first: bool = False,
        most_bytes: int | None = None,
    ) -> list[Row]:
        query = f"SELECT {EVENT_COLUMNS} FROM events WHERE table_id = $1 AND seq > $2 AND seq < $3"
        values: list[object] = [table, after, _LAST_SEQ if before is None else before, limit]
        if reader is not None:
            # Not LIKE, which has wildcards, and ignores case in SQLite.
            query += " AND (readers = '' OR replace(readers, $5, '') <> readers)"
            values.append(f" {reader}:")
        query += f" ORDER BY seq {'DESC' if newest_first else 'ASC'} LIMIT $4"
        if most_bytes is None:
            return await self._rows(query, *values)
        return list(starmap(Row, await self._fetch_events(query, values, most_bytes)))

    async def tail(self, table: str, head: Head, *, lock: bool = False) -> list[Row] | None:
        rows = list(starmap(Row, await self._fetch_tail(table, head, lock)))
        if not 0 < len(rows) < TAIL_ROWS or (rows[0].seq, rows[0].at) != (head.seq, head.at):
            return None
        return rows[1:] if all(row.body for row in rows[1:]) else None

    async def locate(self, table: str, public: int, mark: str | None) -> Row | None:
        if not 0 <= public <= _LAST_SEQ:
            return None
        rows = await self._rows(_LOCATE, table, public, "" if mark is None else f" {mark} ")
        if rows and rows[0].public == public and (mark is not None or not rows[0].readers):
            return rows[0]
        return None

    async def about(self, table: str, subject: str, limit: int) -> list[Row]:
        rows = await self._rows(
            f"SELECT {EVENT_COLUMNS} FROM events WHERE table_id = $1 AND subject = $2"
            " ORDER BY seq DESC LIMIT $3",
            table,
            subject,
            limit,
        )
        return rows[::-1]

    async def strays(
        self, table: str, after: int, before: int, since: int
    ) -> list[tuple[int, str, int]]:
        return list(map(tuple, await self._fetch(_STRAYS, table, after, before, since)))

    async def sequels(self, table: str, after: int, before: int) -> list[tuple[int, str]]:
        return [
            (seq, subject) for seq, subject in await self._fetch(_SEQUELS, table, after, before)
        ]

    async def receipts(self, table: str, commands: Collection[bytes]) -> dict[bytes, bytes]:
        wanted = list(commands)
        receipts: dict[bytes, bytes] = {}
        for start in range(0, len(wanted), _COMMANDS_PER_QUERY):
            some = wanted[start : start + _COMMANDS_PER_QUERY]
            slots = ", ".join(f"${number + 2}" for number in range(len(some)))
            query = (
                f"SELECT command, receipt FROM events WHERE table_id = $1 AND command IN ({slots})"
            )
            receipts.update(await self._fetch(query, table, *some))
        return receipts

    async def _write(self, write: Awaitable[None]) -> None:
        try:
            await write
        except UnavailableError:
            self._write_failed = True
            raise

    async def _rows(self, query: str, *values: object) -> list[Row]:
        return list(starmap(Row, await self._fetch(query, *values)))


def refuse_newer(name: object, version: int, known: int) -> None:
    if version > known:
        raise StoreError(
            f"{name} is from a newer Tableside (schema {version}; this one knows up to {known}). "
            "Upgrade Tableside to open it."
        )
