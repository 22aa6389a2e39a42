"""A group of batches as one commit, in as few statements as can be.

Every statement has to win the GIL back from a busy event loop, so the usual commit is just one.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from ..base import Batch, Row
from ..sql import EVENT_COLUMNS
from .schema import transaction

# ROLLBACK, unlike ABORT, needs no statement journal, which would copy every page that is changed.
VIEW = f"""
CREATE TEMP VIEW appends AS SELECT {EVENT_COLUMNS}, NULL AS after_at FROM events WHERE false;

CREATE TEMP TRIGGER append INSTEAD OF INSERT ON appends BEGIN
    SELECT RAISE(ROLLBACK, 'the log ends elsewhere') WHERE CASE
        WHEN new.seq = 1 THEN EXISTS (SELECT 1 FROM events WHERE table_id = new.table_id)
        ELSE new.after_at
            IS NOT (SELECT at FROM events WHERE table_id = new.table_id AND seq = new.seq - 1)
    END;
    INSERT INTO events VALUES (new.{EVENT_COLUMNS.replace(", ", ", new.")});
END;
"""
"""Inserting into it checks that a row follows its log's end, whose time is `after_at`."""

_NULL = float("nan")  # SQLite stores NaN as NULL.
# Few sizes, so that each statement is compiled only once.
_STATEMENT_ROWS = {*range(1, 17), 32, 64, 128}


def commit(db: sqlite3.Connection, batches: Sequence[Batch]) -> list[str]:
    """Returns the tables whose batch conflicted."""
    try:
        _write(db, batches)
        return []
    except sqlite3.IntegrityError:
        # That is rare, so halve the group to find whose it is.
        if len(batches) == 1:
            return [batches[0].table]
    half = len(batches) // 2
    return commit(db, batches[:half]) + commit(db, batches[half:])


def _write(db: sqlite3.Connection, batches: Sequence[Batch]) -> None:
    snapshots = [(each.table, each.snapshot) for each in batches if each.snapshot is not None]
    if not snapshots and sum([len(each.rows) for each in batches]) in _STATEMENT_ROWS:
        _insert(db, "appends", [row for each in batches for row in _chained(each)])
        return
    with transaction(db):
        _insert(db, "appends", [next(_chained(each)) for each in batches])
        _insert(db, "events", [_values(row) for each in batches for row in each.rows[1:]])
        db.executemany("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", snapshots)


def _chained(batch: Batch) -> Iterator[tuple[object, ...]]:
    after_at = batch.after.at
    for row in batch.rows:
        yield *_values(row), after_at
        after_at = row.at


def _insert(db: sqlite3.Connection, into: str, rows: Sequence[tuple[object, ...]]) -> None:
    done = 0
    while left := len(rows) - done:
        size = left if left in _STATEMENT_ROWS else max(n for n in _STATEMENT_ROWS if n < left)
        values = [*chain.from_iterable(rows[done : done + size])]
        db.execute(_statement(into, len(rows[0]), size), values)
        done += size


@cache
def _statement(into: str, width: int, rows: int) -> str:
    slots = f"({','.join('?' * width)})"
    return f"INSERT OR ROLLBACK INTO {into} VALUES {','.join([slots] * rows)}"


def _values(row: Row) -> tuple[object, ...]:
    """With no None or bytes: `sqlite3` searches for an adapter for each, which is slow."""
    return (
        row.table,
        row.seq,
        row.public,
        row.at,
        row.readers,
        _NULL if row.subject is None else row.subject,
        row.format,
        bytearray(row.body),
        _NULL if row.command is None else bytearray(row.command),
        _NULL if row.receipt is None else bytearray(row.receipt),
    )
