"""Tables, as referees keep them."""

import io
import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tableside_server.prep.found import PrepError
from tableside_server.prep.reading import read_file


def read_tables(data, **options):
    return read_file(data, **options)[0]


CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text())
CELLARS = [[1, 2, "Goblins"], [3, 5, "Rats"], [6, 6, "An ogre"]]


def tables(source, **options):
    return read_tables(source if isinstance(source, bytes) else source.encode(), **options).tables


def rows(table):
    return [[row.low, row.high, row.text] for row in table.rows]


def texts(table):
    return [row.text for row in table.rows]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_cases(name):
    (table,) = tables((CASES / name).read_bytes())
    assert {"dice": table.dice, "rows": rows(table)} == EXPECTED[name]
    assert table.problems == ()


@pytest.mark.parametrize(
    "text",
    [
        "1-2. Goblins\n3-5. Rats\n6. An ogre",
        "1 – 2: Goblins\r\n3 – 5: Rats\r\n6: An ogre\r\n",
        "1-2 - Goblins\n\n3-5 - Rats\n\n6 - An ogre",
        "- **1–2** Goblins\n- **3–5** Rats\n- **6** An ogre",
        "(1-2) Goblins\n(3-5) Rats\n(6) An ogre",
        "1 or 2 Goblins\n3 to 5 Rats\n6+ An ogre",
        "d6\n2 or less Goblins\n3, 4, 5 Rats\n≥6 An ogre",
        "1,2 Goblins\n3,4,5 Rats\n6 An ogre",
        "6 An ogre\n3-5 Rats\n1-2 Goblins",
        "d6    Result\n1-2   Goblins\n3-5   Rats\n6     An\nogre",
        "> [!note] Cellars\n> 1-2 Goblins\n> 3-5 Rats\n> 6 An ogre\n---",
        "```\n1-2 Goblins\n3-5 Rats\n6 An ogre\n```",
        "Roll,Result\n1-2,Goblins\n3-5,Rats\n6,An ogre",
        'Cellars;;\n;;\nW6;Ergebnis;\n"1-2";"Goblins";\n;;\n3-5;Rats;\n6;An ogre;\n',
        '```csv\nd6, Result\n1-2, "Goblins"\n3-5, Rats\n6, An ogre\n```',
        "|d6|1-2|3-5|6|\n|-|-|-|-|\n|Met|Goblins|Rats|An ogre|",
        "Result,d6\nGoblins,1-2\nRats,3-5\nAn ogre,6",
        "Min\tMax\tResult\n1\t2\tGoblins\n3\t5\tRats\n6\t6\tAn ogre",
        "1\t2\tGoblins\n3\t5\tRats\n6\t6\tAn ogre",
        "\td6\tResult\n\t1-2\tGoblins\n\t3-5\tRats\n\t6\tAn ogre",
        "d6 | Result\n--|--\n1-2 | Goblins\n3-5 | Rats\n6 | An ogre\nThey come from the east.",
        "|d6|Result|d6|Result|\n|-|-|-|-|\n|1-2|Goblins|6|An ogre|\n|3-5|Rats|||",
        "<table><tr><th>d6<th>Result<tr><td>1&ndash;2<td><p>Goblins</p><tr><td>3-5<td><b>Rats</b>"
        "<tr><td>6<td>An<br>ogre</table>",
    ],
)
def test_one_table_in_many_hands(text):
    (table,) = tables(text)
    assert (table.dice, rows(table), table.problems) == ("1d6", CELLARS, ())


@pytest.mark.parametrize(
    ("text", "dice", "expected"),
    [
        ("1 - 2 goblins\n2 - 3 orcs\n3 - Ogre", "1d3", ["2 goblins", "3 orcs", "Ogre"]),
        ("1 2-4 rats\n2 3d6 bats\n3 -1 to hit", "1d3", ["2-4 rats", "3d6 bats", "-1 to hit"]),
        ("1,Rats, hungry\n2,Bats", "1d2", ["Rats, hungry", "Bats"]),
        ('1\t"Halt!" he cries\n2\tNo one', "1d2", ['"Halt!" he cries', "No one"]),
        ("1. A\n1. B\n1. C\n1. D", "1d4", list("ABCD")),
        ("1. A\n\n2. B\n   - and more\n\n3. C", "1d3", ["A", "B and more", "C"]),
        ("| | | | |\n|-|-|-|-|\n|1|A|2|B|\n|3|C|4|D|", "1d4", list("ABCD")),
        ("1 A      3 C\n2 B      4 D", "1d4", list("ABCD")),
        ("## Smells (d3)\n- Damp\n- Smoke\n- Rot", "1d3", ["Damp", "Smoke", "Rot"]),
        ("Damp\nSmoke\nRot", "1d3", ["Damp", "Smoke", "Rot"]),
        ("| Smell |\n|-|\n| Damp |\n| Rot |\n^smells", "1d2", ["Damp", "Rot"]),
        ("d100\n00-49 Low\n50-99 High", "1d100-1", ["Low", "High"]),
        ("01-99 Low\n00 High", "1d100", ["Low", "High"]),
        ("d10\n1-9 Low\n0 High", "1d10", ["Low", "High"]),
        ("001-500 Low\n501-000 High", "1d1000", ["Low", "High"]),
        ("11-36 Low\n41-66 High", "d66", ["Low", "High"]),
        ("d8+d12\n2-10 Low\n11-20 High", "1d8+1d12", ["Low", "High"]),
        ("d4\n1, 3 Odd\n2, 4 Even", "1d4", ["Odd", "Even", "Odd", "Even"]),
        ("Roll 1d6 every turn.\n\n1-4 Low\n5-8 High", "1d8", ["Low", "High"]),
    ],
)
def test_dice_and_rows_are_found(text, dice, expected):
    (table,) = tables(text)
    assert (table.dice, texts(table)) == (dice, expected)
    assert {problem.kind for problem in table.problems} <= {"notice"}


@pytest.mark.parametrize(
    ("text", "kind", "words", "better"),
    [
        ("d6\n1-2 A\n4-6 B", "gap", "can roll 3,", None),
        ("d6\n1-3 A\n3-6 B", "overlap", "has 3.", None),
        ("d6\n1-4 A\n5-8 B", "misfit", "cannot roll 7-8", "1d8"),
        ("d12\n1-4 A\n5-10 B", "gap", "can roll 11-12", "1d10"),
        ("2-6 A\n7-12 B", "misfit", "so 2d6 is taken", "1d11+1"),
        ("d6\n1-3 A\n6-4 B", "notice", "6-4 is read as 4-6", None),
        ("d6,Result\n2-Jan,A\n3-6,B", "notice", "dates of some rows, read as 1-2", None),
        ("|d2|R|\n|-|-|\n|1|A|\n|l|B|\n|2|C|", "notice", "“l B” (line 4) has no number", None),
    ],
)
def test_what_does_not_fit_is_said_and_the_rows_are_kept(text, kind, words, better):
    (table,) = tables(text)
    (problem,) = table.problems
    assert (problem.kind, problem.dice, len(table.rows)) == (kind, better, 2)
    assert words in problem.words


PAGE = """---
title: The Salt Cellars
tags: [dungeon]
---
The cellars flooded 3 years ago.
2 doors lead in.

## Before play
1. Print the map.
2. Roll rumours.
3. Light a candle.

## Wandering monsters
Check every 2 turns on 1d6.

| 2d4 | Monster | No. | Damage |
|:-:|---|---|---|
| 2–4 | [[Bestiary#Rat|Giant rats]] | 3d6 | 1d3 |
| 5–8 | *Smugglers* with `dice: [[Cellars^loot]]` | — | 1d6 |

**Loot**

| dice: d2 | Find |
|---|---|
| 1 | 1d6*10 gp and 2d6*10 sp |
| 2 | `dice: 1d4` [candles](items.md) |
^loot

## Levels
| Level | XP |
|---|---|
| 1 | 0 |
| 2 | 2,000 |

### Rumours (d2)
1. The well is dry.
2. The well is <em>not</em> dry &amp; <name> knows.
"""


def test_a_page_of_notes():
    found = read_tables(PAGE.encode())
    assert [(table.label, table.dice, texts(table)) for table in found.tables] == [
        (
            "Wandering monsters",
            "2d4",
            ["Giant rats · No.: [[3d6]] · Damage: 1d3", "Smugglers with [[Loot]] · Damage: 1d6"],
        ),
        ("Loot", "1d2", ["1d6*10 gp and 2d6*10 sp", "[[1d4]] candles"]),
        ("Rumours", "1d2", ["The well is dry.", "The well is not dry & <name> knows."]),
    ]
    assert [each.split(" names")[0] for each in found.left_out] == [
        "The list at line 9",
        "The list at line 30",
    ]


@pytest.mark.parametrize("split", [False, True])
def test_day_and_night_are_read_among_other_tables(split):
    others = "# Loot (d2)\n1 Gold\n2 Gems\n\n# Road\n"
    hours = "|Day|Night|Met|By|\n|-|-|-|-|\n|1-4|1|Carts|Ford|\n|5-6|2-6|Wolves|Wood|"
    found = read_tables((others + hours).encode(), split_columns=split)
    assert (len(found.tables), found.left_out) == (5 if split else 3, [])
    levels = "|Cleric|Thief|Title|\n|-|-|-|\n|1-4|1-2|Novice|\n|5-14|3-14|Master|"
    found = read_tables((others + levels).encode(), split_columns=split)
    assert (len(found.tables), len(found.left_out)) == (1, 1)


def test_several_columns():
    counted = tables("No.,Monster,d2\n2d4,Goblins,1\n1,Ogre,2")[0]
    assert texts(counted) == ["Goblins · No.: [[2d4]]", "Ogre · No.: 1"]
    levels = "# Foes\n|d2|Level 1|Level 2|\n|-|-|-|\n|1|Rat|Orc|\n|2|Bat|Ogre|"
    assert texts(tables(levels)[0]) == ["Rat · Level 2: Orc", "Bat · Level 2: Ogre"]
    assert [(each.label, texts(each)) for each in tables(levels, split_columns=True)] == [
        ("Foes: Level 1", ["Rat", "Bat"]),
        ("Foes: Level 2", ["Orc", "Ogre"]),
    ]
    hours = "# Road\n|Day|Night|Met|\n|-|-|-|\n|1-4|1|Carts|\n|5-6|2-5|Wolves|\n|—|6|Ghost|"
    assert [(each.label, rows(each)) for each in tables(hours)] == [
        ("Road: Day", [[1, 4, "Carts"], [5, 6, "Wolves"]]),
        ("Road: Night", [[1, 1, "Carts"], [2, 5, "Wolves"], [6, 6, "Ghost"]]),
    ]
    square = [
        ",1,2,3,4,5,6",
        *(f"{n}," + ",".join(f"r{n}c{m}" for m in range(1, 7)) for n in range(1, 7)),
    ]
    (table,) = tables("\n".join(["d66" + square[0], *square[1:]]))
    assert (table.dice, rows(table)[7], table.problems) == ("d66", [22, 22, "r2c2"], ())


def test_a_tab_parts_two_rows_or_else_totals_from_their_text():
    (names,) = tables("Names (d4)\n1 Al\t3 Cy\n2 Bo\t4 Di")
    assert texts(names) == ["Al", "Bo", "Cy", "Di"]
    (orcs,) = tables("# Orcs (d4)\n\n## Deep\n2 or less\t3 orcs\n3 or more\t5 orcs")
    assert texts(orcs) == ["3 orcs", "5 orcs"]


@pytest.mark.parametrize(
    ("rest", "notice"),
    [
        ("A comb", "“A comb” (line 4) has no number"),
        ("\n## Names (d4)\nAda\nBo\nCy\nDi", "The lines under “Names (d4)” are left out"),
        ("Names (d3)\nAda\nBo\nCy\n\nMoods (d2)\n1 Glad\n2 Sad", "The lines under “Names (d3)”"),
        ("\n- A sword", "“A sword” (line 5) is in no table"),
        ("Moods (d2)\n1 Glad\n2 Sad", None),
        (
            "\nIt is cursed.\n\n## Moods (d2)\nRoll at dawn.\nOr at dusk.\n1 Glad\n2 Sad",
            None,
        ),
    ],
)
def test_lines_that_may_be_rows_are_not_left_out_in_silence(rest, notice):
    left_out = read_tables(f"Hoard (d2)\n1 Gold\n2 Gems\n{rest}".encode()).left_out
    assert [each[: len(notice or "")] for each in left_out] == ([notice] if notice else [])


@pytest.mark.parametrize(
    "entries",
    [["A comb", "2-8 bats", "3 gems", "A sword"], ["1 ogre", "2 Orcs", "5 rats", "20 gp"]],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_bullet_for_each_face_keeps_its_figure(entries, between):
    (hoard,) = tables(between.join(["Hoard (d4)", *(f"- {each}" for each in entries)]))
    assert (texts(hoard), hoard.problems) == (entries, ())


def test_two_columns_of_d6_are_a_d66():
    lines = [f"|{n}|1-3|Low {n}|\n||4-6|High {n}|" for n in range(1, 7)]
    (table,) = tables("\n".join(["|d6|d6|Result|", *lines]))
    assert (table.dice, rows(table)[3], table.problems) == ("d66", [24, 26, "High 2"], ())


def test_tables_that_follow_each_other_in_plain_text():
    found = tables("Day (d2)\n1 Sun\n2 Rain\nNight (d2)\n1 Moon\n2 Fog\n\nDay (d2)\n1 A\n2 B")
    assert [(each.label, texts(each)) for each in found] == [
        ("Day", ["Sun", "Rain"]),
        ("Night", ["Moon", "Fog"]),
        ("Day (2)", ["A", "B"]),
    ]


def test_a_workbook_with_ranges_that_became_dates():
    book = Workbook()
    book.active.title = "Cellars"
    for row in (["d6", "Result"], [date(2026, 1, 2), "Goblins"], ["3-5", "Rats"], [6, "An ogre"]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    (table,) = tables(file.getvalue())
    assert (table.label, rows(table)) == ("Cellars", CELLARS)


def test_an_encoding_that_is_not_unicode_is_named():
    found = read_tables("1 Łucja\n2 Żółw".encode("cp1250"), encoding="cp1250")
    assert (texts(found.tables[0]), found.encoding) == (["Łucja", "Żółw"], "cp1250")


def test_a_thousand_long_rows():
    (table,) = tables("\n".join(f"{n} {'ab ' * 666}cd" for n in range(1, 1001)))
    assert (table.dice, {len(text) for text in texts(table)}) == ("1d1000", {2000})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no table"),
        (b"It was dark.\nThey went in.\nNo one came out.", "no table"),
        (b"Name,Str,Dex\nBorin,14,9\nSylva,6,13", "no table"),
        (b"name: Road\nresults:\n  - _id: a1\n    range:\n      - 1\n      - 2", "YAML"),
        (b'{"name": "Borin"}', "no Foundry RollTable"),
        (b'{"results": [\n{"text": }', "line 2, column 10"),
        (b'1,"Rats\n2,Bats\n3,Cats', "a quote is not closed"),
        (b"1 Rats\n2 " + b"x" * 10_001, "row 2: a row may have at most 10,000"),
        (b"1 Rats\n" * 60_001, "at most 60,000 lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(PrepError, match=cause):
        read_tables(data)


PIECES = ["00", "3-4", "d6", "d66", "2d0", "[[", "]]", "^a", "<td>", "<li>", "`dice:"]
PIECES += [*"12x#-", *'+,;*|"\t  \n\n\n']


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.booleans())
def test_any_text_is_read_or_refused(pieces, split):
    try:
        found = tables("".join(pieces), split_columns=split)
    except PrepError:
        return
    assert all(table.label and table.rows and all(texts(table)) for table in found)


def test_links_that_would_loop_stay_words():
    town, road = tables("# Town\n1 Inn\n2 Back to [[Road]]\n# Road\n1 [[Town]]\n2 [[Road]] again")
    assert (texts(town), texts(road)) == (["Inn", "Back to [[Road]]"], ["Town", "Road again"])
    assert "would loop" in road.problems[0].words


@pytest.mark.parametrize("row", ["3-6 <b>Rats</b><![x y]>", "<p>3-6 Rats<![x y]></p>"])
def test_an_unknown_html_section_is_passed_over(row):
    (table,) = tables(f"Cellars (d6)\n1-2 Goblins\n\n{row}")
    assert rows(table) == [[1, 2, "Goblins"], [3, 6, "Rats"]]


def test_a_list_whose_entries_are_only_markup_is_no_table():
    with pytest.raises(PrepError, match="no table here"):
        tables("d6\n%%Rats%%\n%%Bats%%")


def test_half_of_an_emoji_is_dropped_from_foundry_and_refused_in_a_preparation_file():
    (table,) = tables(r'{"formula": "1d2\ud83d", "results": [{"text": "A", "range": [1, 2]}]}')
    assert table.dice == "1d2"
    with pytest.raises(PrepError, match="not valid text"):
        tables(r'{"format": "tableside-preparation", "version": 1, "npcs": [{"name": "\ud83d"}]}')


@pytest.mark.parametrize("before", ["", "Weather (d2)\n1 Rain\n2 Sun\n\n"])
@pytest.mark.parametrize(
    "entries",
    [
        ["20 gp", "3 gems", "1,000 sp", "A sword"],
        ["2 goblins", "3 orcs", "1 ogre", "4 rats"],
        ["2 ogres", "3 wolves", "A troll", "A ghost"],
        ["The miller lies", "3 men vanished", "Eels talk", "The well is cursed"],
    ],
)
def test_bullets_that_open_with_a_count_are_whole_entries(before, entries):
    *others, table = tables(before + "Finds (d4)\n" + "\n".join(f"- {each}" for each in entries))
    assert (table.label, texts(table), table.problems) == ("Finds", entries, ())
    assert [texts(other) for other in others] == ([["Rain", "Sun"]] if before else [])


@pytest.mark.parametrize(
    ("bullets", "expected"),
    [
        ("- 1 gold\n- 2 silver\n- 4 copper", ["gold", "silver", "copper"]),
        ("- 4 copper\n- 2 silver\n- 1 gold", ["gold", "silver", "copper"]),
        ("- 1 gold\n- 2 silver\n- 3 copper\n- Roll twice in a lair", ["gold", "silver", "copper"]),
        ("- 2 Silver\n- 1 Gold\n- 3 Copper", ["Gold", "Silver", "Copper"]),
        ("- 1 to 3 gold\n- 4 silver\n- Roll twice in a lair", ["gold", "silver"]),
    ],
)
def test_bullets_may_still_carry_the_rows_numbers(bullets, expected):
    (table,) = tables(f"Coins (d4)\n{bullets}")
    assert texts(table) == expected


@pytest.mark.parametrize(
    "bullets",
    [
        "- 20 gp\n\n- A comb that is old\n\n- 3 gems\n\nThat is all.",
        "- 20 gp\n- A comb that\n  is old\n- 3 gems\nThat is all.",
    ],
)
def test_bullets_may_be_spaced_or_wrapped(bullets):
    (table,) = tables(f"Finds (d3)\n{bullets}")
    assert texts(table) == ["20 gp", "A comb that is old", "3 gems"]
