"""A party as a file that `read_party` reads back, and that a spreadsheet will not run."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from tableside_rules import ABILITIES

from ..text import spreadsheet_safe
from .headings import SAVES, SKILLS
from .member import Member
from .roster import Ascending
from .values import NO_SCORE

PartyFormat: TypeAlias = Literal["csv", "tsv", "xlsx", "json"]
_Rows: TypeAlias = list[list[str | int]]

_NUMBERS = {
    "thac0": "THAC0",
    **{id: id.replace("_", " ").capitalize() for id in (*SAVES, *SKILLS)},
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_party(
    members: Sequence[Member], format: PartyFormat, ascending: Ascending | None = None
) -> bytes:
    if format == "json":
        return _json(members)
    header, rows = _rows(members, ascending)
    if format == "xlsx":
        return _workbook(header, rows)
    return _delimited(header, rows, "," if format == "csv" else "\t")


def _cells(member: Member, ascending: Ascending | None) -> dict[str, str | int | None]:
    numbers = member.extras.get("numbers", {})
    return {
        "Name": member.name,
        "Race": member.race,
        "Class": member.class_,
        **{ability.upper(): member.scores.get(ability, NO_SCORE) for ability in ABILITIES},
        "Level": member.extras.get("level"),
        "AAC" if ascending else "AC": member.extras.get("armour_class"),
        "Attack bonus": numbers.get(ascending.bonus) if ascending else None,
        **{heading: numbers.get(id) for id, heading in _NUMBERS.items()},
        "Weapons": "; ".join(map(_weapon, member.extras.get("weapons", ()))) or None,
    }


def _weapon(weapon: dict[str, Any]) -> str:
    details = [weapon["damage"], f"{weapon['bonus']:+} to hit", *["missile"] * weapon["missile"]]
    return f"{weapon['name']} ({', '.join(details)})"


def _rows(members: Sequence[Member], ascending: Ascending | None) -> tuple[list[str], _Rows]:
    """The header and the rows, without the optional columns that no one has."""
    rows = [_cells(member, ascending) for member in members]
    blank = _cells(Member("-", "", "", {}), ascending)
    header = [name for name in blank if any(row[name] is not None for row in (blank, *rows))]
    if all(row["Level"] == 1 for row in rows):
        header = [name for name in header if name != "Level"]
    return header, [
        ["" if (cell := row[name]) is None else cell for name in header] for row in rows
    ]


def _delimited(header: list[str], rows: _Rows, separator: str) -> bytes:
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerow(header)
    # All text is quoted, or a spreadsheet that splits on semicolons would find a formula in "a;=1".
    writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return file.getvalue().encode("utf-8-sig")


def _workbook(header: list[str], rows: _Rows) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Party"
    sheet.append(header)
    for row, values in enumerate(rows, 2):
        for column, value in enumerate(values, 1):
            if isinstance(value, int):
                sheet.cell(row, column, value)
                continue
            # openpyxl takes "=1+1" for a formula. The prefix keeps it text after an edit too.
            cell = sheet.cell(row, column, _NOT_XML.sub("\ufffd", value))
            cell.data_type, cell.quotePrefix = "s", True
    sheet.freeze_panes = "B2"
    for letter in "ABC":
        sheet.column_dimensions[letter].width = 20
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _json(members: Sequence[Member]) -> bytes:
    # ASCII, so that it is safe to print to any terminal.
    return (json.dumps([member.record() for member in members], indent=2) + "\n").encode("ascii")
