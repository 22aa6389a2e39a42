"""Finds a file's format from its content, since uploads and pastes have no reliable name."""

import re

from ..files import FileError, decode, is_workbook, read_sheets
from .delimited import read_delimited
from .grid import NO_HEADER, filled_rows, read_columns, read_rows, take_header
from .member import quoted
from .notes import is_markdown_table, read_notes
from .records import read_records
from .roster import Ascending, Party, Roster

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\]{]|\[\s*[\[\]{"]))')
_NOT_CONTENT = re.compile(r"^(?:```\w*|//.*)(?=\r?$)", re.MULTILINE)


def read_party(
    data: bytes, encoding: str | None = None, most: int = 500, ascending: Ascending | None = None
) -> Party:
    """All the characters in a file, or FileError: never some of them."""
    roster = Roster(most, ascending)
    if is_workbook(data):
        _read_workbook(data, roster)
        return roster.party(None)
    decoded = decode(data, encoding)
    # Code fences and comments come along with a paste. Their lines stay, to keep row numbers.
    text = _NOT_CONTENT.sub("", decoded.text)
    if _JSON.match(text):
        read_records(text, roster)
    else:
        readers = [read_delimited, read_notes]
        if is_markdown_table(text):
            readers.reverse()
        if not any(read(text, roster) for read in readers):
            raise FileError(NO_HEADER)
    return roster.party(decoded.encoding)


def _read_workbook(data: bytes, roster: Roster) -> None:
    sheets, tables = read_sheets(data), {}
    for name, cells in sheets:
        rows = filled_rows(cells)
        if header := take_header(rows):
            tables[name] = (header, rows)
    if len(tables) > 1:
        first, second, *_ = map(quoted, tables)
        raise FileError(f"sheets {first} and {second} both hold characters: keep only one")
    if tables:
        read_rows(*tables.popitem()[1], roster)
    elif not [name for name, cells in sheets if read_columns(cells, roster)]:
        raise FileError(NO_HEADER)
