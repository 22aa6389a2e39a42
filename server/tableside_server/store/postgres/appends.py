"""A group of batches as one statement, which also notifies the other nodes at those tables."""

from collections.abc import Sequence
from operator import attrgetter

import asyncpg
import attrs

from ..base import Batch, Row
from .connections import Connection

_APPEND = (
    f"SELECT tableside.append_group({', '.join(f'${number}' for number in range(1, 17))}),"
    " tableside.notify_others($1, $17, 'log')"
)
_row_values = attrgetter(*attrs.fields_dict(Row))


async def append(db: Connection, node: str, batches: Sequence[Batch]) -> set[str]:
    """Returns the tables that conflicted. A resent command raises `UniqueViolationError`."""
    moves = [
        (each.table, each.after.seq, each.after.at, last.seq, last.at, each.snapshot)
        for each in batches
        for last in each.rows[-1:]
    ]
    events = [_row_values(row) for batch in batches for row in batch.rows]
    columns = [*zip(*moves, strict=True), *zip(*events, strict=True)]
    try:
        return set(await db.fetchval(_APPEND, *columns, node))
    except asyncpg.DataError as error:
        raise ValueError("PostgreSQL cannot store this batch.") from error


async def commit(db: Connection, node: str, batches: Sequence[Batch]) -> set[str]:
    """The same outside a transaction, where a resend is only its own table's conflict."""
    try:
        return await append(db, node, batches)
    except asyncpg.UniqueViolationError:
        # That is rare, so halve the group to find whose it is.
        if len(batches) == 1:
            return {batches[0].table}
    half = len(batches) // 2
    return await commit(db, node, batches[:half]) | await commit(db, node, batches[half:])
