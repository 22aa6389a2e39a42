"""Makes tables of the blocks in a page: their names, their dice, and which are no tables."""

import re
from collections.abc import Iterable, Sequence

from attrs import evolve

from tableside_rules.notation import DiceError

from .columns import Listing, listings_of
from .dice import (
    COMMON_SIDES,
    evenly,
    implied_by,
    named_in,
    named_in_header,
    totals,
    without_dice,
)
from .finder import Block, blocks_in
from .fit import fits, problems_of
from .found import Findings, FoundTable, Line, Problem, Row
from .ranges import Span, spans_in_cell, written

UNNAMED = "Table"

_NO_NAME = re.compile(r"(?:results?|roll|dice|die|text|description|entry|sheet ?\d*|\W)*", re.I)
_INSTRUCTION = re.compile(r"(?:roll|throw)\b", re.IGNORECASE)
_MOST_NOTICES = 5


def find_tables(lines: Iterable[Line], *, split_columns: bool = False) -> Findings:
    """A list whose dice nothing names is left out, unless the page has nothing better."""
    lines = list(lines)
    sure, doubtful, strays = Findings(), Findings(), []
    for block in blocks_in(lines):
        if isinstance(block, str):
            strays.append(block)
            continue
        listings = listings_of(block)
        if split_columns:
            listings = [
                each
                for whole in listings
                for each in (whole.by_column() if len(whole.headings) > 1 else [whole])
            ]
        for listing in listings:
            table, named = _table(block, listing)
            if named or _speaks_for_itself(block, listing, table):
                sure.add(table)
            elif len(table.rows) > 1 and (block.numbered or len(listing.headings) < 2):
                doubtful.add(_with_notice(table, f"No dice are named, so {table.dice} is taken."))
                doubtful.left_out.append(
                    f"The list at {block.place} names no dice. If it is a table, "
                    f"put ({table.dice}) in its heading."
                )
            elif len(table.rows) == 1:
                strays.append(
                    f"“{table.rows[0].text[:60]}” ({block.place}) is in no table, and is left out."
                )
    if sure.tables:
        return Findings(sure.tables, list(dict.fromkeys(doubtful.left_out + strays)))
    return Findings(doubtful.tables, strays) if doubtful.tables else Findings(_bare_list(lines))


def _speaks_for_itself(block: Block, listing: Listing, table: FoundTable) -> bool:
    """Whether its numbers are a die's. Steps, rooms and levels are numbered too."""
    if not block.numbered:
        return bool(block.anchors)
    if listing.headed_as_a_roll or block.anchors:
        return True
    if listing.roll_heading:
        # A column headed Level may fit a die by chance; Day beside Night does not.
        is_a_die = table.dice in (f"1d{sides}" for sides in COMMON_SIDES[2:])
        return listing.shares_results and is_a_die and fits(table.dice, table.rows)
    has_ranges = any(row.low != row.high for row in table.rows)
    only_list = not block.heading and not block.above
    usual = table.rows[0].low != 1 or table.rows[-1].high in COMMON_SIDES[2:]
    is_a_list = len(table.rows) < 20 and re.match(r"\d+[.)] ", block.lines[0].cells[0])
    return has_ranges or only_list or not is_a_list or (usual and fits(table.dice, table.rows))


def _table(block: Block, listing: Listing) -> tuple[FoundTable, bool]:
    """The table, and whether anything names its dice."""
    spans = _with_zeros_read([span for entry in listing.entries for span in entry.spans])
    texts = [listing.text(entry) for entry in listing.entries for _ in entry.spans]
    notices = listing.notices[:_MOST_NOTICES] + _notices(spans)
    rows = [
        Row(min(span.low, span.high), max(span.low, span.high), text)
        for span, text in zip(spans, texts, strict=True)
    ]
    named = _named_dice(block, listing, spans, rows)
    dice = named or implied_by(rows)
    rows = sorted(_with_open_ends(dice, spans, rows), key=lambda row: row.low)
    problems = problems_of(dice, rows)
    if not named and (even := evenly(rows[0].low, rows[-1].high)) != dice and dice[0] != "d":
        problems.append(Problem("misfit", f"No dice are named, so {dice} is taken.", even))
    table = FoundTable(
        _label(block, listing),
        dice,
        tuple(rows),
        (*problems, *(Problem("notice", words) for words in notices)),
        columns=tuple(listing.headings) if len(listing.headings) > 1 else (),
        anchors=tuple(block.anchors),
    )
    return table, named is not None


def _named_dice(
    block: Block, listing: Listing, spans: Sequence[Span], rows: Sequence[Row]
) -> str | None:
    titled = (
        named_in_header(listing.roll_heading)
        or (named_in(" ".join(block.header)) if not block.numbered else [])
        or named_in(block.caption)
        or named_in(block.heading)
    )
    # Prose names other dice too ("roll 1d6 every two turns"), so there only a fit counts.
    mentioned = named_in(" ".join(reversed(block.above)))[:10]
    for dice in (*titled[:10], *([] if titled else mentioned)):
        for reading in _readings(dice, rows):
            if fits(reading, _with_open_ends(reading, spans, rows)):
                return reading
    if titled:
        return titled[0]
    is_the_only_one = len(mentioned) == 1 and _INSTRUCTION.match(block.above[-1])
    return (
        mentioned[0] if is_the_only_one and block.numbered and len(block.above[-1]) < 20 else None
    )


def _readings(dice: str, rows: Sequence[Row]) -> list[str]:
    """A d100 may be read from 00 to 99, and a d66 may be a list of sixty-six."""
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    from_zero = low == 0 and dice in ("1d10", "1d100", "1d1000") and dice == f"1d{high + 1}"
    counted = low == 1 and dice == f"d{high}"
    return [dice, evenly(low, high)] if from_zero or counted else [dice]


def _with_zeros_read(spans: list[Span]) -> list[Span]:
    """`00` is 100, and the `0` that follows 9 is 10, unless the table starts from there."""
    highest = max(max(span.low, span.high) for span in spans)
    if any(span.low < 0 for span in spans):
        return spans
    read = []
    for index, span in enumerate(spans):
        top = 10**span.zeros
        if span.zeros and span.low > 0:
            span = evolve(span, high=10 ** max(span.zeros, len(str(span.low))))
        elif span.zeros and (index or span.zeros > 1) and top // 10 <= highest < top:
            span = evolve(span, low=top, high=top)
        read.append(span)
    return read


def _with_open_ends(dice: str, spans: Sequence[Span], rows: Sequence[Row]) -> list[Row]:
    try:
        possible = totals(dice)
    except DiceError:
        possible = None
    if not possible:
        return list(rows)
    return [
        Row(
            min(row.low, possible[0]) if span.open_below else row.low,
            max(row.high, possible[-1]) if span.open_above else row.high,
            row.text,
        )
        for span, row in zip(spans, rows, strict=True)
    ]


def _notices(spans: Sequence[Span]) -> list[str]:
    notices = []
    if dates := [written(span.low, span.high) for span in spans if span.was_date]:
        notices.append(f"The spreadsheet made dates of some rows, read as {', '.join(dates[:9])}.")
    if backwards := [span for span in spans if span.high < span.low]:
        low, high = backwards[0].high, backwards[0].low
        notices.append(f"The row {high}-{low} is read as {written(low, high)}.")
    return notices


def _label(block: Block, listing: Listing) -> str:
    caption = "" if _INSTRUCTION.match(block.caption) else block.caption
    columns = listing.headings[0] if listing.headings else ""
    names = [without_dice(each) for each in (caption, block.heading, columns)]
    if not block.header and named_in(caption[:6]) and block.heading:
        names.pop(0)  # `d6  Result`, above plain lines.
    names += [anchor.replace("-", " ").capitalize() for anchor in block.anchors]
    name = next((name for name in names if not _NO_NAME.fullmatch(name)), UNNAMED)
    variant = without_dice(listing.variant)
    if name in (UNNAMED, variant) or (variant and name == columns):
        return variant or name
    return f"{name}: {variant}" if variant else name


def _with_notice(table: FoundTable, words: str) -> FoundTable:
    return evolve(table, problems=(*table.problems, Problem("notice", words)))


def _bare_list(lines: Sequence[Line]) -> list[FoundTable]:
    """One column of short entries with no numbers, as copied from a spreadsheet."""
    filled = [line for line in lines if not line.blank]
    if len(filled) < 3 or any(len(line.cells) > 1 for line in filled):
        return []
    titled = filled[0].kind == "heading" or bool(named_in(filled[0].cells[0]))
    title, entries = (filled[0].cells[0], filled[1:]) if titled else ("", filled)
    is_prose = any(
        len(line.cells[0]) > 80 or re.search("[.,;:]", line.cells[0]) for line in entries
    )
    if any(line.kind == "heading" or spans_in_cell(line.cells[0]) for line in entries) or (
        is_prose and not named_in(title)
    ):
        return []
    as_bullets = (evolve(line, kind="bullet") for line in entries)
    block = next(blocks_in([Line("", (title,), "heading"), *as_bullets]), None)
    if not isinstance(block, Block):
        return []
    table, _ = _table(block, listings_of(block)[0])
    return [_with_notice(table, "The lines have no numbers, so each is given one.")]
