import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from tableside_server.files import FileError
from tableside_server.party import read_party

HEADER = ["Name", "Class", "STR", "INT", "WIS", "DEX", "CON", "CHA"]
BORIN = ["Borin", "Dwarf", 14.0, "15 (+1)", 9, 8, 16, 7]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(data, name, old, new):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(name)
        for part in source.namelist():
            xml = source.read(part)
            copy.writestr(part, xml.replace(old, new, 1) if part == name else xml)
    return file.getvalue()


PLAIN = workbook(Party=[HEADER, BORIN])
ODS = (Path(__file__).parent / "cases/party.ods").read_bytes()
REPEATED = b'<table:table-row table:number-rows-repeated="999999"'


def test_the_party_is_found_among_sheets_and_below_a_title():
    party = [["Thursday"], [], [None, *HEADER], [], [None, *BORIN]]
    data = workbook(Notes=[["hello"]], Party=party, Old=[HEADER, BORIN], hidden=["Old"])
    (borin,) = read_party(data).members
    assert (borin.name, borin.race, borin.class_) == ("Borin", "Dwarf", "Dwarf")
    assert list(borin.scores.values()) == [14, 15, 9, 8, 16, 7]


def test_an_xls_reads_like_an_xlsx():
    assert read_party((Path(__file__).parent / "cases/party.xls").read_bytes()) == read_party(PLAIN)


def test_a_wrong_declared_size_loses_no_row():
    assert read_party(edited(PLAIN, SHEET, b"A1:H2", b"A1:A1")) == read_party(PLAIN)


def many_sheets_on_one_large_part():
    data = edited(PLAIN, SHEET, b"<sheetPr>", b" " * 2**21 + b"<sheetPr>")
    again = b'<sheet xmlns:q="%s" name="Again" sheetId="2" q:id="rId1"/>' % (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    )
    return edited(data, "xl/workbook.xml", b"</sheets>", again * 40 + b"</sheets>")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: workbook(A=[HEADER, BORIN], B=[HEADER, BORIN]), 'sheets "A" and "B"'),
        (lambda: workbook(A=[HEADER, [], BORIN[:-1]]), r"row 3 \(Borin\): Charisma is missing"),
        (lambda: workbook(A=[BORIN]), "no header"),
        (lambda: PLAIN[:2000], "not a readable"),
        (lambda: PLAIN[:-6] + b"\xff\xff\xff\x7f\0\0", "not a readable"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "not a readable"),
        (lambda: edited(PLAIN, SHEET, b"</sheetData>", b"<"), "not a readable"),
        (lambda: edited(PLAIN, SHEET, b'r="H2"', b'r="XFD9999"'), "too large"),
        (lambda: edited(ODS, "content.xml", b"<table:table-row", REPEATED), "too many rows"),
        (lambda: edited(PLAIN, SHEET, b'<row r="2"', b'<row r="999999999999"'), "too many rows"),
        (lambda: edited(PLAIN, SHEET, b"<sheetData>", b"<sheetData>" + b" " * 2**23), "too large"),
        (lambda: edited(PLAIN, SHEET, b"</row>", b"<c/>" * 200_000 + b"</row>"), "too large"),
        (many_sheets_on_one_large_part, "too large"),
    ],
)
def test_refusals(make, words):
    with pytest.raises(FileError, match=words):
        read_party(make())
