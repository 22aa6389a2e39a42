"""A group of batches as one commit, in as few statements as can be.

Every statement has to win the GIL back from a busy event loop, so the usual commit is just one.
"""

import sqlite3
from collections.abc import Sequence
from functools import cache

from ..base import Batch
from ..sql import EVENT_COLUMNS
from .schema import transaction

# ROLLBACK, unlike ABORT, needs no statement journal, which would copy every page that is changed.
VIEW = f"""
CREATE TEMP VIEW appends AS SELECT {EVENT_COLUMNS}, NULL AS after_at FROM events WHERE false;

CREATE TEMP TRIGGER append INSTEAD OF INSERT ON appends BEGIN
    SELECT RAISE(ROLLBACK, 'the log ends elsewhere') WHERE CASE
        WHEN new.after_at IS NULL THEN false
        WHEN new.seq = 1 THEN EXISTS (SELECT 1 FROM events WHERE table_id = new.table_id)
        ELSE new.after_at
            IS NOT (SELECT at FROM events WHERE table_id = new.table_id AND seq = new.seq - 1)
    END;
    INSERT INTO events VALUES (new.{EVENT_COLUMNS.replace(", ", ", new.")});
END;
"""
"""Inserting into it checks that the first row of each batch follows its log's end."""

_WIDTH = 11
_NULL = float("nan")  # SQLite stores NaN as NULL.
# Few sizes, so that each statement is compiled only once.
_STATEMENT_ROWS = (128, 64, 32, *range(16, 0, -1))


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
    values = _values(batches)
    rows = len(values) // _WIDTH
    snapshots = [(each.table, each.snapshot) for each in batches if each.snapshot is not None]
    if rows in _STATEMENT_ROWS and not snapshots:
        db.execute(_insert(rows), values)
        return
    with transaction(db):
        done = 0
        for size in _STATEMENT_ROWS:
            while rows - done >= size:
                db.execute(_insert(size), values[done * _WIDTH : (done + size) * _WIDTH])
                done += size
        db.executemany("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", snapshots)


@cache
def _insert(rows: int) -> str:
    slots = f"({','.join('?' * _WIDTH)})"
    return f"INSERT OR ROLLBACK INTO appends VALUES {','.join([slots] * rows)}"


def _values(batches: Sequence[Batch]) -> list[object]:
    """With no None or bytes: `sqlite3` searches for an adapter for each, which is slow."""
    values: list[object] = []
    for batch in batches:
        after_at: float = batch.after.at
        for row in batch.rows:
            values += (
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
                after_at,
            )
            after_at = _NULL
    return values
