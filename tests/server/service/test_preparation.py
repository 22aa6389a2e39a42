"""Pasted tables and preparation files, in and out of a table."""

import tomllib
from base64 import b64decode, b64encode

import pytest

from tableside_server.limits import Limits
from tableside_server.prep.example import EXAMPLE
from tests.support.local import LocalGame, local_service

NOTES = """
## Cellars (d6)
1-2 2d4 goblins with [[Loot]]
4-6 Rats

## Loot (d4)
1-2 Dust
2-6 Coins
"""
HEADING = 'format = "tableside-preparation"\nversion = 1\n'


@pytest.fixture(scope="module")
def example():
    return EXAMPLE.read_text(encoding="utf-8")


async def send(wire, command, text, **options):
    data = text.encode()
    for offset in range(0, len(data), 40_000):
        chunk = {"data": b64encode(data[offset : offset + 40_000]).decode(), "offset": offset}
        reply = await wire.ask(command, **chunk, last=offset + 40_000 >= len(data), **options)
        if reply["type"] == "error":
            break
    return reply


async def exported(wire, **fields):
    data, offset = b"", 0
    while offset is not None:
        page = await wire.ok("export_preparation", offset=offset, **fields)
        data, offset = data + b64decode(page["data"]), page["next"]
    return data.decode()


async def rows_by_table(wire):
    prepared = tomllib.loads(await exported(wire))["prepared"]
    return {each["label"]: each.get("rows") for each in prepared if each.get("folder")}


async def test_notes_are_previewed_settled_and_added(local_game):
    referee = local_game.referee
    cellars, loot = (await send(referee, "read_preparation", NOTES))["preview"]["tables"]
    assert [[*row.values()] for row in cellars["rows"]] == [
        [1, 2, "2d4 goblins with [[Loot]]"],
        [4, 6, "Rats"],
    ]
    assert [each["kind"] for each in cellars["problems"] + loot["problems"]] == [
        "gap",
        "overlap",
        "misfit",
    ]
    assert not await rows_by_table(referee)

    choices = [{"index": 0, "mend": True}, {"index": 1, "dice": "1d6", "label": "Pockets"}]
    for _ in ("sent", "sent again after a lost reply"):
        options = {"id": "once", "folder": "Level 1", "tables": choices}
        assert (await send(referee, "import_preparation", NOTES, **options))["items"] == 2
    assert await rows_by_table(referee) == {
        "Cellars": ["1-3: 2d4 goblins with [[Pockets]]", "4-6: Rats"],
        "Pockets": ["1-2: Dust", "2-6: Coins"],
    }

    again = "## Cellars\n1-6 [[Pockets]]\n7-8 Bats\n## Pockets\n1 Lint\n2 String"
    preview = (await send(referee, "read_preparation", again))["preview"]
    assert preview["namesakes"] == ["Cellars", "Pockets"]
    before = await rows_by_table(referee)
    clash = await send(referee, "import_preparation", again, folder="2")
    assert (clash["code"], clash["field"]) == ("conflict", "namesakes")
    assert clash["message"].startswith("this table already has “Cellars”, “Pockets”")
    assert (await send(referee, "import_preparation", again, namesakes="keep"))["items"] == 0
    assert await rows_by_table(referee) == before
    await send(referee, "import_preparation", again, folder="2", namesakes="both")
    assert (await rows_by_table(referee))["Cellars (2)"] == ["1-6: [[Pockets (2)]]", "7-8: Bats"]
    await send(referee, "import_preparation", again, folder="2", namesakes="replace")
    after = await rows_by_table(referee)
    assert (len(after), after["Pockets"]) == (4, ["1: Lint", "2: String"])
    assert "Cellars" not in str(await local_game.ann.events())


@pytest.mark.parametrize("folder", ["Level 1", ""])
async def test_a_table_that_is_pasted_again_keeps_all_but_its_rows(local_game, folder):
    referee = local_game.referee
    kept = {"label": "Cellars", "every_turns": 3, "encounter": True, "note": "Twice by night"}
    await referee.ok("prepare", prepared={"kind": "table", "dice": "1d6", **kept}, folder=folder)

    again = "## Cellars (d4)\n1-3 Rats\n4 Bats"
    await send(referee, "import_preparation", again, folder="Tables", namesakes="replace")
    cellars = tomllib.loads(await exported(referee))["prepared"][-1]
    assert cellars.pop("folder", "") == folder
    assert cellars == {"kind": "table", "dice": "1d4", "rows": ["1-3: Rats", "4: Bats"], **kept}


@pytest.mark.parametrize(
    ("prepared", "name"),
    [
        ({"kind": "table", "label": "Omens", "dice": "1d6"}, "Omens"),
        (
            {"kind": "check", "name": "R9 door", "label": "Listen"}
            | {"secrecy": "secret", "check": {"rule": "d6"}},
            "R9 door",
        ),
    ],
)
async def test_the_log_tells_filing_from_deleting_by_the_referees_name(local_game, prepared, name):
    referee = local_game.referee
    item = (await referee.ok("prepare", prepared=prepared))["item"]
    await referee.ok("prepare", item=item, prepared=prepared, folder="Woods")
    await referee.ok("prepare", item=item, prepared=prepared, folder="")
    await referee.ok("discard", item=item)
    assert [each["words"] for each in await referee.events("prepared_changed")][-4:] == [
        f"The referee saved “{name}”.",
        f"The referee moved “{name}” to a folder.",
        f"The referee saved “{name}”.",
        f"The referee deleted “{name}”.",
    ]


async def test_a_file_carries_everything_to_another_table_and_no_secret_of_this_one(
    tmp_path, example
):
    async with (
        local_service(tmp_path / "db") as service,
        LocalGame(service) as first,
        LocalGame(service) as second,
    ):
        await first.referee.ok("set_webhook", url="https://discord.com/api/webhooks/1/hush")
        assert (await send(first.referee, "import_preparation", example, namesakes="replace"))[
            "items"
        ]
        file = await exported(first.referee)
        assert not any(
            secret in file for secret in ("hush", first.referee.key, first.ann.key, "Borin")
        )
        document, original = tomllib.loads(file), tomllib.loads(example)
        for part in ("settings", "rules", "npcs"):
            assert document[part] == original[part]
        assert all(each in document["prepared"] for each in original["prepared"])

        preview = (await send(second.referee, "read_preparation", file))["preview"]
        assert preview["namesakes"] == ["Wandering monsters"]
        await send(second.referee, "import_preparation", file, namesakes="replace")
        assert await exported(second.referee) == file
        one = tomllib.loads(await exported(second.referee, folder="Foes"))
        assert {each["kind"] for each in one["prepared"]} == {"foe"}


async def test_a_bad_file_adds_nothing_and_its_refusal_gives_the_place(local_game):
    good = '[[npcs]]\nname = "Spy"\n[[prepared]]\nkind = "foe"\nname = "Orc"\n[[prepared]]\n'
    table = good + 'kind = "table"\nlabel = "T"\n'
    check = good + 'kind = "check"\nlabel = "C"\nsecrecy = "open"\n'
    before = await exported(local_game.referee)
    for text, cause in [
        (table + 'dice = "1d6"\nrows = ["1: A", "B"]', "number 2, “T”: row 2: write its numbers"),
        (table + 'dice = "banana"', "“T”: dice: "),
        (table + 'dice = "1d6"\nrows = ["1-6: [[T]]"]', "would loop"),
        (table + 'dice = "1d6"\nvisible = true', "visible"),
        (table + "dice = 1d6\n", "line 11"),
        (check + 'check = {rule = "defined", id = "luck"}', "no rule “luck”"),
        (check + 'check = {rule = "pool", ability = "str", difficulty = "epic"}', "no rung epic"),
        (good + 'kind = "foe"\nname = "Imp"\nmorale = 20', "“Imp”: morale: "),
        ("[settings]\nlocked = true", "no part “locked”"),
    ]:
        assert (
            cause
            in (await send(local_game.referee, "import_preparation", HEADING + text))["message"]
        )
    newer = await send(local_game.referee, "read_preparation", HEADING.replace("1", "2"))
    assert "upgrade" in newer["message"]
    assert await exported(local_game.referee) == before


async def test_two_thousand_items_and_a_table_of_a_thousand_long_rows(local_game):
    referee = local_game.referee
    rooms = "".join(f"## Room {n}\n1-3 Dust\n4-6 Bones\n" for n in range(1999))
    omens = "## Omens\n" + "".join(f"{n} {'x' * 2000}\n" for n in range(1, 1001))
    state = await local_game.state(referee)
    assert (await send(referee, "import_preparation", rooms + omens, folder="All"))["items"] == 2000
    assert await local_game.state(referee) == state | {"library": 1}
    assert len(await local_game.server.store.snapshot(state["table"])) < 20_000
    last = (await referee.ok("list_library", offset=1500))["items"][-1]
    await referee.ok("roll_table", item=last["item"])
    assert (await referee.last("dice_rolled"))["band"] == "x" * 2000
    page = await referee.ok("read_item", item=last["item"], offset=100)
    assert page["next"] == 100 + len(page["prepared"]["bands"]) < 200


async def test_a_file_past_the_limit_is_refused_at_the_chunk_that_passes_it(tmp_path):
    limits = Limits(rates=False, preparation_bytes=50_000)
    async with local_service(tmp_path / "db", limits) as service, LocalGame(service) as game:
        refusal = await send(game.referee, "read_preparation", "1 Rats\n" * 20_000)
        assert (refusal["code"], "50,000 bytes" in refusal["message"]) == ("limit", True)


@pytest.mark.parametrize(("ascending", "usual"), [(False, (9, 19)), (True, (10, 0))])
async def test_a_foes_missing_numbers_count_the_tables_way(local_game, ascending, usual):
    referee = local_game.referee
    if ascending:
        rule = {"id": "attack", "name": "Attack", "roll_high": True, "target": "referee"}
        await referee.ok("define_rule", rule=rule | {"number": "bonus", "default": 0})
    foe = '[[prepared]]\nkind = "foe"\nfolder = "Foes"\nname = '
    text = f'{HEADING}{foe}"Rat"\n{foe}"Slug"\narmour_class = 9\nattack = 19\n'
    await send(referee, "import_preparation", text)
    foes = [e for e in tomllib.loads(await exported(referee))["prepared"] if e["kind"] == "foe"]
    assert [(each["armour_class"], each["attack"]) for each in foes] == [usual, (9, 19)]

    await send(referee, "import_preparation", text, namesakes="both")
    assert 'name = "Rat B"' in await exported(referee)


@pytest.mark.parametrize("folder", [{}, {"folder": "Foes"}])
async def test_a_saved_foe_is_turned_round_at_a_table_that_counts_the_other_way(local_game, folder):
    referee = local_game.referee
    rat = {"kind": "foe", "name": "Rat", "armour_class": 7, "attack": 18}
    await referee.ok("prepare", prepared=rat, folder="Foes")
    saved = await exported(referee, **folder)
    rule = {"id": "attack", "name": "Attack", "roll_high": True, "target": "referee"}
    await referee.ok("define_rule", rule=rule | {"number": "bonus", "default": 0})
    await send(referee, "import_preparation", saved, namesakes="replace")
    (rat,) = [e for e in tomllib.loads(await exported(referee))["prepared"] if e["kind"] == "foe"]
    assert (rat["armour_class"], rat["attack"]) == (12, 1)


async def test_a_files_check_is_hidden_unless_it_says_otherwise(local_game):
    text = HEADING + 'prepared = [{kind = "check", label = "Heave", check = {rule = "door"}}]'
    await send(local_game.referee, "import_preparation", text)
    assert tomllib.loads(await exported(local_game.referee))["prepared"][-1]["secrecy"] == "hidden"


async def test_a_pasted_reaction_table_still_counts_charisma(local_game):
    notes = "## Reaction (2d6)\n2-6 Growls\n7-12 Grins"
    await send(local_game.referee, "import_preparation", notes, folder="1", namesakes="replace")
    prepared = tomllib.loads(await exported(local_game.referee))["prepared"]
    (reaction,) = (each for each in prepared if each["label"] == "Reaction")
    assert (reaction["dice"], reaction["rows"][0][-6:]) == ("2d6+@reaction", "Growls")


@pytest.mark.parametrize(("namesakes", "numbers"), [("replace", (14, 1, 17)), ("keep", (5, 18, 2))])
async def test_a_files_numbers_follow_the_attack_rule_that_is_kept(local_game, namesakes, numbers):
    text = f"""{HEADING}
        rules = [{{id = "attack", name = "Attack", roll_high = true, target = "referee"}}]
        npcs = [{{name = "Guard", armour_class = 17}}]
        prepared = [{{kind = "foe", name = "Orc", armour_class = 14, attack = 1}}]
    """
    await send(local_game.referee, "import_preparation", text, namesakes=namesakes)
    saved = tomllib.loads(await exported(local_game.referee))
    orc, guard = saved["prepared"][-1], saved["npcs"][0]
    assert (orc["armour_class"], orc["attack"], guard["armour_class"]) == numbers
