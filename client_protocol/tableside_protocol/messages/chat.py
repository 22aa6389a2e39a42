"""Chat, whispers and the referee's notes."""

from typing import Literal, TypeAlias

from ..fields import Id, Text, Visibility
from .base import REFEREE, SEATED, Command, Event, writes
from .dice import Throw
from .seats import Seat

ChatStyle: TypeAlias = Literal["speech", "emote", "card"]


@writes(SEATED)
class Say(Command):
    """Chat, which may hold `[[1d6]]`, `/r 1d6`, `/me ...` or `/w NAME ...`, a message a line.

    All are sent, or none. A line that names no private audience goes `to` a seat, or else as
    `visibility` says: words that are not public go to the referee, or with `self` to the sender.
    With `addressees`, a `/w` to a player is refused unless its name means one of those seats.
    """

    text: Text
    character: Id | None = None
    to: Id | None = None
    visibility: Visibility = "public"
    addressees: tuple[Id, ...] | None = None


@writes(REFEREE)
class AddNote(Command):
    """Put a line in the log for referees alone."""

    text: Text


class Said(Event, tag="said"):
    """A chat line, or a whisper `to` a seat. `throws` are its `[[...]]`, which `parts` surround.

    An `emote` follows the name. A `card` is a title, perhaps empty, then `name: value` lines.
    """

    seat: str
    character: str | None
    name: str
    text: str
    to: Seat | None
    parts: tuple[str, ...]
    throws: tuple[Throw, ...]
    style: ChatStyle = "speech"


class Noted(Event, tag="noted"):
    """For referees."""

    by: str
    text: str
