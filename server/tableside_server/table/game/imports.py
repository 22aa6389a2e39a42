"""Adding a file's preparation to a table, all or nothing."""

from typing import Any

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m

from ...prep.changes import Addition
from ...prep.items import WANDERING, offered_by
from ...prep.results import link_to
from .. import facts
from ..starters import STARTERS
from .base import Context, Decision, decides, require_room
from .characters import add_characters
from .library import Change, Library
from .prepared import with_rows_following
from .rulebook import MOST_RULES
from .settings import require_distinct_names


class AddPreparation(m.Command):
    """What `import_preparation` becomes once its file is read. No client can send it."""

    settings: dict[str, Any]
    npcs: list[m.Sheet]
    additions: list[Addition]
    wandering: str | None


@decides
def add_preparation(command: AddPreparation, context: Context) -> Decision:
    library, told = Library(context), list[facts.AnyFact]()
    pasted_over = [each.replaces for each in command.additions if each.only_rows and each.replaces]
    before = dict(zip(pasted_over, library.read(pasted_over), strict=True))
    changes = []
    for each in command.additions:
        if each.replaces:
            library.folder_of(each.replaces)  # It may have gone since the file was read.
        item = each.replaces or context.environment.new_id()
        if item in before:
            changes.append(
                Change(item, _with_rows(before[item], each.prepared), None, each.measure)
            )
        else:
            changes.append(Change(item, each.prepared, each.folder, each.measure))
    if len(changes) == 1 and command.additions[0].replaces:
        changes = with_rows_following(changes[0], context)
    if command.wandering:
        changes.append(_wandering_check(command.wandering, context))
    if command.settings:
        told.append(_configured(command.settings, {each.item for each in changes}, context))
    if command.npcs:
        npcs = m.AddCharacters(id=command.id, characters=tuple(command.npcs), npc=True)
        told += add_characters(npcs, context).facts
    told += library.change(changes)
    return Decision(told, {"items": len(command.additions)})


def _with_rows(saved: m.Item, pasted: m.Item) -> m.SavedTable:
    assert isinstance(saved, m.SavedTable)
    assert isinstance(pasted, m.SavedTable)
    # Notes say 2d6 for a reaction, and have no way to say that Charisma counts.
    same_dice = saved.dice.startswith(f"{pasted.dice}+@")
    return replace(
        saved,
        label=pasted.label,
        dice=saved.dice if same_dice else pasted.dice,
        bands=pasted.bands,
        note=saved.note or pasted.note,
        encounter=saved.encounter or pasted.encounter,
    )


def _configured(changed: dict[str, Any], replaced: set[str], context: Context) -> facts.Configured:
    settings = replace(context.table.settings, **changed)
    require_distinct_names(settings)
    require_room(len(settings.rules), MOST_RULES, "rules at a table")
    lost = offered_by(context.table.settings) - offered_by(settings)
    for entry in Library(context).everything():
        if entry.kind == "check" and entry.item not in replaced and lost.intersection(entry.uses):
            words = f"the file's settings lack the {entry.uses[0]}, which “{entry.name}” uses"
            raise RefusedError("conflict", words)
    return facts.Configured(settings, tuple(changed))


def _wandering_check(label: str, context: Context) -> Change:
    """The clock's check, now rolling this table when it passes."""
    library = Library(context)
    there = WANDERING in context.table.prepared or WANDERING in library.index.entries
    check = library.get(WANDERING) if there else None
    if not isinstance(check, m.SavedTable) or len(check.bands) != 2:
        check = STARTERS[WANDERING]
    assert isinstance(check, m.SavedTable)
    comes = replace(check.bands[1], label=link_to(label))
    return Change(WANDERING, replace(check, bands=(check.bands[0], comes), encounter=True))
