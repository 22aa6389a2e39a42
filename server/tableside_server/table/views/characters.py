"""Player characters are public. An NPC is for referees until it is handed to a player."""

from tableside_protocol import messages as m

from .. import facts
from ..records import REFEREE
from .base import Readers, shown


def _everyone_unless_npc(
    fact: facts.CharacterAdded | facts.CharacterChanged | facts.CharacterRemoved,
) -> Readers:
    return (REFEREE,) if fact.sheet.npc else None


@shown(to=_everyone_unless_npc)
def character_added(fact: facts.CharacterAdded, referee: bool) -> m.Event:
    return m.CharacterAdded(fact.sheet.id, fact.sheet, fact.by, fact.dice, fact.name)


@shown(to=_everyone_unless_npc)
def character_changed(fact: facts.CharacterChanged, referee: bool) -> m.Event:
    if fact.before.npc and not referee:
        return m.CharacterAdded(
            fact.sheet.id, fact.sheet, fact.by, None, fact.joins_as, fact.player
        )
    name = fact.name or fact.before.name
    return m.CharacterChanged(fact.sheet.id, name, fact.sheet, fact.before, fact.by, fact.player)


@shown(to=_everyone_unless_npc)
def character_removed(fact: facts.CharacterRemoved, referee: bool) -> m.Event:
    return m.CharacterRemoved(fact.sheet.id, fact.name or fact.sheet.name, fact.by)
