import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside_server.files import FileError
from tableside_server.party import Member, read_party
from tests.support.wire import assert_contains

HERE = Path(__file__).parent
CLEAN = (HERE / "party.csv").read_text(encoding="utf-8")
CASES = json.loads((HERE / "cases/expected.json").read_text(encoding="utf-8"))
ACTOR = (HERE / "foundry-ose-actor.json").read_text(encoding="utf-8")


def members(data, *options):
    return read_party(data, *options).members


def member(name, race, class_, *scores, **extras):
    order = ["str", "int", "wis", "dex", "con", "cha"]
    return Member(name, race, class_, dict(zip(order, scores, strict=True)), extras)


PARTY = [
    member("Borin", "Dwarf", "Fighter", 14, 15, 9, 8, 16, 7),
    member("Éowen", "Elf", "Magic-User", 6, 17, 11, 13, 9, 12),
    member("Пётр", "Human", "Cleric", 11, 10, 16, 9, 12, 13),
]
TAMSIN = member("Tamsin", "Halfling", "Halfling", 8, 12, 10, 16, 13, 11, level=2)


@pytest.mark.parametrize("name", ["party.csv", "party-as-saved.csv"])
def test_the_sample_files(name):
    assert members((HERE / name).read_bytes()) == PARTY


AS_SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace(",", " , "),
    "every cell quoted": "\n".join('"' + r.replace(",", '","') + '"' for r in CLEAN.splitlines()),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "aligned columns": CLEAN.replace(",", "   ").replace("14", "14 (+1)"),
    "single spaces": CLEAN.replace(",", " ").replace("14", "14 (+1)"),
    "Markdown": CLEAN.replace(",", " | ").replace("CHA\n", "CHA\n" + "---|" * 8 + ":-:\n"),
    "other headings": CLEAN.replace("Name", "Character Name").replace("STR", "Strength (3-18)"),
    "unused columns": "Player,STR (mod)," + CLEAN.strip().replace("\n", "\nSam,+1,"),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "scientific numbers": CLEAN.replace("14", "1.40E+01"),
    "separate accents": CLEAN.replace("É", "E\u0301"),
    "NUL padding": CLEAN.replace("Borin", "Borin\0"),
    "a repeated header": CLEAN + CLEAN.splitlines()[0],
    "a Markdown table in a page": "# Thursday\n\n"
    + "\n".join(
        f"| {row.replace(',', ' | ')} |"
        for row in CLEAN.replace("CHA\n", "CHA\n" + "---," * 8 + "---\n").splitlines()
    ).replace("Borin", "[[People/Borin\\|Borin]]")
    + "\n\nThey meet at eight.",
    "a column each": "\n".join(
        map(",".join, zip(*(row.split(",") for row in CLEAN.splitlines()), strict=True))
    ),
    "remarks": CLEAN + "# more to come\nAverage,,,10.3,14,12,10,12.3,10.7\n",
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it(form):
    assert members(AS_SAVED[form].encode()) == PARTY


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(encoding, "竜🎲") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        *[("cp1252", name) for name in ("Guðrún", "Éowen", "Zoë", "Björn", "Æthelred", "D’Arcy")],
        ("utf-16-le", "Éowen"),
        ("cp1251", "Пётр Волков"),
        ("cp1250", "Łucja"),
    ],
)
def test_encodings(encoding, name):
    text = f"Name,STR,INT,WIS,DEX,CON,CHA\r\n{name},3,4,5,6,7,8\r\n"
    assert members(text.encode(encoding)) == [member(name, "", "", 3, 4, 5, 6, 7, 8)]


@pytest.mark.parametrize("cell", ["14.0", '"14,00"', "14(+1)", "14 / +1", "+1 (14)", "14\xa0(−1)"])
def test_ways_to_write_a_score(cell):
    assert members(CLEAN.replace("14", cell).encode()) == PARTY


@pytest.mark.parametrize(
    "text", [ACTOR, ACTOR.replace('"system"', '"data"'), f"```json\n[{ACTOR}]\n```"]
)
def test_a_foundry_actor(text):
    assert members(text.encode()) == [TAMSIN]


def test_characters_may_share_a_name():
    assert members(f"[{ACTOR}, {ACTOR}]".encode()) == [TAMSIN, TAMSIN]


REFUSALS = {
    'row 3 (Éowen): Intelligence is "31"': CLEAN.replace("17", "31"),
    'row 2 (Borin): Strength is "14.5"': CLEAN.replace("14", "14.5"),
    'row 2 (Borin): Strength is "+1"': CLEAN.replace("14", "+1"),
    'row 2 (Borin): Intelligence is "18/76"': CLEAN.replace("15", "18/76"),
    'row 2 (Borin): Strength is "12-3"': CLEAN.replace("14", "12-3"),
    "row 6 (Пётр): Charisma is missing": "Title\n\n" + CLEAN.replace(",12,13", ",12"),
    "row 2: the name is missing": CLEAN.replace("Borin", " "),
    "is over 60 characters": CLEAN.replace("Borin", "B" * 61),
    "is over 40 characters": CLEAN.replace("Fighter", "F" * 41),
    "row 2: more cells than the header": CLEAN.replace("Borin", "Borin, the Bold"),
    "row 2: a quote is opened": CLEAN.replace("CHA", "CHA,Notes").replace(",7", ',7,"owes'),
    "row 1: the header has no column for Wisdom": CLEAN.replace("WIS", "Luck"),
    'row 1: "Strength" and "STR" name the same': CLEAN.replace("Race", "Strength"),
    "row 5: a second, different header": CLEAN + "Name,STR,DEX,CON,INT,WIS,CHA",
    "no header row": CLEAN.split("\n", 1)[1],
    "no characters": CLEAN.splitlines()[0],
    "row 502: a party has at most 500": CLEAN + "A,,,3,3,3,3,3,3\n" * 498,
    'entry 1 (Tamsin): Strength is "0"': ACTOR.replace('"value": 8', '"value": 0'),
    'entry 2: an actor of type "monster"': f"[{ACTOR}, {ACTOR.replace('character', 'monster')}]",
    'entry 1: "str" must be text or a number': ACTOR.replace('"value": 8', '"value": true'),
    'Strength is "999': ACTOR.replace('"value": 8', '"value": ' + "9" * 5000),
    '"name" has two values': ACTOR.replace('"type"', '"name"'),
    "line 2: broken JSON": ACTOR[:80],
    "nested too deeply": "[" * 100_000,
    "is not valid text": json.dumps({"name": "\ud800"}),
    "row 2 (B\ufffd[2J n)": CLEAN.replace("Borin", '"B\x1b[2J\nn"').replace("14", "?"),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_a_broken_file_gets_its_place_and_cause(words):
    with pytest.raises(FileError) as refusal:
        read_party(REFUSALS[words].encode())
    assert words in str(refusal.value)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from([CLEAN, ACTOR, ""]), st.integers(0, 340), st.binary(max_size=6))
def test_damage_gives_members_or_one_line(text, place, damage):
    data = text.encode()
    try:
        read = members(data[:place] + damage + data[place + 1 :])
    except FileError as error:
        message = str(error)
    else:
        assert all(1 <= score <= 30 for member in read for score in member.scores.values())
        return
    assert len(message.splitlines()) == 1


@pytest.mark.parametrize("name", CASES)
def test_the_shapes_that_people_have(name):
    read = [member.record() for member in members((HERE / "cases" / name).read_bytes())]
    assert_contains(read, CASES[name]["characters"], name)


def test_a_guessed_encoding_is_named_and_can_be_overruled():
    data = CLEAN.replace("Éowen", "Łucja Żmijewska").replace("Пётр", "Piotr").encode("cp1250")
    assert read_party(data).encoding == "cp1250"
    assert members(data, "cp1252")[1].name == "£ucja ¯mijewska"
    assert read_party(CLEAN.encode("utf-16")).encoding is None
    with pytest.raises(FileError, match="no encoding “runes”"):
        read_party(data, "runes")


def test_numbers_and_weapons_are_read_and_the_rest_is_listed():
    party = read_party(
        b"Name\tLvl\tHP\tAC\tTHAC0\tD\tW\tP\tB\tS\tOpen locks\tListen\tWeapons"
        b"\tSTR\tINT\tWIS\tDEX\tCON\tCHA\n"
        b"Pell\t3rd\t9\t6 [13]\t19\t13\t14\t13\t16\tsoon\t25%\t1-3"
        b"\tSword +1 (1d8+1), sling+2 1d4\t9\t9\t9\t9\t9\t9"
    )
    saves = {"save_death": 13, "save_wands": 14, "save_paralysis": 13, "save_breath": 16}
    assert party.members[0].extras == {
        "level": 3,
        "armour_class": 6,
        "numbers": {"thac0": 19, **saves, "open_locks": 25, "hear_noise": 3},
        "weapons": [
            {"name": "Sword +1", "damage": "1d8+1", "bonus": 1, "missile": False},
            {"name": "sling+2", "damage": "1d4", "bonus": 2, "missile": True},
        ],
    }
    assert (party.left_out, party.warnings) == (["HP"], ['Pell: save spells "soon" is left out'])


def test_a_class_that_gives_no_saves_is_named_once():
    rows = "Ann,MU,,9,9,9,9,9,9\nBo,MU,,9,9,9,9,9,9\nCy,Bard,13,9,9,9,9,9,9\nDi,elf,,9,9,9,9,9,9"
    party = read_party(f"Name,Class,THAC0,STR,INT,WIS,DEX,CON,CHA\n{rows}".encode())
    assert party.warnings == ['"MU" is not a B/X class, so it gives no saves or THAC0']


def test_damage_given_as_a_range_is_its_dice():
    weapons = "Sword +1 (2-9); Mace 1–6; Flail (2-8); Sling (40-80-160)"
    (pell,) = members(f"Name,STR,INT,WIS,DEX,CON,CHA,Weapons\nPell,9,9,9,9,9,9,{weapons}".encode())
    assert [(each["name"], each["damage"], each["bonus"]) for each in pell.extras["weapons"]] == [
        ("Sword +1", "1d8+1", 1),
        ("Mace", "1d6", 0),
        ("Flail", "2d4", 0),
        ("Sling", "1d6", 0),
    ]


def test_a_column_of_spells_is_no_save():
    party = read_party(CLEAN.replace("CHA", "CHA,Spells").replace(",7", ",7,2").encode())
    assert (party.members, party.left_out) == (PARTY, ["Spells"])


@pytest.mark.parametrize(
    "notes",
    [
        "# Borin\n\n**Class:** Fighter\nRace: Dwarf\n\n### Abilities\n"
        "STR 14, INT 15, WIS 9, DEX 8, CON 16, CHA 7",
        "---\nname: Borin\nrace: Dwarf\nclass: Fighter\n"
        "str: 14\nint: 15\nwis: 9\ndex: 8\ncon: 16\ncha: 7\n---",
        "## Borin\n- Race:: Dwarf\n- Class:: Fighter\n\n| Ability | Score |\n|-|-|\n"
        "| Strength | 14 (+1) |\n"
        "| INT | 15 |\n| WIS | 9 |\n| DEX | 8 |\n| CON | 16 |\n| CHA | 7 |",
    ],
)
def test_notes_with_a_block_for_each_character(notes):
    assert members(notes.encode()) == PARTY[:1]


def test_two_characters_under_one_heading_are_refused():
    with pytest.raises(FileError, match="give each a ## heading"):
        read_party(
            b"# Us\nSTR 14 INT 15 WIS 9 DEX 8 CON 16 CHA 7\n\nSTR 13 INT 5 WIS 9 DEX 8 CON 6 CHA 7"
        )


def test_a_broken_table_among_good_ones_loses_no_one_in_silence():
    notes = (HERE / "cases/markdown-heading-each.md").read_text(encoding="utf-8")
    assert len(members(notes.replace("\n", "\r").encode())) == 2
    with pytest.raises(FileError, match="line 1: a table here is broken"):
        read_party(notes.replace("|---", "", 1).encode())


def test_half_of_an_emoji_in_a_saved_roll_is_refused_with_its_place():
    scores = dict.fromkeys(["str", "int", "wis", "dex", "con", "cha"], 9)
    record = {"name": "Borin", "scores": scores, "rolls": [{"name": "Axe", "text": "1d6 \ud83d"}]}
    with pytest.raises(FileError, match=r"entry 1 \(Borin\): .* not valid text"):
        read_party(json.dumps(record).encode())
