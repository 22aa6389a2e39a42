"""What a file would add to one table: its preview, and the changes once the referee has chosen.

This runs in the worker process. The table only has to check the result against its limits.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count
from string import ascii_uppercase

from msgspec import msgpack
from msgspec.structs import replace

from tableside_protocol import messages as m
from tableside_rules import RuleError

from .bands import bands_of
from .changes import Addition, NamesakeError, Plan, Present
from .counting import counted_as_at
from .document import Filed, Preparation
from .fit import mended
from .found import Findings, FoundTable, PrepError, shortened
from .items import WANDERING, kind_of, measure, name_of, offered_by, uses_of
from .reading import read_file
from .results import as_name, renaming
from .usable import require_usable

_TABLES_SHOWN = 400
_ROWS_SHOWN = 2000
_NAMES_SHOWN = 50


def preview_of(data: bytes, command: m.ReadPreparation, present: Present) -> m.Preview:
    findings, document = _read(data, command, present)
    preparation = document or _settled(findings.tables, (), "")
    kinds = Counter[str](kind_of(each.item) for each in preparation.prepared)
    kinds.update(npc=len(preparation.npcs), rule=len(preparation.rules))
    return m.Preview(
        name=preparation.name,
        tables=_shown(findings.tables),
        counts=dict(+kinds),
        settings=[
            name
            for name, value in preparation.settings.items()
            if value != getattr(present.settings, name)
        ],
        namesakes=_namesakes(preparation, present)[:_NAMES_SHOWN],
        left_out=findings.left_out[:_NAMES_SHOWN],
        encoding=findings.encoding,
    )


def plan_for(data: bytes, command: m.ImportPreparation, present: Present) -> Plan:
    findings, document = _read(data, command, present)
    preparation = document or _settled(findings.tables, command.tables, command.folder)
    changes = dict(preparation.settings) if command.settings else {}
    changes["rules"] = _rules(preparation.rules, command.namesakes, present.settings)
    settings = replace(present.settings, **changes)
    preparation = counted_as_at(settings, preparation)
    if command.item is not None:
        if len(preparation.prepared) != 1:
            raise PrepError("to take one item's place, a file must hold exactly one")
        (filed,) = preparation.prepared
        additions, renamed = [Addition(filed.item, filed.folder, command.item)], dict[str, str]()
    else:
        if (clashes := _namesakes(preparation, present)) and command.namesakes is None:
            names = ", ".join(f"“{name}”" for name in clashes[:5])
            raise NamesakeError(f"this table already has {names}: choose which to keep")
        additions, renamed = _additions(preparation.prepared, command.namesakes, present)
        for each in additions:
            each.only_rows = document is None and each.replaces is not None
    for each in additions:
        _require_usable(each.prepared, settings)
    wanted = (
        choice for choice in command.tables if choice.wandering and not (choice.skip or document)
    )
    wandering = next((each.label or findings.tables[each.index].label for each in wanted), None)
    return Plan(
        settings={
            name: new for name, new in changes.items() if new != getattr(present.settings, name)
        },
        npcs=_npcs(preparation.npcs, command.namesakes, present),
        additions=[
            msgpack.encode(replace(each, measure=measure(each.prepared))) for each in additions
        ],
        wandering=wandering and renamed.get(as_name(wandering), wandering),
    )


def _read(
    data: bytes, command: m.ReadPreparation | m.ImportPreparation, present: Present
) -> tuple[Findings, Preparation | None]:
    saved = [name for _, kind, _, name in present.items if kind == "table"]
    # Notes often call their table of monsters what we call the check that leads to it.
    check = next((name for item, *_, name in present.items if item == WANDERING), "")
    return read_file(
        data,
        encoding=command.encoding,
        split_columns=command.split_columns,
        saved=saved,
        reserved=check,
    )


def _shown(tables: Sequence[FoundTable]) -> list[m.PreviewedTable]:
    worst_first = sorted(enumerate(tables), key=lambda each: not each[1].problems)
    shown = sorted(worst_first[:_TABLES_SHOWN], key=lambda each: each[0])
    most = min(_ROWS_SHOWN // max(len(shown), 1), 200)
    return [
        m.PreviewedTable(
            index,
            table.label,
            table.dice[:200],
            len(table.rows),
            [m.PreviewedRow(r.low, r.high, shortened(r.text, 120)) for r in table.rows[:most]],
            tuple(
                m.TableProblem(each.kind, shortened(each.words, 200), each.dice)
                for each in table.problems[:5]
            ),
            joined_columns=bool(table.columns),
        )
        for index, table in shown
    ]


def _settled(
    tables: Sequence[FoundTable], choices: Sequence[m.TableChoice], folder: str
) -> Preparation:
    chosen = {choice.index: choice for choice in choices}
    if chosen and max(chosen) >= len(tables):
        raise PrepError(f"the file has only {len(tables)} tables: preview it again")
    relabel = renaming({tables[each.index].label: each.label for each in choices if each.label})
    prepared = []
    for index, table in enumerate(tables):
        choice = chosen.get(index) or m.TableChoice(index=index)
        if choice.skip:
            continue
        dice = choice.dice or table.dice
        rows = mended(dice, table.rows) if choice.mend else table.rows
        saved = m.SavedTable(
            label=choice.label or table.label,
            dice=dice,
            bands=bands_of((row.low, row.high, row.text) for row in rows),
            note=table.note,
            encounter=choice.wandering,
        )
        prepared.append(Filed(folder, relabel(saved)))
    return Preparation(prepared=prepared)


def _key(kind: m.ItemKind, folder: str, name: str) -> tuple[str, str, str]:
    """Rows name tables and foes from anywhere, but every room may have its own "Search"."""
    return kind, folder.strip() if kind == "check" else "", as_name(name)


def _with_namesakes(
    prepared: Sequence[Filed], present: Present
) -> Iterator[tuple[Filed, str | None]]:
    """Each item that the table does not have exactly, and the id of its namesake there."""
    ids: dict[tuple[str, str, str], list[str]] = {}
    for item, kind, folder, name in present.items:
        ids.setdefault(_key(kind, folder, name), []).append(item)
    for filed in prepared:
        namesakes = ids.get(_key(kind_of(filed.item), filed.folder, name_of(filed.item)))
        id = namesakes.pop(0) if namesakes else None
        if id is None or filed.folder or present.at_hand.get(id) != filed.item:
            yield filed, id


def _namesakes(preparation: Preparation, present: Present) -> list[str]:
    names = [
        name_of(each.item) for each, id in _with_namesakes(preparation.prepared, present) if id
    ]
    for rule in map(_with_id, preparation.rules):
        names += [each.name for each in present.settings.rules if _clash(each, rule)]
    npcs = set(map(as_name, present.npcs))
    return names + [npc.name for npc in preparation.npcs if as_name(npc.name) in npcs]


def _additions(
    prepared: Sequence[Filed], namesakes: m.Namesakes | None, present: Present
) -> tuple[list[Addition], dict[str, str]]:
    """What to add, and the new names of the tables that were numbered."""
    taken = {as_name(name) for *_, name in present.items}
    taken |= {as_name(name_of(each.item)) for each in prepared}
    additions, renamed = [], {}
    for filed, id in _with_namesakes(prepared, present):
        item = filed.item
        if id and namesakes == "replace":
            additions.append(Addition(item, filed.folder, id))
        elif id and namesakes == "both":
            name = _marked_apart(item, taken)
            if isinstance(item, m.SavedTable):
                renamed[as_name(item.label)] = name
            field = "label" if isinstance(item, m.SavedTable) else "name"
            additions.append(Addition(replace(item, **{field: name}), filed.folder))
        elif not id:
            additions.append(Addition(item, filed.folder))
    relabel = renaming(renamed)
    for each in additions:
        if isinstance(each.prepared, m.SavedTable):
            each.prepared = relabel(each.prepared)
    return additions, renamed


def _marked_apart(item: m.Item, taken: set[str]) -> str:
    """Foes get letters, as in a fight, since "Rats (2)" says that there are two."""
    letters = ascii_uppercase[1:] if isinstance(item, m.SavedFoe) else ""
    marks = chain(letters, (f"({number})" for number in count(2)))
    names = (f"{name_of(item)[:54]} {mark}" for mark in marks)
    name = next(name for name in names if as_name(name) not in taken)
    taken.add(as_name(name))
    return name


def _npcs(
    npcs: Sequence[m.Sheet], namesakes: m.Namesakes | None, present: Present
) -> list[m.Sheet]:
    """An NPC that is there may be in the middle of a check, so it is never replaced."""
    there = set(map(as_name, present.npcs)) if namesakes != "both" else set()
    return [npc for npc in npcs if as_name(npc.name) not in there]


def _with_id(rule: m.Rule) -> m.Rule:
    if rule.id is None:
        raise PrepError(f"the rule “{rule.name}” needs an id, by which checks can name it")
    return rule.with_id(rule.id)


def _clash(there: m.Rule, new: m.Rule) -> bool:
    return there != new and (there.id == new.id or as_name(there.name) == as_name(new.name))


def _rules(
    new: Sequence[m.Rule], namesakes: m.Namesakes | None, settings: m.Settings
) -> tuple[m.Rule, ...]:
    """Checks name a rule by its id, so of two that clash only one can stay."""
    rules = {rule.id: rule for rule in settings.rules}
    for rule in map(_with_id, new):
        try:
            rule.compiled()
        except RuleError as error:
            raise PrepError(f"the rule “{rule.name}”: {error}") from None
        clashes = [each for each in rules.values() if _clash(each, rule)]
        if namesakes == "replace" or not clashes:
            for each in clashes:
                if each.id != rule.id:
                    del rules[each.id]
            rules[rule.id] = rule
    return tuple(rules.values())


def _require_usable(item: m.Item, settings: m.Settings) -> None:
    try:
        require_usable(item, settings)
        if isinstance(item, m.SavedCheck) and (
            lacking := set(uses_of(item)) - offered_by(settings)
        ):
            raise RuleError(f"this table has no {lacking.pop()}")
    except RuleError as error:
        raise PrepError(f"“{name_of(item)}”: {error}") from None
