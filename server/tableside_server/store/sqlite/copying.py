"""A SQLite file as either end of a copy. These block, so they are for commands, not the server."""

import sqlite3
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import attrs

from ..base import Head, StoreError
from ..copying import Source, Target
from .deleting import erase
from .drafts import draft_of
from .file import DURABLE_SETTINGS, connect, explained, open_for_reading, open_for_writing
from .heads import all_heads
from .schema import migrate, transaction


@asynccontextmanager
async def source(path: Path, *, verify: bool = False) -> AsyncIterator[Source]:
    with open_for_reading(path) as db:

        async def fetch(query: str, *values: object) -> Sequence[Any]:
            with explained("read", path):
                return db.execute(query.replace("$", "?"), values).fetchall()

        await fetch("BEGIN")
        if verify and await fetch("PRAGMA quick_check(1)") != [("ok",)]:
            raise StoreError(f"{path} is damaged.")
        with explained("read", path):
            heads = all_heads(db)
        yield Source(heads, fetch)


@asynccontextmanager
async def target(path: Path) -> AsyncIterator[Target]:
    with (
        open_for_writing(path, exclusive=True, create=True) as db,
        explained("write", path),
        transaction(db),
    ):
        yield _Target(db)


@asynccontextmanager
async def new_file(path: Path) -> AsyncIterator[Target]:
    """A database in one file, which takes its name only once it is complete and on the disk."""
    with explained("write", path), draft_of(path) as draft, closing(connect(draft)) as db:
        for setting in DURABLE_SETTINGS:
            db.execute(f"PRAGMA {setting}")
        migrate(db, draft)
        with transaction(db):
            yield _Target(db)


@attrs.frozen
class _Target:
    _db: sqlite3.Connection

    async def tables(self) -> Collection[str]:
        return all_heads(self._db)

    async def start(self, table: str, head: Head) -> None:
        erase(self._db, table)

    async def insert(self, into: str, columns: str, records: Sequence[Any]) -> None:
        slots = ", ".join("?" for _ in columns.split(","))
        self._db.executemany(f"INSERT INTO {into} ({columns}) VALUES ({slots})", records)
