"""Text as `Line`s: Markdown, plain lines, pasted cells, CSV and HTML."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from ..text import from_spreadsheet
from .found import Line, PrepError
from .markup import feed_whole
from .ranges import spans_in_cell, split_row

# Tables are split by `_cells`: GFM drops cells beyond the header's, and takes the prose that
# follows a table for rows. A line above `---` may be a table's last row, and no heading.
_BLOCKS = MarkdownIt("commonmark").disable(["lheading", "reference", "inline", "text_join"])
_FRONT_MATTER = re.compile(r"\A\s*---\n(?=[\w-]+:)(.{0,20000}?)\n---\n", re.DOTALL)
_TITLE = re.compile(r"^title: *[\"']?(.+?)[\"']? *$", re.MULTILINE)
_RULE = re.compile(r"[\s|:+=_─-]+")
_PIPE_IN_LINK = re.compile(r"\[\[[^\[\]\n]{1,300}\]\]|`[^`\n]{1,300}`")
_COLUMN_GAP = re.compile(r"(?:(?<! ) {3,}+|(?<!\t)\t++)(?=\d{1,3}(?:[-–]\d{1,3})?[.):]? )")
_SAMPLE_LINES = 300


def lines_of(text: str) -> Iterator[Line]:
    text = re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text).replace("\xa0", " ")
    if separator := _separator(text):
        return _delimited(text, separator)
    return _markdown(text)


def grid_line(place: str, cells: Sequence[str]) -> Line:
    """A spreadsheet's row. A row with one cell may be a title, a note or a whole `1-2 Rats`."""
    cells = [from_spreadsheet(cell).strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Line(place, tuple(cells), "cells" if len(cells) > 1 else "text")


def _separator(text: str) -> str | None:
    """The separator that sets numbers apart in most lines, if the whole text is a sheet."""
    sample = [line for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]
    if any(line.startswith(("|", "## ", "```")) for line in sample):
        return None
    numbered = [line for line in sample if re.match(r"[\s,;\"']*[-−<≤]?\d", line)]
    for separator in "\t;,":
        rows = (next(csv.reader([line[:1000]], delimiter=separator)) for line in numbered)
        split = sum(_has_a_row(cells) for cells in rows)
        if split * 2 > len(numbered) and not (separator == "," and _lists_totals(numbered)):
            return separator
    first = sample[0] if sample else ""
    return next((each for each in "\t;," if _is_header(first, each)), None)


def _has_a_row(cells: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) > 1 and bool(spans_in_cell(filled[0]))


def _lists_totals(lines: Sequence[str]) -> bool:
    """In `1,2 Goblins` and `3,4 Rats` the commas part totals, and not cells."""
    rows = [row for line in lines if (row := split_row(line, "loose"))]
    spans = sorted((span for row in rows for span in row[0]), key=lambda span: span.low)
    tiled = all(before.high + 1 == after.low for before, after in pairwise(spans))
    return (
        tiled
        and sum(bool(re.match(r"\d+, ?\d+[ ,:.]", line)) for line in lines) > 1
        and (sum(span.high - span.low + 1 for span in spans) > len(rows))
    )


def _is_header(line: str, separator: str) -> bool:
    """`Monster,d6` heads a sheet whose numbers are not in its first column."""
    cells = [cell.strip(' "') for cell in line.split(separator)]
    return len(cells) > 1 and any(re.fullmatch(r"\d?d\d+|roll", cell, re.I) for cell in cells)


def _delimited(text: str, separator: str) -> Iterator[Line]:
    rows = _records(text, separator)
    # In a typed `1,Rats, hungry` the second comma is the sentence's: other rows have fewer.
    widths = [len(cells) for _, cells in rows if len(cells) > 1]
    width = min(widths, default=2) if separator != "\t" and not _has_header(rows) else None
    for number, cells in rows:
        if width and len(cells) > width:
            cells[width - 1 :] = [f"{separator} ".join(filter(None, cells[width - 1 :]))]
        if not cells or not cells[0].startswith("sep="):
            yield grid_line(f"line {number}", cells)


def _has_header(rows: Sequence[tuple[int, list[str]]]) -> bool:
    first = next((cells for _, cells in rows if len(cells) > 1), [""])
    return not spans_in_cell(first[0].strip())


def _records(text: str, separator: str, *, quoted: bool = True) -> list[tuple[int, list[str]]]:
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        # Spreadsheets quote a whole cell or none of it, so `"Halt!" he cries` keeps its quotes.
        if quoted and "expected after" in str(error):
            return _records(text, separator, quoted=False)
        cause = "a cell is too long" if "limit" in str(error) else "a quote is not closed"
        raise PrepError(f"line {reader.line_num}: {cause}") from None


def _markdown(text: str) -> Iterator[Line]:
    if matter := _FRONT_MATTER.match(text):
        if title := _TITLE.search(matter[1]):
            yield Line("line 1", (title[1],), "heading")
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    marker, depth, reached = "", 0, 0
    tokens = _BLOCKS.parse(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        depth += token.nesting * (token.tag == "li")
        if token.type == "list_item_open":
            marker = f"{token.info}{token.markup} " if token.info else "- "
        if not token.map or token.nesting or token.type == "hr":
            continue
        first = token.map[0] + 1 + (token.type == "fence")
        if token.map[0] > reached:
            yield Line(f"line {first - 1}")
        reached = token.map[1]
        if before and before.type == "heading_open":
            yield Line(f"line {first}", (token.content,), "heading")
        elif token.type == "html_block":
            yield from _html(token.content, first)
        else:
            yield from _block(token, first, marker, depth)
        marker = ""


def _block(token: Token, first: int, marker: str, depth: int) -> Iterator[Line]:
    for number, text in enumerate(token.content.splitlines(), first):
        place, text, opens = f"line {number}", text.strip(), number == first
        if _RULE.fullmatch(text):
            continue
        if depth > 1 or (depth and opens and not marker):
            yield Line(place, (text,), "nested")
        elif opens and marker == "- ":
            yield Line(place, (text,), "bullet")
        else:
            yield _cells(place, marker + text if opens else text)


def _cells(place: str, text: str) -> Line:
    guarded = _PIPE_IN_LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), text)
    cells = [cell.strip() for cell in escapedSplit(guarded)] if "|" in text else []
    if len(cells) > 1:
        return Line(place, tuple(cells[not cells[0] : len(cells) - (not cells[-1])]), "cells")
    if text[:1].isdigit() and len(columns := _COLUMN_GAP.split(text)) > 1:
        pairs = [column.split(maxsplit=1) for column in columns]
        # In `2 or less<tab>3 orcs` the tab parts a row's totals from its text.
        has_cells = "\t" in "".join(columns) or ("\t" in text and spans_in_cell(columns[0]))
        if all(len(pair) == 2 for pair in pairs) and not has_cells:
            return grid_line(place, [cell for pair in pairs for cell in pair])
    if "\t" in text:
        return grid_line(place, re.split("\t+", text))
    if text.startswith(("• ", "◦ ")):
        return Line(place, (text[2:],), "bullet")
    return Line(place, (text,))


class _Page(HTMLParser):
    """The rows, items and headings of some HTML."""

    def __init__(self, first: int) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._first = first
        self._cells = [""]
        self._in_row = False
        self._next_item: int | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("td", "th"):
            self._cells = [*self._cells, ""] if self._in_row else [""]
            self._in_row = True
        elif tag in ("ol", "ul"):
            self._next_item = 1 if tag == "ol" else None
        self.handle_endtag(tag)
        if tag == "li" and self._next_item and not self._in_row:
            self._cells, self._next_item = [f"{self._next_item}. "], self._next_item + 1

    def handle_endtag(self, tag: str) -> None:
        breaks = re.fullmatch(r"p|br|div|li|caption|h\d", tag)
        if tag in ("tr", "table") or (breaks and not self._in_row):
            self.end_line(is_heading=bool(re.fullmatch(r"caption|h\d", tag)))
        elif breaks:
            self._cells[-1] += " "

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self._cells[-1] += data

    def end_line(self, *, is_heading: bool = False) -> None:
        place = f"line {self._first + self.getpos()[0] - 1}"
        cells = tuple(" ".join(cell.split()) for cell in self._cells)
        if any(cells):
            kind = "cells" if self._in_row else "heading" if is_heading else "text"
            self.lines.append(Line(place, cells, kind))  # type: ignore[arg-type]
        self._cells, self._in_row = [""], False


def _html(html: str, first: int) -> list[Line]:
    page = _Page(first)
    feed_whole(page, html)
    page.end_line()
    return page.lines
