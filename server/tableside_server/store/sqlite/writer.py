"""The one connection that writes. Every method blocks, so they run on a worker thread."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress

import attrs

from ..base import NO_LOG, Batch, Head
from ..sql import PROBE_BYTES
from . import appends
from .deleting import Deleter
from .heads import heads_of
from .reserve import Reserve

_BYTES_BETWEEN_RESERVINGS = 256 * 1024
_ROW_BYTES = 300


@attrs.define(eq=False)
class Writer:
    _db: sqlite3.Connection
    _reserve: Reserve
    _serving: bool
    _data_version: int = attrs.field(init=False, default=0)
    _unreserved: int = attrs.field(init=False, default=_BYTES_BETWEEN_RESERVINGS)
    _fresh: set[str] = attrs.field(init=False, factory=set)
    _deleter: Deleter = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self._db.executescript(appends.VIEW)
        self._deleter = Deleter(self._db, self._reserve)

    def append(self, batches: Sequence[Batch]) -> list[str]:
        """Commit the batches, and return the tables of those that conflicted."""
        if self._serving and self._unreserved >= _BYTES_BETWEEN_RESERVINGS:
            self._keep_reserve()
        self._unreserved += sum([len(row.body) + _ROW_BYTES for b in batches for row in b.rows])
        return appends.commit(self._db, batches)

    def stale(self, heads: Mapping[str, Head]) -> set[str]:
        """Look only at tables that have not been found fresh since another process last wrote."""
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version != self._data_version:
            self._data_version = version
            self._fresh = set()
        doubtful = heads.keys() - self._fresh
        stored = heads_of(self._db, doubtful) if doubtful else {}
        stale = {table for table in doubtful if stored.get(table, NO_LOG) != heads[table]}
        self._fresh = heads.keys() - stale
        self._deleter.tidy()
        return stale

    def _keep_reserve(self) -> None:
        """Fail as on a full disk, rather than let the WAL outgrow the room to checkpoint it."""
        (size,) = self._db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
        if self._deleter.unfinished or not self._reserve.cover(size):
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        self._unreserved = 0

    def delete_some(self, table: str) -> bool:
        self._fresh.discard(table)
        return self._deleter.delete_some(table)

    def advance_relay(self, table: str, seq: int) -> None:
        self._db.execute(
            "INSERT INTO relays SELECT table_id, ? FROM events WHERE table_id = ? AND seq = 1"
            " ON CONFLICT (table_id) DO UPDATE SET posted = excluded.posted",
            [seq, table],
        )

    def probe(self) -> None:
        # After a checkpoint the WAL's space is used again, which may be all that a full disk needs.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if self._serving:
            self._keep_reserve()
        self._db.execute("INSERT INTO probes VALUES (randomblob(?))", [PROBE_BYTES])
        self._db.execute("DELETE FROM probes")
