"""Reading and changing what is prepared, wherever it is kept.

A few small items are *at hand*: in the state, and so in snapshots and a referee's join. The rest
are in the *library*, which costs neither. Its items are stored in bundles, and its index as one
whole fact and the amendments since. Both are recalled from the log when a command needs them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import attrs

from tableside_protocol import RefusedError
from tableside_protocol import messages as m

from ...prep import items
from .. import facts
from ..facts import Entry
from ..library_cache import Index
from ..records import Record
from ..state import Table
from .base import Context, changes_no_state, folds, found, require_room

_ROLLED_BY_THE_CLOCK = 10
_BUNDLE_BYTES = 32 * 1024
_AMENDMENTS = 100
_NAMES_TOLD = 3


@attrs.frozen
class Change:
    """An item's new contents, or None to discard it. Without a `folder` it stays where it is."""

    item: str
    prepared: m.Item | None
    folder: str | None = None
    measure: items.Measure | None = None
    """Given by an import, which has more rows than the event loop has time to look at."""


@attrs.frozen
class Library:
    _context: Context

    @property
    def index(self) -> Index:
        table = self._context.table
        if table.library_cache.index is None:
            index, subject = Index(), table.library.index
            for record in self._context.records_about(subject) if subject else ():
                assert isinstance(record.fact, facts.Indexed)
                index = index.amended(record.fact)
            table.library_cache.index = index
        return table.library_cache.index

    def at_hand(self) -> Iterator[Entry]:
        """Entries for the items at hand, whose folder and bundle are blank."""
        for item, prepared in self._context.table.prepared.items():
            yield _at_hand(item, prepared)

    def everything(self) -> list[Entry]:
        return [*self.at_hand(), *self.index.entries.values()]

    def tables(self) -> list[Entry]:
        return [entry for entry in self.everything() if entry.kind == "table"]

    def folder_of(self, item: str) -> str:
        if item in self._context.table.prepared:
            return ""
        return found(self.index.entries.get(item), "item").folder

    def get(self, item: str) -> m.Item:
        return self.read([item])[0]

    def read(self, wanted: Sequence[str]) -> list[m.Item]:
        at_hand, cache = self._context.table.prepared, self._context.table.library_cache
        places = {
            item: found(self.index.entries.get(item), "item").bundle
            for item in wanted
            if item not in at_hand
        }
        bundles = dict.fromkeys(places.values())
        if missing := [bundle for bundle in bundles if bundle not in cache.bundles]:
            self._context.recall(*missing)
            cache.bundles = {
                each: cache.bundles.get(each) or self._bundle(each) for each in bundles
            }
        return [at_hand.get(item) or cache.bundles[places[item]][item] for item in wanted]

    def checks_using(self, *uses: str) -> list[tuple[str, m.SavedCheck]]:
        """The saved checks that use any of these, spelt as by `items.uses_of`."""
        wanted = [
            entry.item
            for entry in self.everything()
            if entry.kind == "check" and not set(uses).isdisjoint(entry.uses)
        ]
        saved = zip(wanted, self.read(wanted), strict=True)
        return [(item, check) for item, check in saved if isinstance(check, m.SavedCheck)]

    def change(self, changes: Sequence[Change]) -> list[facts.AnyFact]:
        """The facts for these changes, or a refusal if together they pass a limit or loop."""
        table, limits = self._context.table, self._context.environment.limits
        at_hand, entries = dict(table.prepared), self.index.entries
        told: list[facts.AnyFact] = []
        filed: list[Change] = []
        removed: list[str] = []
        for change in changes:
            item, prepared, was = change.item, change.prepared, entries.get(change.item)
            folder = (was.folder if was else "") if change.folder is None else change.folder.strip()
            has_room = item in at_hand or len(at_hand) < limits.prepared_at_hand
            if prepared and not folder and has_room and items.fits_at_hand(prepared):
                assert not isinstance(prepared, m.SavedFoe)
                at_hand[item] = prepared
                told.append(facts.PreparedSet(item, items.name_of(prepared), prepared))
                if was:
                    removed.append(item)
                continue
            if item in at_hand:
                name = items.name_of(at_hand.pop(item))
                told.append(facts.PreparedSet(item, name, None, filed=prepared is not None))
            if prepared:
                filed.append(attrs.evolve(change, folder=folder or items.UNFILED))
            elif was:
                removed.append(item)

        count = len(at_hand) + len(entries.keys() | {each.item for each in filed}) - len(removed)
        if count > len(table.prepared) + len(entries):
            require_room(count, limits.prepared, "prepared items")
        timed = self._timed(filed, removed)
        ticking = len(timed) + len(rolled_by_clock(at_hand))
        require_room(ticking, _ROLLED_BY_THE_CLOCK, "table rolls that the clock makes")
        bundles, new_entries = self._bundled(filed)
        changed = {each.item for each in changes}
        kept = [_at_hand(item, at_hand[item]) for item in at_hand if item in changed]
        self._require_no_loop([*kept, *new_entries], changed)
        if not (filed or removed):
            return told
        saved = bool(filed) or any(item in at_hand for item in removed)
        about = new_entries or [entries[item] for item in removed]
        amended = self._amended(new_entries, removed)
        return [
            *told,
            *bundles,
            *self._published(amended, timed, "saved" if saved else "discarded", about),
        ]

    def rearranged(self, entries: Sequence[Entry], moved: Sequence[Entry]) -> list[facts.AnyFact]:
        """The same entries in another order, or in other folders."""
        whole = facts.Indexed(self._context.environment.new_id(), True, tuple(entries))
        return self._published(whole, self._context.table.library.timed, "moved", moved)

    def _bundle(self, subject: str) -> dict[str, m.Item]:
        (record,) = self._context.records_about(subject)
        assert isinstance(record.fact, facts.Bundled)
        return record.fact.items

    def _timed(self, filed: Sequence[Change], removed: Sequence[str]) -> dict[str, int]:
        gone = {*removed, *(each.item for each in filed)}
        kept = {
            item: n for item, n in self._context.table.library.timed.items() if item not in gone
        }
        return kept | rolled_by_clock({each.item: each.prepared for each in filed})

    def _bundled(self, filed: Iterable[Change]) -> tuple[list[facts.Bundled], list[Entry]]:
        bundles: list[facts.Bundled] = []
        entries, room = [], 0
        for change in filed:
            assert change.prepared
            assert change.folder
            size, uses = change.measure or items.measure(change.prepared)
            if size > room:
                bundles.append(facts.Bundled(self._context.environment.new_id(), {}))
                room = _BUNDLE_BYTES
            room -= size
            bundles[-1].items[change.item] = change.prepared
            bundle = bundles[-1].bundle
            entries.append(_entry(change.item, change.prepared, change.folder, bundle, size, uses))
        return bundles, entries

    def _require_no_loop(self, changed: Sequence[Entry], replaced: set[str]) -> None:
        if not any(entry.kind == "table" and entry.uses for entry in changed):
            return
        after = [*changed, *(each for each in self.everything() if each.item not in replaced)]
        if loop := items.loop_among(
            (each.name, each.uses) for each in after if each.kind == "table"
        ):
            raise RefusedError("invalid", items.loop_in_words(loop))

    def _amended(self, entries: Sequence[Entry], removed: Sequence[str]) -> facts.Indexed:
        head = self._context.table.library
        amendment = facts.Indexed(head.index or "", False, tuple(entries), tuple(removed))
        if (
            head.index
            and head.amendments < _AMENDMENTS
            and len(entries) + len(removed) < _AMENDMENTS
        ):
            return amendment
        whole = self.index.amended(amendment).entries.values()
        return facts.Indexed(self._context.environment.new_id(), True, tuple(whole))

    def _published(
        self,
        indexed: facts.Indexed,
        timed: dict[str, int],
        change: Literal["saved", "discarded", "moved"],
        about: Sequence[Entry],
    ) -> list[facts.AnyFact]:
        before = self._context.table.library
        amendments = 0 if indexed.whole else before.amendments + 1
        head = facts.LibraryHead(before.edition + 1, indexed.index, amendments, timed)
        names = tuple(entry.name for entry in about[:_NAMES_TOLD])
        return [indexed, facts.LibrarySet(head, change, len(about), names)]


def rolled_by_clock(prepared: Mapping[str, m.Item | None]) -> dict[str, int]:
    """Those that the clock rolls, and how many turns apart."""
    return {
        item: each.every_turns
        for item, each in prepared.items()
        if isinstance(each, m.SavedTable) and each.every_turns
    }


def _at_hand(item: str, prepared: m.Item) -> Entry:
    return _entry(item, prepared, "", "", 0, items.uses_of(prepared))


def _entry(
    item: str, prepared: m.Item, folder: str, bundle: str, size: int, uses: tuple[str, ...]
) -> Entry:
    foe = None
    if isinstance(prepared, m.SavedFoe):
        foe = m.Foe(**{name: getattr(prepared, name) for name in m.Foe.__struct_fields__})
    about = items.kind_of(prepared), items.name_of(prepared), folder, items.secrecy_of(prepared)
    return Entry(item, *about, bundle, size, uses, foe)


@folds
def _indexed(fact: facts.Indexed, table: Table, record: Record) -> None:
    cache = table.library_cache
    if cache.index is not None:
        cache.index = cache.index.amended(fact)


@folds
def _library_set(fact: facts.LibrarySet, table: Table, record: Record) -> None:
    table.library = fact.head


changes_no_state(facts.Bundled)
