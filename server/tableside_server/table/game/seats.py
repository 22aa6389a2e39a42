"""Opening a table, and who may be at it: seats and links."""

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.fields import Role
from tableside_protocol.messages import Seat, Settings, TableKeys

from .. import facts
from ..access import successor_of
from ..keys import derive_key, hash_key
from ..records import REFEREE, Record
from ..starters import STARTERS
from ..state import Table
from .base import Context, Decision, Environment, decides, folds, require_room


def first_keys(table: str, salt: bytes, token: str) -> TableKeys:
    return TableKeys(
        referee_key=derive_key(table, salt, token, "referee"),
        player_key=derive_key(table, salt, token, "player"),
        spectator_key=derive_key(table, salt, token, "spectator"),
    )


def open_table(table: str, name: str, token: str, environment: Environment) -> list[facts.AnyFact]:
    salt = environment.entropy(32)
    keys = first_keys(table, salt, token)
    opened = facts.Opened(
        settings=Settings(name=name),
        referee=Seat(REFEREE, "Referee", "referee"),
        salt=salt,
        referee_hash=hash_key(keys["referee_key"]),
        player_key=keys["player_key"],
        spectator_key=keys["spectator_key"],
    )
    return [opened, *(facts.PreparedSet(id, each.label, each) for id, each in STARTERS.items())]


def take_seat(table: Table, name: str | None, key: str, environment: Environment) -> facts.Seated:
    """Seat a holder of the players' link, who will come back with `key`."""
    if table.settings.locked:
        raise RefusedError("forbidden", "the referee has locked this table to new players")
    return _seat(table, name or f"Player {len(table.seats)}", "player", key, environment)


@decides
def add_referee(command: m.AddReferee, context: Context) -> Decision:
    seated = _seat(
        context.table, command.name, "referee", context.new_key(command), context.environment
    )
    return Decision([seated], {"seat": seated.seat.id}, gives_key=True)


@decides
def rename(command: m.Rename, context: Context) -> Decision:
    return Decision(
        [facts.Renamed(replace(context.seat, name=command.name), context.name_for(None))]
    )


@decides
def remove_seat(command: m.RemoveSeat, context: Context) -> Decision:
    return Decision([facts.Unseated(context.numbered(context.guest(command.seat)))])


@decides
def seat_link(command: m.SeatLink, context: Context) -> Decision:
    key_hash = hash_key(context.new_key(command))
    return Decision([facts.SeatKeyReplaced(context.guest(command.seat), key_hash)], gives_key=True)


@decides
def replace_link(command: m.ReplaceLink, context: Context) -> Decision:
    key = context.new_key(command)
    if command.link != "referee":
        return Decision([facts.SharedKeyReplaced(command.link, key)], gives_key=True)
    if command.token:
        key = successor_of(context.table, context.key, command.token)
    return Decision([facts.SeatKeyReplaced(context.seat, hash_key(key))], senders_key=key)


def _seat(table: Table, name: str, role: Role, key: str, environment: Environment) -> facts.Seated:
    require_room(
        len(table.seats) + 1, environment.limits.seats, "seats at a table, and this one is full"
    )
    return facts.Seated(Seat(environment.new_id(), name, role), hash_key(key))


@folds
def _opened(fact: facts.Opened, table: Table, record: Record) -> None:
    table.settings, table.salt = fact.settings, fact.salt
    table.shared_keys = {"player": fact.player_key, "spectator": fact.spectator_key}
    table.seats[fact.referee.id] = fact.referee
    table.seat_keys[fact.referee_hash] = fact.referee.id


@folds
def _keyed(fact: facts.Seated | facts.SeatKeyReplaced, table: Table, record: Record) -> None:
    _forget_key(table, fact.seat.id)
    table.seats[fact.seat.id] = fact.seat
    table.seat_keys[fact.key_hash] = fact.seat.id


@folds
def _renamed(fact: facts.Renamed, table: Table, record: Record) -> None:
    table.seats[fact.seat.id] = fact.seat


@folds
def _unseated(fact: facts.Unseated, table: Table, record: Record) -> None:
    seat = fact.seat.id
    _forget_key(table, seat)
    del table.seats[seat]
    table.seat_rolls.pop(seat, None)
    table.seat_requests = {key: r for key, r in table.seat_requests.items() if r.seat != seat}
    table.proposals = {id: each for id, each in table.proposals.items() if each.seat != seat}
    for character in table.characters.values():
        if character.seat == seat:
            table.characters[character.id] = replace(character, seat=None)


@folds
def _shared_key_replaced(fact: facts.SharedKeyReplaced, table: Table, record: Record) -> None:
    table.shared_keys[fact.link] = fact.key
    if fact.link == "player":
        table.seat_requests = {}


def _forget_key(table: Table, seat: str) -> None:
    table.seat_keys = {key: owner for key, owner in table.seat_keys.items() if owner != seat}
