"""Foes, attacks, rounds and morale."""

import re
from fractions import Fraction

import pytest

from tests.support.local import LocalGame, local_service
from tests.support.wire import BORIN

GOBLINS = {"name": "Goblins", "number": 6, "armour_class": 6, "damage": "1d6", "morale": 7}
WEAPONS = [
    {"name": "Axe", "damage": "1d8", "bonus": 1},
    {"name": "Sling", "damage": "1d4", "missile": True},
    {"name": "Maul", "damage": "1d6+@str_mod"},
]


@pytest.fixture
async def fight(tmp_path):
    """Borin (Strength 16, Dexterity 3) against goblins. The server's dice show `fight.faces`."""
    faces = []
    async with (
        local_service(tmp_path / "db", dice=lambda _: faces.pop(0) if faces else 1) as service,
        LocalGame(service) as game,
    ):
        game.faces = faces
        sheet = {"scores": {"str": 16}, "armour_class": 4, "weapons": WEAPONS}
        await game.ann.ok("edit_character", character=game.borin, **sheet)
        await game.bob.ok("edit_character", character=game.sylva, armour_class=7)
        (game.foe,) = (await game.referee.ok("add_foes", foes=[GOBLINS]))["foes"]
        yield game


async def strike(game, *faces, **fields):
    """Borin's attack with these dice. Returns how to name its roll."""
    game.faces += faces
    call = (await game.ann.ok("attack", character=game.borin, foe=game.foe, **fields))["call"]
    await game.ann.ok("roll", call=call, character=game.borin)
    return {"call": call, "character": game.borin}


@pytest.mark.parametrize(
    ("fields", "needed", "damage"),
    [
        ({"weapon": "axe"}, 10, 5),
        ({"weapon": "Sling"}, 16, 3),
        ({"weapon": "Maul", "modifier": -2}, 13, 5),
        ({}, 11, 5),
    ],
)
async def test_thac0_armour_ability_and_weapon_decide_a_hit(fight, fields, needed, damage):
    for face, dealt in ((needed - 1, None), (needed, damage)):
        await strike(fight, face, 3, **fields)
        seen = await fight.bob.last()
        assert (seen["success"], seen["blow"]["damage"]) == (dealt is not None, dealt)
    assert Fraction((await fight.referee.last())["odds"]) == Fraction(21 - needed, 20)


async def test_of_weapons_that_differ_only_in_case_the_one_named_strikes(fight):
    other = {"name": "axe", "damage": "1d4+10"}
    await fight.ann.ok("edit_character", character=fight.borin, save_weapons=[other])
    for name, dealt in (("Axe", 5), ("axe", 15), ("AXE", 5)):
        await strike(fight, 20, 3, weapon=name)
        assert (await fight.bob.last())["blow"]["damage"] == dealt


async def test_a_hit_says_nothing_of_its_die_and_a_miss_nothing_of_its_damage(fight):
    def told(event):
        return {
            name: value for name, value in event.items() if name not in ("call", "cursor", "at")
        }

    for one, other in (((10, 4), (20, 4)), ((9, 8), (1, 1))):
        for faces in (one, other):
            await strike(fight, *faces, weapon="Axe")
        first, second = (await fight.ann.events("rolled"))[-2:]
        assert told(first) == told(second)
    assert second["words"] == "Borin (Axe) misses Goblins"
    assert (await fight.spectator.ok("stats"))["stats"] == {
        "characters": {},
        "faces": {"8": [0, 0, 0, 2, 0, 0, 0, 0]},
        "unlikely": [],
    }


async def test_an_overruled_miss_deals_the_damage_that_was_rolled_with_it(fight):
    about = await strike(fight, 2, 7, weapon="Axe")
    await fight.referee.ok("overrule", **about, success=True)
    assert (await fight.bob.last())["blow"]["damage"] == 9
    again = (await fight.referee.ok("try_again", **about))["call"]
    fight.faces += [20, 1]
    await fight.ann.ok("roll", call=again, character=fight.borin)
    assert (await fight.bob.last())["blow"]["damage"] == 3


@pytest.mark.parametrize(
    ("face", "ruling", "words"),
    [
        (2, {"success": True}, "hits Goblins for 9 damage"),
        (19, {"success": False}, "misses Goblins. To hit"),
        (19, None, "attacks Goblins. To hit"),
        (2, None, "attacks Goblins. To hit"),
    ],
)
async def test_a_revealed_attack_is_told_as_it_was_ruled(fight, face, ruling, words):
    about = await strike(fight, face, 7, weapon="Axe")
    await fight.referee.ok("overrule" if ruling else "void", **about, **ruling or {})
    await fight.referee.ok("reveal", call=about["call"])
    assert f"Borin (Axe) {words}" in (await fight.spectator.last("revealed"))["words"]


async def test_an_open_attack_keeps_its_terms_and_a_hit_does_at_least_1(fight):
    await fight.ann.ok("edit_character", character=fight.borin, scores={"str": 3})
    call = (await fight.ann.ok("attack", character=fight.borin, foe=fight.foe, weapon="Axe"))[
        "call"
    ]
    await fight.ann.ok("edit_character", character=fight.borin, weapons=[])
    await fight.referee.ok("edit_foe", foe=fight.foe, armour_class=-9)
    fight.faces += [15, 2]
    await fight.ann.ok("roll", call=call, character=fight.borin)
    assert (await fight.bob.last())["blow"]["damage"] == 1


async def test_six_goblins_attack_in_one_call_and_keep_their_dice_until_a_reveal(fight):
    fight.faces += [15, 4, 11, 6, 14, 6, 12, 2, 20, 1, 1, 6]
    targets = [fight.borin, fight.sylva]
    call = (await fight.referee.ok("foes_attack", foe=fight.foe, targets=targets))["call"]
    rolled = await fight.bob.events("rolled")
    assert [each["words"] for each in rolled] == [
        "Goblins 1 hits Borin for 4 damage",
        "Goblins 2 misses Sylva",
        "Goblins 3 misses Borin",
        "Goblins 4 hits Sylva for 2 damage",
        "Goblins 5 hits Borin for 1 damage",
        "Goblins 6 misses Sylva",
    ]
    assert {each["call"] for each in rolled} == {call}
    # As a whole word, since a random id may hold "1d6".
    assert not re.search(r"\b1d6\b|THAC0", " ".join(fight.bob.raw[-8:]))
    assert not any((await fight.bob.ok("stats"))["stats"].values())

    await fight.referee.ok("void", call=call, character=rolled[0]["character"])
    await fight.referee.ok("reveal", call=call)
    public, full = [(await wire.ok("stats"))["stats"] for wire in (fight.bob, fight.referee)]
    assert (public["faces"], public["faces"]["6"]) == (full["faces"], [1, 1, 0, 0, 0, 0])
    assert [(luck["name"], luck["rolls"]) for luck in public["characters"].values()] == [
        ("Foes", 5)
    ]


async def test_a_stat_block_gives_each_attack_its_own_damage(fight):
    fight.faces += [1, 1]
    ghouls = {"name": "Goblins", "number": "2d4", "damage": "1d3/1d3/1d10"}
    (foe,) = (await fight.referee.ok("add_foes", foes=[ghouls]))["foes"]
    assert (await fight.bob.last())["words"] == "Encounter: Goblins B ×2"
    fight.faces += [20, 1] * 3
    await fight.referee.ok("foes_attack", foe=foe, targets=[fight.sylva], number=1)
    blows = [each["blow"] for each in await fight.referee.events("rolled")]
    assert [blow["throw"]["expression"] for blow in blows] == ["1d3", "1d3", "1d10"]
    assert (await fight.bob.events("called"))[-1]["words"].endswith("hidden), for Goblins B")


async def test_namesakes_get_letters_that_cannot_be_taken_for_their_number(fight):
    for name in ["Goblins", "Goblins C", "Goblins"]:
        await fight.referee.ok("add_foes", foes=[{"name": name, "number": 1}])
    assert [each["words"] for each in await fight.bob.events("foes_changed")][-3:] == [
        f"Encounter: Goblins {letter}" for letter in "BCD"
    ]


async def test_a_late_round_is_not_rolled_twice_or_for_another_fight(fight):
    referee = fight.referee
    await referee.ok("next_round", round=1)
    await referee.refused("conflict", "it is round 1 by now", "next_round", round=1)
    await referee.ok("end_encounter")
    await referee.refused("conflict", "that fight is over", "next_round", round=2)
    assert len(await referee.events("round_began")) == 1


async def test_each_round_says_who_is_first_and_remembers_the_modifiers(fight):
    fight.faces += [3, 3, 2, 3, 1, 6, 2, 2]
    for fields in ({"party": 1}, {}, {"foes": -1}):
        await fight.referee.ok("next_round", **fields)
    await fight.referee.ok("end_encounter")
    await fight.referee.ok("next_round")
    assert [each["words"] for each in await fight.spectator.events("round_began")] == [
        "Round 1: the party goes first (party 3+1 = 4, foes 3)",
        "Round 2: both sides at once (party 2+1 = 3, foes 3)",
        "Round 3: the foes go first (party 1+1 = 2, foes 6-1 = 5)",
        "Round 1: both sides at once (party 2, foes 2)",
    ]


async def test_morale_and_new_numbers_reach_only_the_referee(fight):
    before = await fight.ann.events()
    fight.faces += [4, 3, 4, 4, 4, 4]
    for _ in range(2):
        await fight.referee.ok("check_morale", foe=fight.foe)
    await fight.referee.ok("edit_foe", foe=fight.foe, morale=8)
    await fight.referee.ok("check_morale", foe=fight.foe)
    assert [each["success"] for each in await fight.referee.events("rolled")] == [True, False, True]
    assert await fight.ann.events() == before
    assert (await fight.state(fight.ann))["foes"] == [
        {"id": fight.foe, "name": "Goblins", "number": 6}
    ]


async def test_a_table_that_counts_armour_upwards(fight):
    rule = {"id": "attack", "name": "Attack", "roll_high": True, "target": "referee"}
    await fight.referee.ok("define_rule", rule=rule | {"number": "attack_bonus", "default": 0})
    await fight.referee.ok("edit_foe", foe=fight.foe, armour_class=13, attack=1)
    await strike(fight, 11, 1)
    await fight.ann.ok("edit_character", character=fight.borin, armour_class=15)
    fight.faces += [13, 1, 14, 1]
    await fight.referee.ok("foes_attack", foe=fight.foe, targets=[fight.borin], number=2)
    assert [each["success"] for each in await fight.ann.events("rolled")] == [True, False, True]


async def test_bad_input_is_refused_by_its_cause(fight):
    referee, foe, borin = fight.referee, fight.foe, fight.borin
    for field, value, cause in [
        ("damage", "banana", "damage"),
        ("damage", "1-6", "subtraction"),
        ("damage", "1d6+1>=3", "not an amount"),
        ("damage", "900d6", "40"),
        ("damage", "1d6*999*999*9", "more than"),
        ("number", "2-8", "subtraction"),
        ("number", "1d6+200", "up to 100"),
    ]:
        reply = await referee.refused("invalid", cause, "add_foes", foes=[GOBLINS | {field: value}])
        assert reply["field"] == f"foes[0].{field}"
    await referee.refused("limit", "12", "add_foes", foes=[GOBLINS] * 12)
    odo = (await referee.ok("add_character", **BORIN | {"name": "Odo"}))["character"]
    await referee.refused("invalid", "sheet of Odo", "foes_attack", foe=foe, targets=[borin, odo])
    await referee.refused("invalid", "only 6", "foes_attack", foe=foe, targets=[borin], number=7)
    await referee.ok("edit_foe", foe=foe, attacks=8, morale=None)
    await referee.refused("limit", "40", "foes_attack", foe=foe, targets=[borin])
    await referee.refused("invalid", "no morale", "check_morale", foe=foe)
    await fight.bob.refused("forbidden", "not your", "attack", character=borin, foe=foe)
    await fight.ann.refused("not_found", "Bow", "attack", character=borin, foe=foe, weapon="Bow")
    await referee.ok("delete_rule", rule="attack")
    await fight.ann.refused("invalid", "no rule", "attack", character=borin, foe=foe)
    await referee.ok("edit_foe", foe=foe, fallen=9)
    await fight.ann.refused("conflict", "none are left", "attack", character=borin, foe=foe)


@pytest.mark.parametrize(
    ("damage", "cause"), [("1-6", "subtraction"), ("1d6+1>=3", "not an amount"), ("50d6", "40")]
)
async def test_damage_that_no_fight_could_use_is_refused_when_it_is_saved(fight, damage, cause):
    club = {"name": "Club", "damage": damage}
    await fight.ann.refused(
        "invalid", cause, "edit_character", character=fight.borin, save_weapons=[club]
    )
    await fight.ann.refused("invalid", cause, "add_character", **BORIN, weapons=[club])
    saved = {"kind": "foe", **GOBLINS, "damage": damage}
    refusal = await fight.referee.refused("invalid", cause, "prepare", prepared=saved)
    assert refusal["field"] == "prepared.damage"


async def test_a_foe_that_can_be_put_up_can_be_saved_and_no_other(fight):
    bear = GOBLINS | {"damage": "30d3/30d3/1d6"}
    await fight.referee.ok("add_foes", foes=[bear])
    await fight.referee.ok("prepare", prepared={"kind": "foe", **bear})
    saved = {"kind": "foe", **GOBLINS, "number": "2-8"}
    await fight.referee.refused("invalid", "subtraction", "prepare", prepared=saved)


async def test_a_foe_gets_no_second_attempt(fight):
    call = (await fight.referee.ok("check_morale", foe=fight.foe))["call"]
    await fight.referee.refused("invalid", "a foe", "try_again", call=call, character=fight.foe)


async def test_rolls_left_waiting_for_a_character_who_changed_hands_take_no_room(fight):
    for _ in range(3):
        await fight.ann.ok("attack", character=fight.borin, foe=fight.foe)
    await fight.referee.ok("edit_character", character=fight.borin, seat=fight.bob.seat)
    odo = (await fight.ann.ok("add_character", **BORIN | {"name": "Odo"}))["character"]
    await fight.ann.ok("attack", character=odo, foe=fight.foe)


@pytest.mark.parametrize("ending", ["end_encounter", "remove_foe"])
async def test_an_attack_that_was_never_rolled_goes_with_its_foe(local_game, ending):
    game = local_game
    (foe,) = (await game.referee.ok("add_foes", foes=[GOBLINS]))["foes"]
    await game.ann.ok("attack", character=game.borin, foe=foe)
    check = await game.call("open")
    await game.referee.ok(ending, **({"foe": foe} if ending == "remove_foe" else {}))
    assert [each["call"] for each in (await game.state(game.ann))["calls"]] == [check]
