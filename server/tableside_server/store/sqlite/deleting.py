"""Deleting a table in short steps, on a full disk too, and leaving none of its words behind."""

import sqlite3
from contextlib import suppress

import attrs

from .file import BUSY_SECONDS
from .heads import half_deleted
from .reserve import Reserve
from .schema import transaction

_FIRST_SIZES = "SELECT seq, length(body) FROM events WHERE table_id = ? ORDER BY seq LIMIT 100"
_DELETE_HEAD = """
DELETE FROM events WHERE table_id = ?1 AND seq = (SELECT max(seq) FROM events WHERE table_id = ?1)
"""
_BYTES_DELETED_AT_ONCE = 256 * 1024
_QUICK_REWRITE_BYTES = 32 * 2**20


@attrs.define(eq=False)
class Deleter:
    """It blocks, and shares the writer's connection, so it runs on the writer's thread."""

    _db: sqlite3.Connection
    _reserve: Reserve
    # A killed process may have left a deleted table in the WAL, or a part of it in the log.
    _wal_holds_deleted: bool = attrs.field(init=False, default=True)
    unfinished: set[str] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.unfinished = half_deleted(self._db)

    def tidy(self) -> None:
        if self.unfinished:
            with suppress(sqlite3.OperationalError):
                self.delete_some(next(iter(self.unfinished)))
        self._clear_wal()

    def delete_some(self, table: str) -> bool:
        """One short step of a deletion, so that it needs little room and others' commits go on.

        The table is gone with the first step, which takes both ends of its log. Returns whether
        this was the last.
        """
        try:
            done = self._delete_some(table)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise
            self._reserve.give_up()
            self._db.execute("PRAGMA wal_checkpoint(RESTART)").fetchone()
            done = self._delete_some(table)
        self.unfinished.add(table)
        if done:
            self.unfinished.remove(table)
            self._rewrite_if_quick()
            self._wal_holds_deleted = True
            self._clear_wal(patience_ms=200)
        return done

    def _delete_some(self, table: str) -> bool:
        with transaction(self._db):
            last, total = 0, 0
            for seq, size in self._db.execute(_FIRST_SIZES, [table]).fetchall():
                if total < _BYTES_DELETED_AT_ONCE:
                    last, total = seq, total + size
            self._db.execute(_DELETE_HEAD, [table])
            self._db.execute("DELETE FROM events WHERE table_id = ? AND seq <= ?", [table, last])
            for kept in ("snapshots", "relays"):
                self._db.execute(f"DELETE FROM {kept} WHERE table_id = ?", [table])
        return not last

    def _rewrite_if_quick(self) -> None:
        """secure_delete zeroes rows, but not the odd copy left when one moved between pages."""
        with suppress(sqlite3.OperationalError):
            (size,) = self._db.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
            if size <= _QUICK_REWRITE_BYTES:
                self._db.execute("VACUUM")

    def _clear_wal(self, patience_ms: int = 0) -> None:
        """A long reader, such as a backup, can prevent this. Then the next poll tries again."""
        if not self._wal_holds_deleted:
            return
        self._db.execute(f"PRAGMA busy_timeout = {patience_ms}")
        with suppress(sqlite3.OperationalError):
            busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._wal_holds_deleted = bool(busy)
        self._db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")


def erase(db: sqlite3.Connection, table: str) -> None:
    for kept in ("events", "snapshots", "relays"):
        db.execute(f"DELETE FROM {kept} WHERE table_id = ?", [table])
