"""Characters and their sheets."""

import json
from base64 import b64decode, b64encode

import pytest

from tests.support.wire import BORIN


async def test_rolling_a_character_puts_the_dice_on_the_log(game):
    await game.ann.ok("roll_character", name="Pip", **{"class": "Halfling"})
    added = await game.spectator.last()
    assert list(added["dice"]) == ["str", "int", "wis", "dex", "con", "cha"]
    assert {name: sum(faces) for name, faces in added["dice"].items()} == added["sheet"]["scores"]
    assert added["sheet"]["race"] == "Halfling"


async def test_an_npc_is_the_referees_until_handed_over(game):
    npc = (await game.referee.ok("add_character", name="Spy", scores={"str": 9}, npc=True))[
        "character"
    ]
    await game.referee.ok("edit_character", character=npc, name="Porter")
    await game.ann.refused("not_found", "character", "edit_character", character=npc, name="x")
    assert len((await game.state(game.ann))["characters"]) == 2
    odds = {"characters": [npc], "check": {"rule": "d20", "ability": "dex"}}
    await game.referee.refused("invalid", "Porter has no Dexterity", "odds", **odds)

    await game.referee.ok("edit_character", character=npc, seat=game.ann.seat)
    assert (await game.ann.last())["kind"] == "character_added"
    await game.ann.ok("roll", call=await game.call(characters=[npc]), character=npc)
    assert "Spy" not in str(await game.ann.ok("history"))


async def test_the_retired_keep_their_history_and_take_no_calls(game):
    await game.play()
    await game.ann.refused(
        "forbidden", "referee", "edit_character", character=game.borin, retired=True
    )
    await game.referee.ok("edit_character", character=game.borin, retired=True)
    await game.referee.refused(
        "conflict", "retired", "odds", characters=[game.borin], check={"rule": "d6"}
    )
    assert (
        len((await game.bob.ok("history", character=game.borin, kinds=["rolled"]))["events"]) == 1
    )


async def test_a_party_goes_out_and_comes_back_in_chunks_with_a_preview(game):
    await game.referee.ok("add_character", **BORIN | {"name": "Spy"}, npc=True)
    data = b64decode((await game.referee.ok("export_party", format="xlsx"))["data"])
    before = await game.referee.events()
    await game.referee.ok("read_party", data=b64encode(data[:999]).decode(), last=False)
    preview = await game.referee.ok("read_party", data=b64encode(data[999:]).decode(), offset=999)
    assert [each["name"] for each in preview["characters"]] == ["Borin", "Sylva"]
    assert preview["characters"][0] == BORIN
    await game.referee.refused("conflict", "missing", "read_party", data="", offset=999)
    broken = b"name,str,int,wis,dex,con,cha\nOdo,9,9,x,9,9,9"
    await game.referee.refused("invalid", "2", "read_party", data=b64encode(broken).decode())
    assert await game.referee.events() == before

    await game.referee.ok("add_characters", characters=preview["characters"])
    assert len((await game.state(game.ann))["characters"]) == 4


async def test_the_retired_make_room_and_the_oldest_of_them_leave_the_state(game):
    made = (await game.referee.ok("add_characters", characters=[BORIN] * 249))["characters"]
    await game.referee.ok("add_characters", characters=[BORIN] * 249)
    for character in made[:101]:
        await game.referee.ok("edit_character", character=character, retired=True)
    await game.referee.ok("add_characters", characters=[BORIN] * 101)
    await game.referee.refused("limit", "500", "edit_character", character=made[1], retired=False)
    characters = (await game.state(game.ann))["characters"]
    assert [each["id"] for each in characters if each["retired"]] == made[1:101]


async def sheet_of(game, character):
    return next(c for c in (await game.state(game.referee))["characters"] if c["id"] == character)


async def test_saved_rolls_change_by_name_and_their_dice_are_checked(local_game):
    game, axe, bow = local_game, {"name": "Axe", "text": "1d8"}, {"name": "Bow", "text": "1d6"}
    await game.ann.ok("edit_character", character=game.borin, save_rolls=[axe])
    await game.referee.ok("edit_character", character=game.borin, save_rolls=[bow], level=2)
    assert (await sheet_of(game, game.borin))["rolls"] == [axe, bow]
    sharper = axe | {"text": "/r 1d8+@str_mod"}
    await game.ann.ok(
        "edit_character", character=game.borin, save_rolls=[sharper], drop_rolls=["Bow"]
    )
    assert (await sheet_of(game, game.borin))["rolls"] == [sharper]
    for field in ("rolls", "save_rolls"):
        for text in ("banana", "1d20\n/w gm I palm the key"):
            rolls = {field: [axe, {"name": "Fruit", "text": text}]}
            refusal = await game.ann.refused(
                "invalid", "Fruit", "edit_character", character=game.borin, **rolls
            )
            assert refusal["field"] == f"{field}[1].text"


async def test_a_json_export_loses_nothing_and_importing_it_again_doubles_no_one(local_game):
    game = local_game
    extras = {
        "level": 4,
        "armour_class": 3,
        "numbers": {"save_breath": 7, "swim": 3},
        "weapons": [{"name": "Axe", "damage": "1d8+@level", "bonus": 1, "missile": False}],
        "rolls": [{"name": "Sneak", "text": "/r 1d20"}],
    }
    await game.referee.ok("edit_character", character=game.borin, **extras)
    await game.referee.ok("add_character", name="Mule", scores={"str": 16})
    file = (await game.bob.ok("export_party", format="json"))["data"]
    preview = await game.referee.ok("read_party", data=file)
    assert preview["characters"][0] == BORIN | extras
    assert preview["characters"][2]["scores"] == {"str": 16}
    assert preview["updates"] == [[], [], []]

    before = await game.state(game.referee)
    await game.referee.ok("add_characters", characters=preview["characters"], update=True)
    assert await game.state(game.referee) == before


async def test_an_import_updates_namesakes_and_keeps_what_it_does_not_give(local_game):
    game = local_game
    await game.ann.ok("edit_character", character=game.borin, armour_class=3)
    text = (
        "Name,Level,THAC0,STR,INT,WIS,DEX,CON,CHA\nborin,4,17,13,15,9,3,16,7\nBorin,1,,9,9,9,9,9,9"
    )
    preview = await game.referee.ok("read_party", data=b64encode(text.encode()).decode())
    assert preview["updates"] == [["level from 1 to 4", "Strength from 12 to 13"], None]
    added = await game.referee.ok("add_characters", characters=preview["characters"], update=True)
    borin = await sheet_of(game, game.borin)
    assert added["characters"][0] == game.borin != added["characters"][1]
    assert (borin["seat"], borin["class"], borin["armour_class"]) == (game.ann.seat, "Fighter", 3)
    assert (borin["numbers"], borin["class_numbers"]["thac0"]) == ({}, 17)


async def test_namesakes_are_numbered_but_npcs_only_within_a_call(local_game):
    game, guard = local_game, BORIN | {"name": "Guard"}
    npcs = (await game.referee.ok("add_characters", characters=[guard] * 3, npc=True))["characters"]
    twin = (await game.ann.ok("add_character", **BORIN))["character"]
    await game.call(characters=[twin, npcs[2]])
    assert [r["name"] for r in (await game.bob.last("called"))["rollers"]] == ["Borin (2)", "Guard"]
    await game.call(characters=npcs[1:])
    assert "Guard (1)" in (await game.bob.last("called"))["words"]
    await game.ann.ok("roll_dice", text="1d6", character=game.borin)
    assert (await game.bob.last())["words"].startswith("Borin (1)")


async def test_removing_a_character_excuses_them_and_keeps_the_log(local_game):
    game = local_game
    await game.play(label="Before")
    await game.call(characters=[game.borin, game.sylva])
    await game.bob.refused("forbidden", "not your", "remove_character", character=game.borin)
    await game.ann.refused("forbidden", "roll to make", "remove_character", character=game.borin)
    await game.referee.ok("remove_character", character=game.borin)
    assert (await game.bob.last())["words"] == "Referee removed Borin."
    state = await game.state(game.bob)
    assert (
        [each["id"] for each in state["characters"]] == state["calls"][0]["waiting"] == [game.sylva]
    )
    assert (await game.bob.ok("history", character=game.borin, kinds=["rolled"]))["events"]
    await game.referee.refused("not_found", "character", "remove_character", character=game.borin)


async def test_another_attempt_keeps_an_npcs_number(local_game):
    game, guard = local_game, BORIN | {"name": "Guard"}
    guards = (await game.referee.ok("add_characters", characters=[guard] * 2, npc=True))[
        "characters"
    ]
    about = {"call": await game.call("hidden", characters=guards), "character": guards[1]}
    await game.referee.ok("roll", **about)
    await game.referee.ok("try_again", **about)
    assert (await game.bob.last())["rollers"][0]["name"] == "Guard (2)"


async def test_an_import_knows_a_name_however_its_accents_were_typed(local_game):
    game = local_game
    await game.ann.ok("edit_character", character=game.borin, name="Bo\u0301rin")
    again = [BORIN | {"name": "B\u00f3rin"}]
    reply = await game.referee.ok("add_characters", characters=again, update=True)
    assert reply["characters"] == [game.borin]


async def test_no_name_keeps_the_party_from_being_exported(local_game):
    # Normalised, the first is empty and the second twice as long as a name may be.
    for name in ("\0", "\u095b" * 60):
        await local_game.ann.ok("add_character", name=name, race=name[:40], scores={})
    file = (await local_game.bob.ok("export_party", format="json"))["data"]
    assert len((await local_game.referee.ok("read_party", data=file))["characters"]) == 4


async def test_an_import_checks_only_the_dice_that_it_changes_and_says_whose(local_game):
    game = local_game
    dice = {
        "rolls": [{"name": "Pool", "text": "6d10>7"}],
        "weapons": [{"name": "Axe", "damage": "1d8r1"}],
    }
    await game.referee.ok("configure", dialect="roll20")
    await game.ann.ok("edit_character", character=game.borin, **dice)
    await game.referee.ok("configure", dialect="common")
    await game.referee.ok("add_characters", characters=[BORIN | dice], update=True)
    await game.ann.ok("edit_character", character=game.borin, **dice)
    for field, at in (("rolls", "rolls[0].text"), ("weapons", "weapons")):
        party = [BORIN, BORIN | {"name": "Odo", field: dice[field]}]
        refusal = await game.referee.refused("invalid", "Odo", "add_characters", characters=party)
        assert refusal["field"] == f"characters[1].{at}"


@pytest.mark.parametrize("npc", [False, True])
async def test_words_about_a_sheet_number_its_namesakes(local_game, npc):
    referee, pair = local_game.referee, [BORIN | {"name": "Hireling"}] * 2
    first, second = (await referee.ok("add_characters", characters=pair, npc=npc))["characters"]

    async def words(command, **fields):
        await referee.ok(command, **fields)
        return (await referee.last())["words"]

    changed = await words("edit_character", character=second, level=2)
    assert changed == "Referee changed Hireling (2): level from 1 to 2."
    pair[1] = pair[1] | {"level": 3}
    imported = await words("add_characters", characters=pair, npc=npc, update=True)
    assert imported == "Referee changed Hireling (2): level from 2 to 3."
    assert await words("remove_character", character=first) == "Referee removed Hireling (1)."
    assert await words("remove_character", character=second) == "Referee removed Hireling."


@pytest.mark.parametrize(
    ("type", "fields"), [("remove_character", {}), ("edit_character", {"retired": True})]
)
async def test_a_proposal_goes_with_its_character(local_game, type, fields):
    game = local_game
    await game.ann.ok("propose", text="I climb", character=game.borin)
    await game.ann.ok("propose", text="A break?")
    await game.referee.ok(type, character=game.borin, **fields)
    assert (await game.ann.ask("propose", text="I rise", character=game.borin))["type"] == "error"
    assert [each["text"] for each in (await game.state(game.referee))["proposals"]] == ["A break?"]


async def test_the_log_tells_namesakes_apart_as_they_come_and_go(local_game):
    game, hireling = local_game, {"name": "Hireling", "scores": {}}
    referee, ann, bob = game.referee, game.ann, game.bob

    async def heard(wire, type, **fields):
        await wire.ok(type, **fields)
        return (await game.spectator.last())["words"]

    await bob.ok("rename", name="Ann")
    for _ in range(3):
        npc = (await referee.ok("add_character", **hireling, npc=True))["character"]
    await ann.ok("add_character", **hireling)
    handed = await heard(referee, "edit_character", character=npc, seat=bob.seat)
    assert handed == "Referee added Hireling (2), played by Ann (2)."
    assert await heard(bob, "add_character", **hireling) == "Ann (2) added Hireling (3)."

    await referee.ok("edit_character", character=game.borin, retired=True)
    assert await heard(ann, "add_character", name="Borin", scores={}) == "Ann (1) added Borin."
    gone = await heard(referee, "remove_character", character=game.borin)
    assert gone == "Referee removed Borin (retired)."
    assert await heard(referee, "remove_seat", seat=bob.seat) == "Ann (2) no longer has a seat."


async def test_the_lock_on_sheets_says_which_way_it_went(local_game):
    await local_game.referee.ok("configure", sheets_locked=True)
    await local_game.referee.ok("configure", sheets_locked=False, turn_minutes=5)
    assert [each["words"] for each in (await local_game.ann.events())[-2:]] == [
        "The referee locked the sheets.",
        "The referee unlocked the sheets and changed the length of a turn.",
    ]


async def test_an_import_follows_ascending_armour_class(local_game):
    referee = local_game.referee
    rule = {"id": "attack", "name": "Attack", "roll_high": True, "target": "referee"}
    await referee.ok("define_rule", rule=rule | {"number": "bonus"})

    async def read(text):
        preview = await referee.ok("read_party", data=b64encode(text.encode()).decode())
        [sheet] = preview["characters"]
        return sheet["armour_class"], sheet.get("numbers", {}).get("bonus"), preview["warnings"]

    async def row(headings, cells):
        return await read(f"Name,STR,INT,WIS,DEX,CON,CHA,{headings}\nOdo,9,9,9,9,9,9,{cells}")

    assert await row("AAC,Attack bonus", "15,2") == (15, 2, [])
    assert await row("AC,THAC0", "5 [14],17 [+2]") == (14, 2, [])
    assert await row("AC,AAC", "5,14") == (14, None, [])
    assert await row("AC", "15") == (15, None, [])
    low = "Armour class counts up at this table, but some here are under 10"
    assert await row("AC", "4") == (4, None, [low])

    scores = {ability: {"value": 9} for ability in BORIN["scores"]}
    system = {"abilities": scores, "armorClass": {"value": 15}, "attackBonus": {"value": 2}}
    actor = {"name": "Odo", "type": "character", "system": system, "items": []}
    assert await read(json.dumps(actor)) == (15, 2, [])

    borin = {"character": local_game.borin, "armour_class": 16, "numbers": {"bonus": 3}}
    await referee.ok("edit_character", **borin)
    file = (await referee.ok("export_party", format="csv"))["data"]
    here = (await referee.ok("read_party", data=file))["characters"][0]
    assert (here["armour_class"], here["numbers"]) == (16, {"bonus": 3})
    await referee.ok("delete_rule", rule="attack")
    await referee.ok("restore_rules")
    there = (await referee.ok("read_party", data=file))["characters"][0]
    assert (there["armour_class"], there["numbers"]) == (3, {"thac0": 16})


@pytest.mark.parametrize(
    ("imported", "kept"),
    [(["axe"], [("Axe", "1d4")]), (["axe", "Axe"], [("Axe", "2d4"), ("axe", "1d4")])],
)
async def test_an_imported_weapon_updates_its_namesake_in_any_case(local_game, imported, kept):
    game = local_game
    axe = {"name": "Axe", "damage": "1d8"}
    await game.ann.ok("edit_character", character=game.borin, weapons=[axe])
    weapons = [{"name": name, "damage": f"{n}d4"} for n, name in enumerate(imported, 1)]
    await game.referee.ok("add_characters", characters=[BORIN | {"weapons": weapons}], update=True)
    sheet = (await game.ann.last())["sheet"]
    assert [(each["name"], each["damage"]) for each in sheet["weapons"]] == kept
