"""What a key opens."""

from hmac import compare_digest

import attrs

from tableside_protocol import RefusedError
from tableside_protocol.fields import Role
from tableside_protocol.messages import Seat

from .keys import derive_key, hash_key
from .state import Table

_SHARED: tuple[Role, ...] = ("player", "spectator")


@attrs.frozen
class Grant:
    """A player without a seat holds the players' link, which is good for taking one."""

    role: Role
    seat: Seat | None


def grant_for(table: Table, key: str) -> Grant | None:
    if seat := table.seat_keys.get(hash_key(key)):
        return Grant(table.seats[seat].role, table.seats[seat])
    for role in _SHARED:
        if role in table.shared_keys and compare_digest(table.shared_keys[role], key):
            return Grant(role, None)
    return None


def successor_of(table: Table, key: str, token: str) -> str:
    """The key that a referee's own would be replaced by, if they gave this token."""
    return derive_key(table.id, table.salt, key, "successor", token)


def dead_link() -> RefusedError:
    """One refusal for every bad key, so that none tells whether its table exists."""
    return RefusedError(
        "not_found",
        "this link opens no table here: it is mistyped, it was replaced, "
        "or its seat or table was removed",
    )
