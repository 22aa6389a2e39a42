"""Reads a block's lines as rows: which columns hold numbers, and which hold results."""

import re
from collections.abc import Sequence
from itertools import pairwise

from attrs import Factory, define, evolve

from .dice import named_in_header
from .finder import Block
from .found import MAX_ROW_LENGTH, Line
from .ranges import Grammar, Span, spans_in_cell, split_row
from .results import parts_of

_ROLL_HEADING = re.compile(
    r"(?:(?:die|dice|roll|rolled|result|range|total|score|number|no|nr|wurf|jet|tirada|[#%d№])"
    r"[\s.:]*)+",
    re.IGNORECASE,
)
_FROM_AND_TO = re.compile(r"(?:min|low|from|start)\w* (?:max|high|to|end)\w*", re.IGNORECASE)
_EMPTY = ("", "-", "–", "—")


@define
class Entry:
    spans: list[Span]
    cells: list[str]


@define
class Listing:
    """One table's rows, before their dice are known."""

    roll_heading: str = ""
    headings: Sequence[str] = ()
    entries: list[Entry] = Factory(list)
    variant: str = ""
    """What tells it from the other tables of its block."""
    shares_results: bool = False
    """Whether other columns of totals lead to the same results, as Day and Night do."""
    notices: list[str] = Factory(list)

    @property
    def headed_as_a_roll(self) -> bool:
        return bool(_ROLL_HEADING.fullmatch(self.roll_heading))

    def text(self, entry: Entry) -> str:
        """A row's cells as one line. The first stands alone, and the others have their headings."""
        text = ""
        for index, cell in enumerate(entry.cells):
            heading = self.headings[index] if index < len(self.headings) else ""
            if cell in _EMPTY:
                continue
            if text and any(part.is_dice and part.text == cell for part in parts_of(cell)):
                cell = f"[[{cell}]]" if _counts_them(heading) else cell
            text += (f" · {heading}: {cell}" if heading else f" · {cell}") if text else cell
        return text or "—"

    def by_column(self) -> list["Listing"]:
        return [
            evolve(
                self,
                headings=(),
                entries=[Entry(each.spans, each.cells[at : at + 1]) for each in self.entries],
                variant=", ".join(filter(None, (self.variant, heading or f"column {at + 1}"))),
            )
            for at, heading in enumerate(self.headings)
        ]


def listings_of(block: Block) -> list[Listing]:
    if not block.numbered:
        return [_counted(block)]
    if block.lines[0].kind == "cells":
        return _gridded(block)
    return [min((_lined(block.lines, grammar) for grammar in ("loose", "tight")), key=_breaks)]


def _counts_them(heading: str) -> bool:
    return bool(re.match(r"$|#|n[oa]\b|num|qty|quant|count|amount|appear|how many", heading, re.I))


def _counted(block: Block) -> Listing:
    listing = Listing(headings=block.header)
    for line in block.lines:
        if line.kind == "nested":
            _continue(listing, line.cells)
        else:
            number = len(listing.entries) + 1
            listing.entries.append(Entry([Span(number, number)], list(line.cells)))
    return listing


def _lined(lines: Sequence[Line], grammar: Grammar) -> Listing:
    listing = Listing()
    for line in lines:
        text = " ".join(line.cells)
        if line.kind != "nested" and (row := split_row(text, grammar)):
            listing.entries.append(Entry(row[0], [row[1]]))
        elif listing.entries:
            _continue(listing, [text])
    if len(listing.entries) > 1 and all(each.spans == [Span(1, 1)] for each in listing.entries):
        for number, entry in enumerate(listing.entries, 1):
            entry.spans = [Span(number, number)]
    return listing


def _breaks(listing: Listing) -> float:
    """How often a row fails to start where the one before it ended."""
    spans = sorted((span for each in listing.entries for span in each.spans), key=lambda s: s.low)
    backwards = sum(span.high < span.low and not span.zeros for span in spans)
    jumps = sum(before.high + 1 != after.low for before, after in pairwise(spans))
    return backwards + jumps if spans else float("inf")


def _continue(listing: Listing, cells: Sequence[str]) -> None:
    """A row that was wrapped onto another line."""
    last = listing.entries[-1].cells
    last += [""] * (len(cells) - len(last))
    for index, cell in enumerate(cells):
        # Past the limit the row is refused anyway, and joining more would only take time.
        if len(last[index]) <= MAX_ROW_LENGTH:
            last[index] = f"{last[index]} {cell}".strip()


def _gridded(block: Block) -> list[Listing]:
    width = max(len(block.header), *(len(line.cells) for line in block.lines))
    header = [*block.header, *[""] * (width - len(block.header))]
    grid = [[*line.cells, *[""] * (width - len(line.cells))] for line in block.lines]
    used = [at for at in range(width) if any(row[at] for row in grid)]
    rolls = _roll_columns(header, grid, used)
    if len(rolls) > 1 and _are_two_digits(header, grid, *rolls[:2]):
        first, second = rolls[0], rolls.pop(1)
        used.remove(second)
        header[first], tens = "d66", ""
        for row in grid:
            tens = row[first] or tens
            row[first] = re.sub(r"\d", tens + r"\g<0>", row[second])
    elif len(rolls) > 1 and _are_two_ends(header, grid, *rolls[:2]):
        low, high = rolls[0], rolls.pop(1)
        used.remove(high)
        header[low] = header[low] if named_in_header(header[low]) else "Roll"
        for row in grid:
            row[low] = f"{row[low]} to {row[high]}" if row[low] and row[high] else row[low]
    listings: list[Listing] = []
    for roll in rolls:
        results = _results_for(roll, rolls, used)
        listing = _column_listing(block, header, grid, roll, results)
        if listings and _carries_on(listings[-1], listing):
            listings[-1].entries += listing.entries
            listings[-1].notices += listing.notices
        else:
            listings.append(listing)
    if len(listings) > 1:
        shared = len({tuple(each.headings) for each in listings}) == 1
        for listing in listings:
            listing.shares_results = shared
            listing.variant = listing.roll_heading if shared else next(iter(listing.headings), "")
    return [_as_d66(listing) or listing for listing in listings if listing.entries]


def _roll_columns(header: list[str], grid: list[list[str]], used: list[int]) -> list[int]:
    """The columns of totals. Any but the first must climb, as hit dice and prices do not."""
    numeric = {}
    for at in used:
        cells = [row[at] for row in grid if row[at] not in _EMPTY]
        spans = [found for cell in cells if (found := spans_in_cell(cell))]
        if len(spans) * 2 > len(cells) or (at == used[0] and spans):
            numeric[at] = spans
    named = [at for at in numeric if named_in_header(header[at])]
    first = min(named or numeric or used)
    rolls = [first]
    for at, spans in numeric.items():
        if at <= first or at == used[-1]:
            continue
        climbs = all(a[-1].high + 1 == b[0].low or b[0].zeros for a, b in pairwise(spans))
        has_ranges = any(each[0].low != each[0].high for each in spans)
        # `1 | Ash | 2 | Birch` goes across the page before it goes down.
        lows = [each[0].low for each in spans]
        interleaves = lows == sorted(set(lows) - {each[0].low for each in numeric.get(first, ())})
        goes_on = climbs or interleaves or header[at]
        repeats = header[at] == header[first] and at - 1 not in rolls and goes_on
        beside = at - 1 in rolls and climbs and has_ranges
        if at in named or repeats or beside or _are_two_ends(header, grid, first, at):
            rolls.append(at)
    return rolls


def _are_two_digits(header: list[str], grid: list[list[str]], tens: int, ones: int) -> bool:
    """`d6 | d6 | Result`, where the first die's face repeats or is left blank."""
    if ones != tens + 1 or any(named_in_header(header[at]) != ["1d6"] for at in (tens, ones)):
        return False
    faces = [row[tens] for row in grid]
    return set(faces) - {""} == set("123456") and len(faces) > 6 and all(row[ones] for row in grid)


def _are_two_ends(header: list[str], grid: list[list[str]], low: int, high: int) -> bool:
    """`1 | 2 | Goblins` and `3 | 5 | Rats`."""
    if high != low + 1:
        return False
    if header[low] and header[high]:
        return bool(_FROM_AND_TO.search(f"{header[low]} {header[high]}"))
    ends = [(row[low], row[high] or row[low]) for row in grid]
    if not all(first.isdecimal() and last.isdecimal() for first, last in ends):
        return False
    return all(int(before[1]) + 1 == int(after[0]) for before, after in pairwise(ends))


def _results_for(roll: int, rolls: list[int], used: list[int]) -> list[int]:
    """The columns after this one, up to the next totals. `Day | Night | Result` share theirs."""
    results = [at for at in used if at < roll] if roll == rolls[0] else []
    after = False
    for at in (at for at in used if at > roll):
        if at in rolls and after:
            break
        if at not in rolls:
            results.append(at)
            after = True
    return results


def _column_listing(
    block: Block, header: list[str], grid: list[list[str]], roll: int, results: list[int]
) -> Listing:
    if len(results) > 1 and header[results[0]] and _counts_them(header[results[0]]):
        # `No. | Monster`: a row leads with what is met, and not with how many.
        results = [results[1], results[0], *results[2:]]
    listing = Listing(header[roll], [header[at] for at in results])
    for line, row in zip(block.lines, grid, strict=True):
        cells = [row[at] for at in results]
        if spans := spans_in_cell(row[roll]):
            listing.entries.append(Entry(spans, cells))
        elif line.kind != "cells" and (typed := split_row(row[0], "loose")):
            listing.entries.append(Entry(typed[0], [typed[1]]))
        elif not row[roll] and listing.entries and not any(map(spans_in_cell, row[: roll + 2])):
            _continue(listing, cells)
        elif row[roll] not in _EMPTY or not any(map(spans_in_cell, row)):
            words = " ".join(filter(None, line.cells))[:60]
            listing.notices.append(f"“{words}” ({line.place}) has no number, and is left out.")
    return listing


def _carries_on(left: Listing, right: Listing) -> bool:
    """Whether one table was set in two columns to save paper."""
    if not (left.entries and right.entries) or left.roll_heading != right.roll_heading:
        return False
    lows = {entry.spans[0].low for entry in left.entries}
    return not any(entry.spans[0].low in lows for entry in right.entries)


def _as_d66(listing: Listing) -> Listing | None:
    """Six rows by six columns, headed 1 to 6: the row is the first die."""
    faces = range(1, 7)
    sides = [entry.spans for entry in listing.entries]
    if list(listing.headings) != [*map(str, faces)] or sides != [[Span(n, n)] for n in faces]:
        return None
    entries = [
        Entry([Span(10 * tens + ones, 10 * tens + ones)], [cell])
        for tens, entry in enumerate(listing.entries, 1)
        for ones, cell in enumerate(entry.cells, 1)
    ]
    return Listing("d66", entries=entries)
