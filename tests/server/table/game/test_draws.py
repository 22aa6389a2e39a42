"""Tables that run: dice in rows, rows that roll tables, and monsters that are met."""

import re

import pytest

from tests.support.local import LocalGame, local_service


@pytest.fixture
async def game(tmp_path):
    """Every die shows its highest face, unless `game.faces` has some waiting."""
    faces = []
    async with (
        local_service(
            tmp_path / "db", dice=lambda sides: faces.pop(0) if faces else sides
        ) as service,
        LocalGame(service) as game,
    ):
        game.faces = faces
        yield game


def table(label, *rows, **fields):
    bands = [{"up_to": place, "label": row} for place, row in enumerate(rows, 1)]
    return {"kind": "table", "label": label, "dice": f"1d{len(rows)}", "bands": bands} | fields


async def save(game, prepared, **fields):
    return (await game.referee.ok("prepare", prepared=prepared, **fields))["item"]


async def roll(game, item, *faces, **fields):
    game.faces += faces
    await game.referee.ok("roll_table", item=item, **fields)
    return await game.referee.last("dice_rolled")


async def test_dice_in_a_row_are_rolled(game):
    rows = {
        "[[2d4]] goblins": "8 goblins",
        "Goblins (2d4)": "Goblins (8)",
        "Rats(3d6)": "Rats(18)",
        "Troll, NA 1d8 (2d8)": "Troll, NA 1d8 (2d8)",
        "d6 orcs and 1d3+1 wolves with 2d6×10 gp": "6 orcs and 4 wolves with 120 gp",
        "It bites for 1d6 (or less)": "It bites for 1d6 (or less)",
        "[[1d0]] ghosts and [[No such table]]": "1d0 ghosts and No such table",
    }
    item = await save(game, table("Road", *rows))
    assert [(await roll(game, item, n))["band"] for n in range(1, 8)] == list(rows.values())


async def test_a_row_rolls_another_table_whose_name_players_never_learn(game):
    await save(game, table("Cursed gems", "Jet", "[[1d4]] opals"), folder="Loot")
    item = await save(game, table("Chest", "A box of [[cursed GEMS]]", visibility="public"))
    rolled = await roll(game, item, 1, 2, 3)
    assert rolled["band"] == "A box of 3 opals"
    assert [(each["label"], each["throw"]["total"]) for each in rolled["draws"]] == [
        ("Cursed gems", 2),
        ("", 3),
    ]
    assert (await game.ann.last("dice_rolled"))["band"] == "A box of 3 opals"
    assert "Cursed" not in str(await game.ann.events())


async def test_a_loop_is_refused(game):
    await game.referee.refused("invalid", "“A” rolls “A”", "prepare", prepared=table("A", "[[a]]"))
    await save(game, table("A", "[[B]]"))
    await save(game, table("B", "[[C]]"), folder="Deep")
    loop = "would loop: “.” rolls “.”, which rolls “.”, which rolls “.”"
    error = await game.referee.ask("prepare", prepared=table("C", "x", "[[A]]"))
    assert re.search(loop, error["message"])
    item = await save(game, table("D", "[[A]]"))
    await game.referee.refused(
        "invalid", "loop", "prepare", prepared=table("C", "[[A]]"), item=item
    )


async def test_tables_that_fan_out_are_cut_short(game):
    for depth in range(12):
        item = await save(game, table(f"T{depth}", f"[[T{depth - 1}]] " * 3))
    assert len((await roll(game, item))["draws"]) == 50


async def test_rows_follow_a_renamed_table_and_keep_it_from_being_discarded(game):
    gems = await save(game, table("Gems", "Jet"), folder="Loot")
    chest = await save(game, table("Chest", "[[Gems]]"))
    await game.referee.refused("conflict", "“Chest” rolls on “Gems”", "discard", item=gems)
    await game.referee.refused("conflict", "“Chest”", "discard_folder", folder="Loot")
    await save(game, table("Jewels", "Jet"), item=gems)
    assert (await roll(game, chest))["band"] == "Jet"


@pytest.mark.parametrize("folder", ["", "Loot"])
async def test_a_name_is_not_shared_where_rows_would_roll_the_wrong_table(game, folder):
    gems = await save(game, table("Gems", "Jet"), folder=folder)
    coins = await save(game, table("Coins", "Gold"), folder=folder)
    chest = await save(game, table("Chest", "[[Gems]]"))
    for label, fields in [("Coins", {"item": gems}), ("gems", {"item": coins}), ("Gems", {})]:
        await game.referee.refused(
            "conflict",
            "“Chest” could roll the wrong",
            "prepare",
            prepared=table(label, "x"),
            **fields,
        )
    await save(game, table("GEMS", "Opal"), item=gems)
    await save(game, table("Coins", "Silver"))
    assert (await roll(game, chest))["band"] == "Opal"


async def test_a_d88_is_two_digits_only_where_the_rows_say_so(game):
    plain = await save(game, table("Plain", "x") | {"dice": "d88"})
    digits = table("Digits") | {"dice": "d88", "bands": [{"from": 11, "up_to": 88, "label": "x"}]}
    assert (await roll(game, plain, 9))["throw"]["total"] == 9
    assert (await roll(game, await save(game, digits), 2, 7))["throw"]["total"] == 27


async def test_gaps_overlaps_and_modifiers(game):
    bands = [
        {"from": 1, "up_to": 2, "label": "Dust"},
        {"from": 2, "up_to": 3, "label": "Coins"},
        {"from": 5, "up_to": 6, "label": "A gem"},
    ]
    item = await save(game, table("Finds") | {"dice": "1d6", "bands": bands})
    found = [(await roll(game, item, face))["band"] for face in range(1, 6)]
    assert found == ["Dust", "Dust; Coins", "Coins", "No row for 4", "A gem"]
    assert (await roll(game, item, 6, modifier=3))["band"] == "A gem"
    assert (await roll(game, item, 1, modifier=-3))["band"] == "Dust"


async def test_a_gap_among_the_monsters_is_no_foe(game):
    await save(
        game,
        table("Cellars") | {"dice": "1d6", "bands": [{"from": 1, "up_to": 2, "label": "Rats"}]},
    )
    met = await roll(game, await save(game, table("Noises", "[[Cellars]]", encounter=True)))
    assert (met["band"], met["meeting"]["foes"]) == ("No row for 6", [])


async def test_the_clock_brings_monsters_on_one_card(game):
    goblin = {"name": "Goblin", "armour_class": 6, "morale": 7}
    await save(game, {"kind": "foe", "note": "Cowards", **goblin})
    await save(game, table("Cellars", "Nothing", "2d4 goblins, arguing"), folder="Level 1")
    check = table("Wandering", every_turns=2, encounter=True) | {"dice": "1d6<=1"}
    check["bands"] = [{"up_to": 0, "label": "Quiet"}, {"up_to": None, "label": "[[Cellars]]"}]
    await save(game, check, item="wandering")
    await game.referee.ok("advance_turn")
    game.faces += [1, 2, 2, 3, 3, 4, 5, 2, 1, 2]
    await game.referee.ok("advance_turn")

    (card,) = await game.referee.events("dice_rolled")
    assert (card["band"], card["alert"], game.faces) == ("5 goblins, arguing", True, [])
    met = [
        (each["label"], each["result"] or each["throw"]["total"])
        for each in card["meeting"]["rolls"]
    ]
    assert met == [
        ("Distance in feet", 70),
        ("Surprise: Party", "Ready"),
        ("Surprise: Monsters", "Surprised"),
        ("Reaction", "Hostile"),
    ]
    (foe,) = card["meeting"]["foes"]
    assert foe.items() >= (goblin | {"number": 5}).items()
    assert not await game.ann.events("dice_rolled")
    await game.referee.ok("add_foes", foes=[foe])

    for faces in ([2], [1, 1]):
        assert not (await roll(game, "wandering", *faces)).get("meeting")


async def test_a_foes_name_from_a_row_stays_within_its_length(game):
    item = await save(game, table("Cellars", "ß" * 60, "Rats", encounter=True))
    (foe,) = (await roll(game, item, 1))["meeting"]["foes"]
    assert len(foe["name"]) == 60
    assert (await game.referee.ok("history", limit=1))["events"][0]["meeting"]["foes"] == [foe]


async def test_meeting_monsters_never_starts_the_roll_again(game):
    """That would make the rows without monsters come up too often."""
    await save(game, {"kind": "foe", "name": "Rat"})
    await save(game, table("Encounter distance", "Near", "Far"))
    item = await save(game, table("Cellars", "Rats", "Nothing", encounter=True))
    async with game.server.rooms[game.referee.joined["state"]["table"]].journal.current() as state:
        state.library_cache.index = None  # As after a restart.
    assert (await roll(game, item, 1))["band"] == "Rats"


async def test_the_monsters_of_a_roll_are_put_up_once(game):
    item = await save(game, table("Cellars", "3 rats", "2 orcs", encounter=True))
    rats, orcs = [await roll(game, item, face) for face in (1, 2)]
    put_up = {"foes": rats["meeting"]["foes"], "roll": rats["roll"]}
    await game.referee.ok("add_foes", **put_up)
    assert (await game.referee.last("foes_changed"))["roll"] == rats["roll"]
    assert "roll" not in await game.ann.last("foes_changed")
    await game.referee.refused("conflict", "already", "add_foes", **put_up)
    await game.referee.ok("end_encounter")
    await game.referee.refused("conflict", "already", "add_foes", **put_up)
    await game.referee.ok("add_foes", foes=orcs["meeting"]["foes"], roll=orcs["roll"])
    assert (await game.state(game.referee))["put_up"] == [rats["roll"], orcs["roll"]]
    assert "put_up" not in await game.state(game.ann)


async def test_a_row_that_rolls_twice_brings_both_lots_of_monsters(game):
    await save(game, table("Cellars", "3 rats", "2 orcs", encounter=True))
    item = await save(game, table("Deeps", "[[Cellars]] and [[Cellars]]", "None", encounter=True))
    foes = (await roll(game, item, 1, 1))["meeting"]["foes"]
    assert [(each["name"], each["number"]) for each in foes] == [("Rats", 3), ("Orcs", 2)]


async def test_a_rows_numbers_follow_ascending_armour_class(game):
    rule = {"id": "attack", "name": "Attack", "roll_high": True, "target": "referee"}
    await game.referee.ok("define_rule", rule=rule | {"number": "attack_bonus", "default": 0})
    await save(game, {"kind": "foe", "name": "Wolf", "armour_class": 12, "attack": 2})
    rows = {
        "Ghouls AC 6 [13], THAC0 18 [+1]": (13, 1),
        "Orcs AC 6 (14)": (14, 0),
        "Ogre AC 5, THAC0 15": (14, 4),
        "Owl bear AC 15, HD 5": (15, 4),
        "Rats": (10, 0),
        "Wolves HD 5": (12, 2),
    }
    item = await save(game, table("Cellars", *rows, encounter=True))
    for face, numbers in enumerate(rows.values(), 1):
        (foe,) = (await roll(game, item, face))["meeting"]["foes"]
        assert (foe["armour_class"], foe["attack"]) == numbers
