"""Saving, discarding and rolling what is prepared."""

from collections.abc import Sequence

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_rules import RuleError

from ...prep.items import kind_of, name_of, require_ordered
from ...prep.results import as_name, renaming
from ...prep.usable import require_usable
from .. import facts
from ..facts import Entry
from ..records import Record
from ..state import Table
from .base import Context, Decision, decides, folds
from .dice import thrown
from .draws import Drawing, brings_something, expression_of, throw_for
from .library import Change, Library, rolled_by_clock


@decides
def prepare(command: m.Prepare, context: Context) -> Decision:
    library, prepared = Library(context), command.prepared
    if command.item is not None:
        library.folder_of(command.item)
    if isinstance(prepared, m.SavedTable):
        _try_out(prepared, context)
    else:
        _require_usable(prepared, context)
    change = Change(command.item or context.environment.new_id(), prepared, command.folder)
    return Decision(library.change(with_rows_following(change, context)), {"item": change.item})


@decides
def discard(command: m.Discard, context: Context) -> Decision:
    Library(context).folder_of(command.item)
    return Decision(discarded([command.item], context))


@decides
def roll_table(command: m.RollTable, context: Context) -> Decision:
    character = context.character(command.character) if command.character else None
    drawing, (saved,) = Drawing.of([command.item], character, context)
    if isinstance(saved, m.SavedCheck):
        raise RefusedError("invalid", f"“{name_of(saved)}” is a check: call it for some characters")
    if isinstance(saved, m.SavedFoe):
        raise RefusedError("invalid", f"“{saved.name}” is a foe: put it up with add_foes")
    saved = replace(
        saved,
        modifier=saved.modifier + command.modifier,
        score=saved.score if command.score is None else command.score,
        visibility=command.visibility or saved.visibility,
    )
    rolls = drawing.roll(saved)
    return Decision(rolls, {"rolls": [roll.roll for roll in rolls]})


@folds
def _prepared_set(fact: facts.PreparedSet, table: Table, record: Record) -> None:
    if fact.prepared is None:
        del table.prepared[fact.item]
    else:
        table.prepared[fact.item] = fact.prepared


def rolls_due(turn: int, context: Context) -> list[facts.Thrown]:
    timed = rolled_by_clock(context.table.prepared) | context.table.library.timed
    drawing, due = Drawing.of([id for id, n in timed.items() if turn % n == 0], None, context)
    return [
        replace(roll, turn=turn, alert=brings_something(roll))
        for saved in due
        if isinstance(saved, m.SavedTable)
        for roll in drawing.roll(saved)
    ]


def discarded(items: Sequence[str], context: Context) -> list[facts.AnyFact]:
    library = Library(context)
    if lost := _left_wanting(set(items), library):
        table, other = lost[0]
        words = f"“{other.name}” rolls on “{table.name}”: first change or delete “{other.name}”"
        raise RefusedError("conflict", words)
    return library.change([Change(item, None) for item in items])


def with_rows_following(change: Change, context: Context) -> list[Change]:
    """A change to an item and, if it renames a table, to the rows that roll that table."""
    library, changes = Library(context), [change]
    assert change.prepared
    if kind_of(change.prepared) != "table":
        return changes
    label = name_of(change.prepared)
    _require_clear_links(change.item, label, library)
    if not (lost := _left_wanting({change.item}, library)):
        return changes
    was = lost[0][0].name
    if as_name(was) != as_name(label):
        others = [other.item for _, other in lost]
        for item, saved in zip(others, library.read(others), strict=True):
            assert isinstance(saved, m.SavedTable)
            changes.append(Change(item, renaming({was: label})(saved)))
    return changes


def _left_wanting(going: set[str], library: Library) -> list[tuple[Entry, Entry]]:
    """Each of these tables that has no namesake to stand in, with each table that rolls it."""
    tables = library.tables()
    staying = [entry for entry in tables if entry.item not in going]
    names = {as_name(entry.name): entry for entry in tables if entry.item in going}
    lost = [(names[name], entry) for entry in staying for name in entry.uses if name in names]
    kept = {as_name(entry.name) for entry in staying} if lost else set()
    return [pair for pair in lost if as_name(pair[0].name) not in kept]


def _require_clear_links(item: str, label: str, library: Library) -> None:
    """Rows find a table by name, so none may take another's name while a row rolls either."""
    tables = library.tables()
    name = as_name(label)
    was = {as_name(entry.name) for entry in tables if entry.item == item}
    if name in was or not any(as_name(entry.name) == name for entry in tables):
        return
    names = {name, *was}
    for entry in tables:
        if entry.item != item and not names.isdisjoint(entry.uses):
            words = f"another table is called “{label}”, so “{entry.name}” could roll the wrong one"
            raise RefusedError("conflict", f"{words}: pick another name", field="prepared.label")


def _try_out(saved: m.SavedTable, context: Context) -> None:
    """A trial roll: better to hear of a slip now than in the middle of a game."""
    try:
        require_ordered(saved.bands)
    except RuleError as error:
        raise RefusedError("invalid", str(error), field="prepared.bands") from None
    try:
        expression = expression_of(saved, None, context)
        if expression.visibility:
            raise RuleError("dice: leave out the /command, and set `visibility`")
        for _ in saved.sides or [saved.label]:
            thrown(throw_for(saved, expression, context), "", saved.visibility, None, context)
    except RuleError as error:
        raise RefusedError("invalid", str(error), field="prepared.dice") from None


def _require_usable(item: m.Item, context: Context) -> None:
    try:
        require_usable(item, context.table.settings)
    except RuleError as error:
        field = str(error).partition(":")[0]
        if field not in item.__struct_fields__:
            raise
        raise RefusedError("invalid", f"prepared.{error}", field=f"prepared.{field}") from None
