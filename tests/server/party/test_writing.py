import csv
import io

import pytest
from openpyxl import load_workbook

from tableside_server.party import Member, read_party, write_party

SCORES = {"cha": 30, "str": 1, "int": 15, "wis": 9, "dex": 8, "con": 16}
NAMES = [
    *["Пётр", "Éowyn", "竜🎲", "<b>x</b>", "=1+1", "@everyone", "-", "'=1", "'Arry", "007"],
    *['"Big" Bob, Jr.', "a;=1\t|b", "two\nlines", "#N/A", "Total", "Name", "N" * 60],
]
PARTY = [Member(name, "", "+Fighter", SCORES) for name in NAMES]


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "json"])
def test_a_written_party_reads_back(format):
    assert read_party(write_party(PARTY, format)).members == PARTY


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "json"])
def test_blank_scores_numbers_and_weapons_read_back(format):
    weapons = [
        {"name": "Sword +1", "damage": "1d8+1", "bonus": 1, "missile": False},
        {"name": "Rock", "damage": "1d3", "bonus": -2, "missile": True},
    ]
    numbers = {"save_spells": 9, "thac0": 17, "open_locks": 40, "loyalty": 8}
    extras = {"level": 0, "armour_class": -1, "numbers": numbers, "weapons": weapons}
    party = [Member("Mule", "", "", {"str": 16}, extras), Member("Ghost", "", "", {})]
    assert read_party(write_party(party, format)).members == party


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_no_text_cell_starts_a_formula(format, separator):
    text = write_party(PARTY, format).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_a_workbook_holds_text_and_numbers_only():
    sheet = load_workbook(io.BytesIO(write_party(PARTY, "xlsx"))).active
    assert [cell.value for cell in sheet["A"]] == ["Name", *NAMES]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert sheet["D2"].value == 1


def test_a_character_that_xml_cannot_hold_is_replaced():
    (member,) = read_party(write_party([Member("a\x1b\uffffb", "", "", SCORES)], "xlsx")).members
    assert member.name == "a\ufffd\ufffdb"


@pytest.mark.parametrize("name", ["Sword, long", "Sword (silver)"])
def test_a_weapon_reads_back_with_its_whole_name_and_damage(name):
    weapons = [{"name": name, "damage": "1d8+1d6", "bonus": 0, "missile": False}]
    party = [Member("Borin", "", "", SCORES, {"weapons": weapons})]
    assert read_party(write_party(party, "csv")).members == party
