"""Records and snapshots as the store keeps them."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec import DecodeError, Raw, msgpack
from msgspec.structs import replace

from tableside_protocol.messages import Event

from ..slices import Slice
from ..store import Row, Store
from ..table.facts import AnyFact, Called, Rolled
from ..table.origins import lacks_origin, with_origin
from ..table.records import Record
from ..table.state import Table
from ..table.views import bare_view, completed
from .formats import FORMAT, read_fact

_SNAPSHOT_VERSION = 2
"""Raise this when `Table` or the fold changes: older snapshots are then rebuilt from the log."""

_PAGE = 200
_PAGE_BYTES = 1024 * 1024
_ROWS_OF_A_SUBJECT = 100_000

_encode = msgpack.Encoder().encode
_decode_fact = msgpack.Decoder(AnyFact).decode


def to_row(table: str, record: Record) -> Row:
    readers = ""
    if record.readers is not None:
        readers = f" {' '.join(mark(reader, n) for reader, n in record.readers.items())} "
    fact = record.fact
    subject, body = fact.subject, _encode(fact)
    # msgspec checks a field's bounds only on decoding, and one unreadable row would end the table.
    # A call's targets and a plain roll, which are most of a log, have no bounded field.
    if type(fact) is Called:
        _decode_fact(_encode(replace(fact, targets=())))
    elif type(fact) is not Rolled or fact.blow:
        _decode_fact(body)
    return Row(
        table, record.seq, record.public, record.at, readers, subject, FORMAT, body, None, None
    )


def mark(reader: str, private: int) -> str:
    return f"{reader}:{private}"


def from_row(row: Row) -> Record:
    readers = None
    if row.readers:
        marks = (each.split(":") for each in row.readers.split())
        readers = {reader: int(private) for reader, private in marks}
    return Record(row.seq, row.public, row.at, readers, read_fact(row))


def to_snapshot(table: Table) -> bytes:
    return _encode((_SNAPSHOT_VERSION, table))


def from_snapshot(table: str, snapshot: bytes | None) -> Table:
    """A snapshot only saves time, so one that cannot be used is the same as none."""
    if snapshot is not None:
        try:
            version, state = msgpack.decode(snapshot, type=tuple[int, Raw])
            if version == _SNAPSHOT_VERSION:
                return msgpack.decode(state, type=Table)
        except DecodeError:
            pass
    return Table(table)


async def walk(
    store: Store,
    table: str,
    *,
    after: int = 0,
    before: int | None = None,
    reader: str | None = None,
) -> AsyncGenerator[Record, None]:
    """The records between two places, fetched a page at a time."""
    rows = walk_rows(store, table, after, before, reader)
    async with aclosing(rows):
        async for row in rows:
            yield await with_its_origin(store, row)


async def walk_rows(
    store: Store,
    table: str,
    after: int,
    before: int | None = None,
    reader: str | None = None,
    backwards: bool = False,
    page: int = _PAGE,
) -> AsyncGenerator[Row, None]:
    while True:
        rows = await store.read(
            table,
            after=after,
            before=before,
            reader=reader,
            limit=page,
            newest_first=backwards,
            most_bytes=_PAGE_BYTES,
        )
        for row in rows:
            yield row
        if len(rows) < page and sum(len(row.body) for row in rows) < _PAGE_BYTES:
            return
        if backwards:
            before = rows[-1].seq
        else:
            after = rows[-1].seq


async def rows_about(store: Store, table: str, subject: str) -> list[Row]:
    """A subject may be any text that a client sent, which a database might reject. Ours are ids."""
    is_id = subject.isascii() and subject.isalnum()
    return await store.about(table, subject, _ROWS_OF_A_SUBJECT) if is_id else []


async def with_its_origin(store: Store, row: Row) -> Record:
    """Rulings and reveals of format 1 lack their origin. Counting needs it, at a read for each."""
    record = from_row(row)
    if row.subject and lacks_origin(record.fact):
        about = await rows_about(store, row.table, row.subject)
        earlier = [from_row(each) for each in about if each.seq < row.seq]
        record.fact = with_origin(record.fact, earlier)
    return record


async def event_of(row: Row, reader: str, slice: Slice) -> Event | None:
    """A row as this reader sees it. In steps, since the reveal of a vast call is megabytes."""
    if slice.spent():
        await slice.renew()
    record = from_row(row)
    if slice.spent():
        await slice.renew()
    event = bare_view(record, reader)
    if slice.spent():
        await slice.renew()
    event = event and completed(event, record, reader)
    if slice.spent():
        await slice.renew()
    return event
