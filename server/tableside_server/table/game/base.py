"""What every decision is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

import attrs
from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol.messages import Character, Command, Seat
from tableside_rules import DiceSource, RuleError

from ...dispatch import register
from ...limits import Limits
from .. import facts
from ..keys import ID_BYTES, derive_key
from ..namesakes import characters_told_apart, told_apart
from ..origins import lacks_origin, with_origin
from ..records import REFEREE, Record, reader_of
from ..state import Call, Table


@attrs.define
class Decision:
    facts: Sequence[facts.AnyFact]
    reply: Mapping[str, Any] = MappingProxyType({})
    gives_key: bool = False
    """The reply also has `key`, which is `Context.new_key` and must not be stored with it."""
    senders_key: str | None = None
    """The sender's own key is replaced by this one. They get it as `key`, and go on with it."""


@attrs.frozen
class Environment:
    """All that a decision gets from outside its table: limits, randomness and the time."""

    limits: Limits
    dice: DiceSource
    entropy: Callable[[int], bytes]
    now: Callable[[], int]
    """Milliseconds since 1970."""
    check_webhook: Callable[[str], None]

    def new_id(self) -> str:
        # Random, because a counter would tell players how many secret things came between.
        return self.entropy(ID_BYTES).hex()


class NotInMemoryError(Exception):
    """Decide again with the records about these subjects in `Context.recalled`."""

    def __init__(self, subjects: Sequence[str]) -> None:
        self.subjects = subjects


@attrs.define
class Context:
    environment: Environment
    table: Table
    seat: Seat
    key: str
    """The key that the sender joined with."""
    recalled: Mapping[str, Sequence[Record]]

    @property
    def referee(self) -> bool:
        return self.seat.role == "referee"

    @property
    def reader(self) -> str:
        return reader_of(self.seat)

    def new_key(self, command: Command) -> str:
        return derive_key(self.table.id, self.table.salt, self.key, command.id)

    def recall(self, *subjects: str) -> None:
        missing = [s for s in subjects if s not in self.table.calls and s not in self.recalled]
        if missing:
            raise NotInMemoryError(missing)

    def records_about(self, subject: str) -> Sequence[Record]:
        self.recall(subject)
        call = self.table.calls.get(subject)
        return call.records if call else self.recalled[subject]

    def find_call(self, id: str) -> Call | None:
        """A call, open or long finished. To a player, a secret one does not exist."""
        if call := self.table.calls.get(id):
            return call
        self.recall(id)
        records = self.recalled[id]
        if not records or not isinstance(called := records[0].fact, facts.Called):
            return None
        call = Call.of(called, records)
        return call if self.referee or call.secrecy != "secret" else None

    def call(self, id: str) -> Call:
        return found(self.find_call(id), "call")

    def character(self, id: str) -> Character:
        """A character. To a player, an NPC does not exist."""
        character = self.table.characters.get(id)
        if character and character.npc and not self.referee:
            character = None
        return found(character, "character")

    def own_character(self, id: str) -> Character:
        """A character for whom the sender may act."""
        character = self.character(id)
        if character.seat != self.seat.id and not self.referee:
            raise RefusedError("forbidden", f"{character.name} is not your character")
        return character

    def name_for(self, character: Character | None) -> str:
        """The name under which the sender acts: the character's, or else their seat's."""
        if character:
            return self.names_of([character])[character.id]
        return told_apart(self.table.seats.values())[self.seat.id]

    def numbered(self, seat: Seat) -> Seat:
        """A seat as the log names it, among its namesakes."""
        return replace(seat, name=told_apart(self.table.seats.values())[seat.id])

    def names_of(self, characters: Sequence[Character]) -> dict[str, str]:
        """Names for the log, by id, with namesakes numbered.

        NPCs are numbered only among those given: a higher number would tell of the others.
        """
        party = [each for each in self.table.characters.values() if not each.npc]
        npcs = [each for each in characters if each.npc]
        return characters_told_apart(party) | characters_told_apart(npcs)

    def sheet_names(self) -> dict[str, str]:
        """Names for news of a sheet, by id. Only referees hear of an NPC's, so all NPCs count."""
        return self.names_of([*self.table.characters.values()])

    def guest(self, id: str) -> Seat:
        """Any seat but that of the referee who opened the table."""
        if id == REFEREE:
            raise RefusedError("forbidden", "that seat belongs to the table's first referee")
        return found(self.table.seats.get(id), "seat")


T = TypeVar("T")
C = TypeVar("C", bound=Command)
F = TypeVar("F", bound=facts.Fact)
Fold = Callable[[F, Table, Record], None]

DECIDERS: dict[type[Command], Callable[[Any, Context], Decision]] = {}
FOLDS: dict[type[facts.Fact], Fold[Any]] = {}


def decides(decider: Callable[[C, Context], Decision]) -> Callable[[C, Context], Decision]:
    """Register a function for the type of its `command`."""
    register(DECIDERS, decider, decider)
    return decider


def folds(fold: Fold[F]) -> Fold[F]:
    """Register a function for the type of its `fact`."""
    register(FOLDS, fold, fold)
    return fold


def changes_no_state(*types: type[facts.Fact]) -> None:
    """Declare that these facts are only for the log."""
    FOLDS.update(dict.fromkeys(types, lambda fact, table, record: None))


def decide(command: Command, context: Context) -> Decision:
    try:
        decision = DECIDERS[type(command)](command, context)
    except RuleError as error:
        raise RefusedError("invalid", str(error)) from None
    if any(map(lacks_origin, decision.facts)):
        decision.facts = [
            with_origin(fact, context.records_about(fact.subject))
            if fact.subject and lacks_origin(fact)
            else fact
            for fact in decision.facts
        ]
    return decision


def found(thing: T | None, field: str) -> T:
    if thing is None:
        raise RefusedError("not_found", f"there is no such {field} at this table")
    return thing


def require_room(count: int, limit: int, things: str) -> None:
    """Refuse if there would be `count` things where `limit` are allowed."""
    if count > limit:
        raise RefusedError("limit", f"there may be at most {limit:,} {things}")


def require_distinct(names: Sequence[str], field: str) -> None:
    if len(set(names)) < len(names):
        raise RefusedError("invalid", f"{field}: the same one is there twice", field=field)
