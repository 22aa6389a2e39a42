"""A file's armour classes and attacks, counted the way that its new table counts them."""

from attrs import evolve
from msgspec.structs import replace

from tableside_protocol import messages as m

from ..armour import ascending_attack, turned_round
from .document import COUNTED_EITHER_WAY, Filed, Preparation


def counted_as_at(settings: m.Settings, preparation: Preparation) -> Preparation:
    """A file that neither says how it counts nor has an `attack` rule is written for this table."""
    ascends = ascending_attack(settings.rules) is not None
    file_ascends = preparation.ascending
    if file_ascends is None and any(rule.id == "attack" for rule in preparation.rules):
        file_ascends = ascending_attack(preparation.rules) is not None
    differs = file_ascends not in (None, ascends)

    def counted(filed: Filed) -> Filed:
        if not isinstance(foe := filed.item, m.SavedFoe):
            return filed
        # What a file leaves out has its default, which counts down.
        turned = {
            name: turned_round(getattr(foe, name))
            for name in COUNTED_EITHER_WAY
            if (ascends if name in filed.unstated else differs)
        }
        return Filed(filed.folder, replace(foe, **turned))

    npcs = [
        replace(npc, armour_class=turned_round(npc.armour_class))
        if differs and isinstance(npc.armour_class, int)
        else npc
        for npc in preparation.npcs
    ]
    return evolve(preparation, prepared=[*map(counted, preparation.prepared)], npcs=npcs)
