"""The worker process's jobs. They import the readers, which the server itself never loads."""

from msgspec import convert, msgpack, structs, to_builtins

from tableside_protocol import messages as m

from ..armour import ascending_attack
from .changes import Export, Plan, Present
from .items import uses_of


def preview(data: bytes, command: m.ReadPreparation, present: bytes) -> m.Preview:
    from .plan import preview_of

    return preview_of(data, command, msgpack.decode(present, type=Present))


def plan(data: bytes, command: m.ImportPreparation, present: bytes) -> Plan:
    from .plan import plan_for

    return plan_for(data, command, msgpack.decode(present, type=Present))


def export(encoded: bytes) -> bytes:
    """Everything that differs from a new table's, or a folder and the house rules that it uses."""
    from .document import SETTINGS, Filed, Preparation, write_document

    export = msgpack.decode(encoded, type=Export)
    items: dict[str, m.Item] = dict(export.at_hand)
    for bundle in export.bundles:
        items |= msgpack.decode(bundle, type=dict[str, m.Item])
    prepared = [Filed(folder, items[id]) for id, folder in export.places]
    used = {use for each in prepared for use in uses_of(each.item)}
    settings, usual, whole = export.settings, m.Settings(name="-"), export.folder is None
    needed = ["ladder"] if any(use.startswith("rung ") for use in used) else []
    names = SETTINGS if whole else needed
    own_rules = [rule for rule in settings.rules if rule not in usual.rules]
    has_armour = export.npcs or any(isinstance(each.item, m.SavedFoe) for each in prepared)
    return write_document(
        Preparation(
            name=export.folder or settings.name,
            settings={
                n: getattr(settings, n) for n in names if getattr(settings, n) != getattr(usual, n)
            },
            rules=[rule for rule in own_rules if whole or f"rule {rule.id}" in used],
            npcs=[_sheet(npc) for npc in export.npcs],
            prepared=prepared,
            ascending=ascending_attack(settings.rules) is not None if has_armour else None,
        )
    )


def _sheet(npc: m.Character) -> m.Sheet:
    fields = {field.encode_name for field in structs.fields(m.Sheet)}
    given = to_builtins(npc).items()
    filled = {name: value for name, value in given if name in fields and value not in ((), [], {})}
    return convert({"scores": {}, **filled}, m.Sheet)
