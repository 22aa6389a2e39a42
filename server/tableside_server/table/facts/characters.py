"""Characters."""

from tableside_protocol.messages import Character, SeatRoll
from tableside_rules import Ability

from .base import Fact


class CharacterAdded(Fact):
    sheet: Character
    by: str
    dice: dict[Ability, tuple[int, ...]] | None
    name: str | None = None
    """Numbered among its namesakes. Format 1 has none."""


class CharacterChanged(Fact):
    sheet: Character
    before: Character
    by: str
    player: str | None = None
    name: str | None = None
    """As it was before, numbered among its namesakes. Format 1 has none."""
    joins_as: str | None = None
    """An NPC that is handed over is numbered afresh, among the party: `name` counts other NPCs."""
    moved_rolls: tuple[SeatRoll, ...] | None = None
    """The private rolls that format 1 had on `sheet`. Only its upgrade sets this."""


class CharacterRemoved(Fact):
    sheet: Character
    by: str
    name: str | None = None
