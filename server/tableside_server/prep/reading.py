"""Finds a file's format from its content, since a paste has no name."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from tableside_protocol.messages import SavedTable

from ..files import FileError, decode, is_workbook, read_sheets
from .bands import rows_of
from .document import FORMAT, Preparation, is_toml_document, read_document, read_toml
from .fit import problems_of
from .found import MAX_LINES, MAX_ROW_LENGTH, Findings, FoundTable, Line, PrepError
from .foundry import read_foundry
from .items import dice_of
from .links import linked
from .notes import grid_line, lines_of
from .results import as_name
from .tables import find_tables

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\]{])')
_WRAPPING = re.compile(r"\A\s*(?:```\w*|//.*)(?=\r?\n)")
_FOUNDRY_YAML = re.compile(r"^results:\s+- (?:_id|type|range|text):", re.MULTILINE)
_LONG_LINE = re.compile(r"^[^\r\n]{200000}", re.MULTILINE)
_MARKUP = "*_`[<>\\|"
_MOST_MARKS = 250_000
_NO_TABLE = (
    "there is no table here. A table has a row to a line, each starting with its numbers, "
    "as in “1-2 Goblins”"
)


def read_file(
    data: bytes,
    *,
    encoding: str | None = None,
    split_columns: bool = False,
    saved: Iterable[str] = (),
    reserved: str = "",
) -> tuple[Findings, Preparation | None]:
    """Every table in a file and, if it is a preparation file, all of that. Raises PrepError.

    Rows may link to the tables named in `saved`. None that is found takes the name `reserved`.
    """
    read: Findings | Preparation
    try:
        if is_workbook(data):
            read, used = find_tables(_workbook_lines(data), split_columns=split_columns), None
        else:
            decoded = decode(data, encoding)
            read, used = _read_text(decoded.text, split_columns), decoded.encoding
    except FileError as error:
        raise PrepError(str(error)) from None
    if isinstance(read, Preparation):
        return Findings(_tables_of(read), encoding=used), read
    if not read.tables:
        raise PrepError(read.left_out[0].rstrip(".") if read.left_out else _NO_TABLE)
    return Findings(linked(_named_apart(read.tables, reserved), saved), read.left_out, used), None


def _tables_of(preparation: Preparation) -> list[FoundTable]:
    tables = []
    for saved in (each.item for each in preparation.prepared):
        if isinstance(saved, SavedTable):
            rows = rows_of(saved)
            # Rows beyond the dice are usual where there are modifiers, and this file is no guess.
            problems = problems_of(dice_of(saved), rows) if rows else []
            doubts = tuple(each for each in problems if each.kind in ("gap", "overlap"))
            tables.append(FoundTable(saved.label, saved.dice, rows, doubts))
    return tables


def _workbook_lines(data: bytes) -> Iterator[Line]:
    for name, rows in read_sheets(data):
        yield Line(f"sheet “{name}”", (name,), "heading")
        for number, cells in enumerate(rows, 1):
            yield grid_line(f"sheet “{name}”, row {number}", cells)


def _read_text(text: str, split_columns: bool) -> Findings | Preparation:
    if is_toml_document(text):
        return read_toml(_WRAPPING.sub("", text).rstrip().removesuffix("```"))
    # A paste from a chat or a forum may bring its code fence, or a comment, along.
    if _WRAPPING.match(text) and text.count("```") in (0, 2):
        text = _WRAPPING.sub("", text).replace("```", "")
    if _JSON.match(text):
        values = _json_values(text)
        if isinstance(values[0], dict) and values[0].get("format") == FORMAT:
            _require_valid_text(values[0])
            return read_document(values[0])
        findings = read_foundry(values)
        if not findings.tables and not findings.left_out:
            raise PrepError("this JSON holds no Foundry RollTable: nothing in it has “results”")
        return findings
    if _FOUNDRY_YAML.search(text):
        raise PrepError("this is a pack's YAML source. In Foundry, use the table's Export Data")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise PrepError(f"a page of notes may have at most {MAX_LINES:,} lines")
    if long := _LONG_LINE.search(text):
        line = text.count("\n", 0, long.start()) + 1
        raise PrepError(f"line {line}: it is far longer than a row's {MAX_ROW_LENGTH:,} characters")
    if sum(map(text.count, _MARKUP)) > _MOST_MARKS:
        raise PrepError("this page has too much markup to read at once: paste a part of it")
    return find_tables(lines_of(text), split_columns=split_columns)


def _json_values(text: str) -> list[Any]:
    """One value, or one after another as in a Foundry `.db` pack."""
    decoder, values = json.JSONDecoder(strict=False), []
    gap = re.compile(r"\S|\Z")
    at = 0
    try:
        while (start := gap.search(text, at)) and start[0]:
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise PrepError(f"{place}: this is not valid JSON ({error.msg.lower()})") from None
    except (RecursionError, ValueError):
        raise PrepError("this JSON is nested too deeply, or has an enormous number") from None
    return values


def _require_valid_text(document: object) -> None:
    try:
        json.dumps(document, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        half = ascii(error.object[error.start])
        raise PrepError(f"this file holds {half}, which is not valid text") from None


def _named_apart(tables: list[FoundTable], reserved: str) -> list[FoundTable]:
    """Rows roll other tables by name, so no two may share one."""
    counts: dict[str, int] = {}
    named = []
    for table in tables:
        label = name = re.sub(r"[\[\]]", "", table.label).strip() or "Table"
        if as_name(name) == as_name(reserved):
            label = name = f"{name[:190]} table"
        while label.casefold() in counts:
            counts[name.casefold()] += 1
            label = f"{name[:190]} ({counts[name.casefold()]})"
        counts[label.casefold()] = 1
        named.append(evolve(table, label=label))
    return named
