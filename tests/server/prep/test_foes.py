"""The foes in a rolled row."""

import pytest

from tableside_protocol.messages import Foe
from tableside_server.fight_dice import require_foes_damage
from tableside_server.prep.foes import foes_in
from tableside_server.prep.results import parts_of

PREPARED = [
    Foe("Wolf", "2d6", armour_class=7),
    Foe("Giant rat", armour_class=8),
    Foe("Lizard man", armour_class=5),
]


@pytest.mark.parametrize(
    ("row", "foes"),
    [
        ("5 goblins", [("Goblins", 5, 9)]),
        ("Goblins (5)", [("Goblins", 5, 9)]),
        ("An ogre, asleep", [("Ogre", 1, 9)]),
        ("Wolves", [("Wolf", "2d6", 7)]),
        ("12 hungry giant rats", [("Giant rat", 12, 8)]),
        ("Lizard men ×4 · AC: 4 [15]", [("Lizard man", 4, 4)]),
        ("Bandits · No. appearing: 6 · AC: 6", [("Bandits", 6, 6)]),
        ("Bandits · AC: 6 · No. in lair: 30", [("Bandits", 30, 6)]),
        ("Bandits · #AT: 2 · No. of attacks: 2", [("Bandits", 1, 9)]),
        ("3 orcs and 2 wolves with 30 gp", [("Orcs", 3, 9), ("Wolf", 2, 7)]),
        ("3 orcs and 1 gold dragon with 9 gold pieces", [("Orcs", 3, 9), ("Gold dragon", 1, 9)]),
        ("120 GP", []),
        ("A tinker with a lantern", [("Tinker", 1, 9)]),
        ("A merchant who is a doppelganger", [("Merchant", 1, 9)]),
        ("2–4 giant rats + 1 ooze", [("Giant rat", "1d3+1", 8), ("Ooze", 1, 9)]),
        ("Orcs (2-12), drunk", [("Orcs", "2d6", 9)]),
        ("Stirges, 1d10", [("Stirges", "1d10", 9)]),
        ("4 Skeletons - AC 7 [12], HD 1", [("Skeletons", 4, 7)]),
        ("4 skeletons -- AC 7", [("Skeletons", 4, 7)]),
        ("Ogre | AC 5 | HD 4", [("Ogre", 1, 5)]),
        ("Ogre / AC 5", [("Ogre", 1, 5)]),
        ("Ogre -- really the king", [("Ogre", 1, 9)]),
        ("Ogre | really the king", [("Ogre", 1, 9)]),
        ("Ogre -> really the king", [("Ogre", 1, 9)]),
        ("Ogre {really the king}", [("Ogre", 1, 9)]),
        ("Ogre! Really the king", [("Ogre", 1, 9)]),
        ("2 half-orcs", [("Half-orcs", 2, 9)]),
        ("A dozen rats", [("Rats", 12, 9)]),
        ("Eight orcs", [("Orcs", 8, 9)]),
        ("400 bats", [("Bats", 100, 9)]),
    ],
)
def test_names_numbers_and_armour(row, foes):
    assert [(foe.name, foe.number, foe.armour_class) for foe in foes_in(row, PREPARED)] == foes


def test_a_stat_line():
    (foe,) = foes_in("2 ghouls (AC 6, THAC0 18, Dmg 1d3, ML 9)", [])
    assert foe == Foe("Ghouls", 2, armour_class=6, attack=18, damage="1d3", morale=9)


@pytest.mark.parametrize(
    ("row", "foes"),
    [
        (
            "Owl bear AC 5, HD 5, #AT 3, D 1-8/1-8/1-8, ML 9",
            [Foe("Owl bear", 1, 5, 15, 3, "1d8", 9)],
        ),
        (
            "5 Kobolds (AC 7, HD 1/2, hp 3, #AT 1, D 1-4, MV 40', Save NM, ML 6)",
            [Foe("Kobolds", 5, 7, 19, 1, "1d4", 6)],
        ),
        (
            "2 ghouls: AC 6, HD 2*, Att 2 x claw (1d3 + paralysis), 1 x bite (1d4), THAC0 17, ML 9",
            [Foe("Ghouls", 2, 6, 17, 3, "1d3/1d3/1d4", 9)],
        ),
        (
            "Chimera AC 4 [15], HD 9, Att [2 × claw (1d3), 1 × bite (3d4)] or 1 × breath (3d6)",
            [Foe("Chimera", 1, 4, 12, 3, "1d3/1d3/3d4")],
        ),
        (
            "Orcs (4) AC 6 (13), Att 1 × weapon (1d8 or by weapon), 2 wolves",
            [Foe("Orcs", 4, 6, damage="1d8"), Foe("Wolf", 2, 7)],
        ),
        (
            "Bear: Atk 2 claws (1-3), 1 bite (2-7), 2 cubs (AC 8)",
            [Foe("Bear", attacks=3, damage="1d3/1d3/1d6+1"), Foe("Cubs", 2, 8)],
        ),
        ("Bugbears HD 3+1, NA 2d4 (13), Dam 2-8", [Foe("Bugbears", "2d4", 9, 16, damage="2d4")]),
        ("Hawks D 1/1/1-4", [Foe("Hawks", attacks=3, damage="1d1/1d1/1d4")]),
        ("Orc, attacks 3 peasants", [Foe("Orc")]),
        ("Goblin AC 6 (13)", [Foe("Goblin", 1, 6)]),
        ("Orcs (1-6) THAC0 18", [Foe("Orcs", "1d6", attack=18)]),
        ("Wolves HD 2+2", [PREPARED[0]]),
        ("Bats, No. of attacks: 2, Damage 1", [Foe("Bats", attacks=2, damage="1")]),
        ("An ogre carrying 2d6 x 10 gp", [Foe("Ogre")]),
        ("A pilgrim, no weapons, 30 gp", [Foe("Pilgrim")]),
        ("2 x orcs, 3 × goblins", [Foe("Orcs", 2), Foe("Goblins", 3)]),
    ],
)
def test_stat_lines_as_books_print_them(row, foes):
    assert list(foes_in(row, PREPARED)) == foes
    for foe in foes:
        require_foes_damage(foe.damage, None)


@pytest.mark.parametrize("stats", ["THAC0 12", "hp 30", "ac 2", "Dmg 3d6", "Morale 12", "#AT 3"])
def test_the_name_that_players_see_holds_no_secret_number(stats):
    assert [foe.name for foe in foes_in(f"2 trolls {stats}", [])] == ["Trolls"]


def test_the_number_appearing_is_rolled_with_the_row_but_damage_is_not():
    row = "Orcs (2d4) AC 6, Att 1 × axe (1d8), 1 × bite (1d3 + 1d6 fire) and 1d4 wolves"
    assert [part.text for part in parts_of(row)] == ["2d4", "1d4"]


@pytest.mark.parametrize(
    ("row", "number"),
    [
        ("goblins AC 6 ×4", 4),
        ("goblins AC 6 [13] x4, asleep", 4),
        ("goblins AC 6, HD 1-1, ML 7 × 4", 4),
        ("goblins (AC 6, Dmg 1d6) ×4", 4),
        ("goblins AC 6, Dmg 1d6, ×4", 4),
        ("goblins AC 6 ×2d4", "2d4"),
        ("3 goblins AC 6 ×4", 3),
        ("goblins AC 6, Dmg 1d6 ×2", 1),
        ("goblins AC 6, Att 1 × claw (1d3) ×2", 1),
        ("goblins AC 6, carrying 2d6 × 10 gp", 1),
    ],
)
def test_a_count_may_follow_the_stats(row, number):
    (foe,) = foes_in(row, [])
    assert (foe.name, foe.number, foe.armour_class) == ("Goblins", number, 6)


def test_hit_dice_give_the_thac0_of_the_attack_matrix():
    """Both ends of each row of Old-School Essentials' matrix, from THAC0 19 down to 5."""
    rows = (
        "1/2 1-1 1, 1+1 2, 2+1 3, 3+1 4, 4+1 5, 5+1 6, 6+1 7, 7+1 9, 9+1 11, 11+1 13, 13+1 15, "
        "15+1 17, 17+1 19, 19+1 21, 21+1 36"
    )
    for thac0, row in zip(range(19, 4, -1), rows.split(", "), strict=True):
        assert {foes_in(f"Beast HD {dice}", [])[0].attack for dice in row.split()} == {thac0}


@pytest.mark.parametrize(
    ("printed", "dice"),
    [("5-30", "5d6"), ("8-48", "8d6"), ("3-13", "2d6+1"), ("2-5", "1d4+1"), ("1-7", "1d7")],
)
def test_a_printed_range_is_the_dice_that_the_book_meant(printed, dice):
    (giant,) = foes_in(f"Giant AC 4, HD 12, D {printed}, ML 10", [])
    assert giant.damage == dice


@pytest.mark.parametrize(
    ("printed", "damage"),
    [
        ("D 1-8+1", "1d8+1"),
        ("D 1-10 + 2", "1d10+2"),
        ("D 1d6 + 1 or by weapon", "1d6+1"),
        ("D 2-7+1", "1d6+2"),
        ("D 2-7-1", "1d6"),
        ("D 1-4+1/1-4+1/2-8-1", "1d4+1/1d4+1/2d4-1"),
        ("Att 2 × claw (1-3+1), 1 × bite (1d8 + 2)", "1d3+1/1d3+1/1d8+2"),
        ("D 1-4 + 1d6 fire", "1d4"),
        ("D 1-6 - 3 of them asleep", "1d6"),
        ("Att 1 × bite (1d3 + 1 per round)", "1d3"),
    ],
)
def test_damage_keeps_its_bonus(printed, damage):
    (foe,) = foes_in(f"Beast AC 5, {printed}, ML 9", [])
    assert (foe.damage, foe.morale) == (damage, 9)
    require_foes_damage(foe.damage, None)


@pytest.mark.parametrize(
    ("row", "rolled"),
    [
        ("1d4 3rd-level fighters and 2d6 0-level men", ["1d4", "2d6"]),
        ("1d4 10' poles with 1d3 100 gp gems", ["1d4", "1d3"]),
        ("1d6 “pilgrims”", ["1d6"]),
        ("1d4 [[Gems]]", ["1d4", "Gems"]),
        ("1d6 1-3 orcs, 4-6 goblins", []),
        ("1d6 1: orcs, 2: goblins", []),
    ],
)
def test_what_dice_count_need_not_begin_with_a_letter(row, rolled):
    assert [part.text for part in parts_of(row)] == rolled


@pytest.mark.parametrize(
    ("row", "foes"),
    [
        ("3 3rd-level fighters and 7 0-level men", [("3rd-level fighters", 3), ("0-level men", 7)]),
        ("2-8 1st level thieves", [("1st level thieves", "2d4")]),
        ("3 orcs with 2 100 gp gems and 2 1,000 gp rings", [("Orcs", 3)]),
    ],
)
def test_a_name_may_begin_with_a_figure(row, foes):
    assert [(foe.name, foe.number) for foe in foes_in(row, [])] == foes
