"""Finds where the tables are in a stream of lines, and what each is called."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from attrs import Factory, define, evolve, field

from .dice import named_in, named_in_header
from .found import MAX_COLUMNS, MAX_ROWS, Line, PrepError
from .links import link_text
from .markup import from_markdown
from .numbering import first_span, first_spans, is_wrapped
from .ranges import Span, spans_in_cell

_TITLE_LENGTH = 80
_UNNUMBERED = "The lines under “{:.60}” are left out. If they are rows, number them."
_BLOCK_ID = re.compile(r"\^[\w-]+")
_CALLOUT = re.compile(r"\[![\w-]+\][+-]?\s*")
_ASIDE = re.compile(r"//|\[\[[^\[\]]*\]\]$")


@define
class Block:
    """The lines of one table, as plain text, and what stood above them."""

    place: str
    heading: str
    above: list[str]
    """The lines of prose since the heading or the last table, of which the last few are kept."""
    header: tuple[str, ...] = ()
    lines: list[Line] = Factory(list)
    anchors: list[str] = Factory(list)
    numbered: bool = True

    @property
    def caption(self) -> str:
        """The nearest line above, if it is short enough for a title."""
        return next(filter(_is_title, reversed(self.above[-2:])), "")

    @property
    def names_dice(self) -> bool:
        return any(map(named_in_header, self.header)) or bool(
            named_in(self.caption or self.heading)
        )


def blocks_in(lines: Iterable[Line]) -> Iterator[Block | str]:
    """Each table's block, and a notice of any lines that may be rows but are in none.

    A heading always ends a table, so each section is searched by itself.
    """
    heading, section = "", list[Line]()
    for line in lines:
        if len(line.cells) > MAX_COLUMNS:
            raise PrepError(f"{line.place}: a table may have at most {MAX_COLUMNS} columns")
        line = evolve(line, cells=tuple(map(from_markdown, line.cells)))
        if line.kind == "heading":
            yield from _Section(heading, section).blocks()
            heading, section = link_text(line.cells[0]), []
        else:
            section.append(line)
    yield from _Section(heading, section).blocks()


@define
class _Section:
    _heading: str
    _lines: Sequence[Line]
    _spans: list[Span | None] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self._spans = list(first_spans(self._lines, self._heading))

    def blocks(self) -> Iterator[Block | str]:
        at, above, last, end_of_last = 0, list[tuple[int, str]](), None, None
        while at < len(self._lines):
            line = self._lines[at]
            if last and _is_block_id(line):
                last.anchors.append(line.cells[0][1:])
            elif not line.blank:
                block = Block(line.place, self._heading, [text for _, text in above[-4:]])
                if (end := self._fill(block, at)) > at:
                    if last:
                        yield last
                    yield from self._strays(dict(above), end_of_last, block)
                    at, above, last, end_of_last = end, [], block, end
                    continue
                if not _ASIDE.match(text := _CALLOUT.sub("", " ".join(filter(None, line.cells)))):
                    above.append((at, link_text(text)))
            at += 1
        if last:
            yield last
        yield from self._strays(dict(above), end_of_last, None)

    def _strays(self, prose: dict[int, str], end: int | None, below: Block | None) -> Iterator[str]:
        """Prose that touches the table which ends at `end`, or stands under dice of its own."""
        caption = below.caption if below else None
        loose = {at: text for at, text in prose.items() if text != caption}
        titles = [at for at in [*loose][:-2] if _is_title(loose[at]) and named_in(loose[at])]
        if end in loose and end not in titles:
            yield f"“{loose[end][:60]}” ({self._lines[end].place}) has no number, and is left out."
        if end is None and not below and len(loose) > 1 and named_in(self._heading):
            yield _UNNUMBERED.format(self._heading)
        elif not below or named_in(below.caption):
            yield from (_UNNUMBERED.format(loose[at]) for at in titles)

    def _fill(self, block: Block, start: int) -> int:
        """Gives the block the table that starts here, if one does, and returns where it ends."""
        line = self._lines[start]
        if line.kind == "cells" and (end := self._fill_sideways(block, start)) > start:
            return end
        if line.kind == "cells" and self._is_header(start):
            block.header = tuple(map(link_text, line.cells))
            first = self._next_filled(start + 1)
            if first is None or self._lines[first].kind != "cells":
                return start
            if self._spans[first] is None:
                # Of two lines of headings, the lower has the columns.
                below = self._next_filled(first + 1)
                if below is not None and self._spans[below] and self._lines[below].kind == "cells":
                    return start
                return self._fill_unnumbered(block, first)
            return self._fill_numbered(block, first)
        if self._spans[start]:
            end = self._fill_numbered(block, start)
            return end if len(block.lines) > 1 or self._stands_alone(block, start) else start
        return self._fill_unnumbered(block, start) if line.kind == "bullet" else start

    def _fill_sideways(self, block: Block, start: int) -> int:
        """A table whose totals run along its first line, with results beneath them."""
        first = self._lines[start]
        totals = [spans_in_cell(cell) for cell in first.cells[1:]]
        if len(totals) < 2 or not all(totals) or not named_in_header(first.cells[0]):
            return start
        end = start + 1
        while end < len(self._lines) and self._lines[end].kind == "cells":
            if spans_in_cell(self._lines[end].cells[0]):
                return start
            end += 1
        if not 1 < end - start <= MAX_COLUMNS:
            return start
        header, *rows = zip_longest(*(each.cells for each in self._lines[start:end]), fillvalue="")
        block.header, block.lines = header, [Line(first.place, row, "cells") for row in rows]
        return end

    def _stands_alone(self, block: Block, at: int) -> bool:
        """Whether one row is a table, and not a sentence that starts with a number."""
        span = self._spans[at]
        return span is not None and span.low == 1 < span.high and block.names_dice

    def _is_header(self, at: int) -> bool:
        first = next((cell for cell in self._lines[at].cells if cell), "")
        return self._spans[at] is None or bool(named_in_header(first) and len(first) < 16)

    def _fill_numbered(self, block: Block, start: int) -> int:
        lows: set[int] = set()
        at = start
        while True:
            span = self._spans[at]
            assert span
            lows.add(span.low)
            if len(block.lines) > 2 * MAX_ROWS:
                raise PrepError(f"{block.place}: a table may have at most {MAX_ROWS:,} rows")
            block.lines.append(self._lines[at])
            following = self._next_row(block, at, lows)
            if following is None:
                break
            between = self._lines[at + 1 : following]
            block.lines += [each for each in between if not _is_filler(block, each)]
            at = following
        end = at + 1
        while end < len(self._lines) and _trails(self._lines[end], self._lines[at]):
            block.lines.append(self._lines[end])
            end += 1
        return end

    def _next_row(self, block: Block, at: int, lows: set[int]) -> int | None:
        """The table's next row. After any break, a number that it already has starts another."""
        row, parted, prose = self._lines[at], False, False
        for index in range(at + 1, len(self._lines)):
            line, span = self._lines[index], self._spans[index]
            is_header = line.kind == "cells" and self._is_header(index)
            if span and not is_header:
                broken = parted or index > at + 1
                before = self._spans[at]
                assert before
                if broken and (line.kind == "cells") != (row.kind == "cells"):
                    return None
                if broken and span.low in lows and not _is_lazy(lows, span, prose):
                    return None
                return None if prose and span.low != before.high + 1 else index
            if _is_filler(block, line):
                parted = True
            elif _is_block_id(line):
                return None
            elif line.kind != "nested" and (parted or line.kind != row.kind):
                if parted and line.kind == "cells" and any(map(named_in_header, line.cells[:1])):
                    return None
                if parted and not block.names_dice and row.kind != "cells":
                    return None
                prose = True
        return None

    def _fill_unnumbered(self, block: Block, start: int) -> int:
        block.numbered = False
        kind, end = self._lines[start].kind, start
        for at in range(start, len(self._lines)):
            line = self._lines[at]
            if kind == "bullet" and line.blank:
                continue
            if kind == "bullet" and at == end and is_wrapped(line):
                line = evolve(line, kind="nested")
            if line.kind not in (kind, "nested") or (at > end and self._spans[at]):
                break
            block.lines.append(line)
            end = at + 1
        return end

    def _next_filled(self, start: int) -> int | None:
        return next(
            (at for at in range(start, len(self._lines)) if not self._lines[at].blank), None
        )


def _is_title(text: str) -> bool:
    return len(text) <= _TITLE_LENGTH and not text.endswith((".", "!", "?"))


def _is_filler(block: Block, line: Line) -> bool:
    """A blank line, or the header again after a page break."""
    return line.blank or line.cells == block.header


def _is_lazy(lows: set[int], span: Span, prose: bool) -> bool:
    """Markdown lets every item of a list be `1.`"""
    return lows == {1} and span.high == 1 and not prose


def _is_block_id(line: Line) -> bool:
    return len(line.cells) == 1 and bool(_BLOCK_ID.fullmatch(line.cells[0]))


def _trails(line: Line, row: Line) -> bool:
    """Whether a line straight after a table's last row belongs to the table."""
    if line.blank or first_span(line):
        return False
    if line.kind == "cells":
        return row.kind == "cells" and not named_in_header(line.cells[0])
    return line.kind == "nested" or (row.kind != "cells" and line.cells[0][0].islower())
