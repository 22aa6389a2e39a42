"""Spreadsheets: xlsx, xls and ods. A small file can hold a vast sheet, so it is measured first."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from .errors import FileError

MAX_ROWS = 20_000
MAX_COLUMNS = 200

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".emf", ".wmf", ".tiff", ".webp")
_MAX_UNPACKED_BYTES = 4 * 2**20
_MAX_TAGS = 200_000
_MAX_PARTS = 500
_MAX_SHEETS = 30
_MAX_AREA = 1_000_000
_TOO_LARGE = "this workbook is too large: copy what you need to a new one, or save it as CSV"
_UNREADABLE = (
    "this is not a readable workbook: save it again without a password, as .xlsx, .ods or CSV"
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)
_XLSX_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d*)""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/>][^<]*)")
_ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["'](\d{1,12})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes) -> list[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and rows, from its first row. A formula is its saved value."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets, area = [], 0
    try:
        if data.startswith(_ZIP):
            _measure(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheet_names) > _MAX_SHEETS:
            raise FileError(_TOO_LARGE)
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            area += _area(last_row + 1, last_column + 1)
            if area > _MAX_AREA:
                raise FileError(_TOO_LARGE)
            rows = sheet.to_python(skip_empty_area=False)
            sheets.append((about.name, [list(map(_text, row[:MAX_COLUMNS])) for row in rows]))
    except FileError:
        raise
    except (CalamineError, *_ZIP_ERRORS) as error:
        raise FileError(_UNREADABLE) from error
    return sheets


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _area(rows: int, columns: int) -> int:
    if rows > MAX_ROWS:
        raise FileError(f"row {rows}: too many rows; copy what you need to a new sheet")
    if rows * columns > _MAX_AREA:
        raise FileError(_TOO_LARGE)
    return rows * columns


def _measure(data: bytes) -> None:
    """calamine allocates the whole rectangle round a sheet's cells, however few they are."""
    for name, xml in _parts(data):
        _area(*(_ods_extent(xml) if name == "content.xml" else _xlsx_extent(xml)))


def _parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The archive's XML, unpacked within a limit: the sizes that a zip declares may be false."""
    left, tags = _MAX_UNPACKED_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.infolist()) > _MAX_PARTS:
            raise FileError(_TOO_LARGE)
        for part in archive.infolist():
            # zipfile cannot limit what the other methods unpack, and no spreadsheet uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FileError(_UNREADABLE)
            if part.filename.lower().endswith(_PICTURES):
                continue
            with archive.open(part) as packed:
                xml = packed.read(left + 1)
            left, tags = left - len(xml), tags + xml.count(b"<")
            if left < 0 or tags > _MAX_TAGS:
                raise FileError(_TOO_LARGE)
            yield part.filename, xml


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    rows = columns = 0
    if b"sheetData" in xml:
        # Formatting alone may reach the sheet's last row, and takes no room.
        filled = re.sub(rb"<(?:c|row)\s[^<>]*/>|<row\s[^<>]*></row>", b"", xml)
        for letters, digits in _XLSX_PLACE.findall(filled):
            column = 0
            for letter in letters.upper()[:4]:
                column = column * 26 + letter - ord("A") + 1
            rows, columns = max(rows, int(digits[:12] or 0)), max(columns, column)
    return rows, columns


def _ods_extent(xml: bytes) -> tuple[int, int]:
    """Up to the last filled cell: every sheet ends in an empty row that repeats a million times."""
    rows = columns = row = column = 0
    for tag, attributes in _ODS_TAG.findall(xml):
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            row = 0
        elif tag == b"table-row":
            row, column = row + repeat, 0
        else:
            column += repeat
            if b"value" in attributes:
                rows, columns = max(rows, row), max(columns, column)
    return rows, columns
