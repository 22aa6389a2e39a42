"""Whether the figure that opens a line numbers a row, or counts something in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from .dice import named_in
from .found import Line
from .ranges import Span, spans_in_cell, split_row

_COUNT = re.compile(r"([1-9]\d{0,6}(?:,\d{3}){0,2}) (?!(?:to|through|or|and) )(\w)")


def first_span(line: Line) -> Span | None:
    """The first totals in a line, if it is a row."""
    if line.kind == "cells":
        filled = [cell for cell in line.cells if cell]
        return next((spans[0] for cell in filled if (spans := spans_in_cell(cell))), None)
    row = split_row(line.cells[0], "loose") if line.kind != "nested" and line.cells else None
    return row[0][0] if row and row[1] else None


def first_spans(lines: Iterable[Line], title: str) -> Iterator[Span | None]:
    for is_list, group in groupby(lines, _may_be_in_a_list):
        run = list(group)
        bullets = [line for line in run if line.kind == "bullet"]
        counted = is_list and (_opens_with_counts(bullets) or _has_one_a_face(bullets, title))
        yield from (None if counted else first_span(line) for line in run)
        title = " ".join(run[-1].cells)


def _may_be_in_a_list(line: Line) -> bool:
    return line.blank or line.kind in ("bullet", "nested") or is_wrapped(line)


def is_wrapped(line: Line) -> bool:
    """Whether a line of text reads as the rest of the one before it."""
    text = "".join(line.cells)
    return line.kind == "text" and text[:1].islower() and not (named_in(text) or first_span(line))


def _has_one_a_face(bullets: Sequence[Line], title: str) -> bool:
    """Whether a list is as long as its title's die, and few of its figures could number it."""
    faces = {span.low for span in map(first_span, bullets) if span and span.low <= len(bullets)}
    return f"1d{len(bullets)}" in named_in(title) and len(faces) * 2 <= len(bullets)


def _opens_with_counts(bullets: Sequence[Line]) -> bool:
    """Whether a list's figures count things, as in `- 20 gp`, and do not number its rows."""
    figures = []
    for line in filter(first_span, bullets):
        count = _COUNT.match(line.cells[0])
        if not count or not count[2].islower():
            return False
        figures.append(int(count[1].replace(",", "")))
    if len(figures) == len(bullets):
        return sorted(figures) not in (figures, figures[::-1])
    # Rows that are numbered one by one may have a remark among them.
    return len(figures) < 3 or any(low + 1 != high for low, high in pairwise(figures))
