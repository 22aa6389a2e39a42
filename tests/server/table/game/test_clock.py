"""The turn clock."""


async def test_the_turn_clock(game):
    await game.referee.ok("kindle", source="Torch")
    await game.referee.ok("kindle", source="lantern")
    for turn in range(1, 8):
        await game.referee.ok("advance_turn", rest=turn == 7)
    turns = (await game.ann.events("clock_changed"))[2:]
    assert [each["clock"]["rest_due"] for each in turns] == [False] * 4 + [True, True, False]
    assert [each["lights"] for each in turns] == [[]] * 5 + [["Torch"], []]
    (lantern,) = turns[-1]["clock"]["lights"]
    assert lantern["left"] == 17
    checks = await game.referee.events("dice_rolled")
    assert [each["label"] for each in checks] == ["Wandering monsters"] * 3
    assert not await game.ann.events("dice_rolled")

    await game.referee.ok("douse", light=lantern["id"])
    assert (await game.state(game.ann))["clock"]["lights"] == []


async def clock_of(game):
    return (await game.state(game.ann))["clock"]


async def test_the_last_change_can_be_undone_once(local_game):
    game = local_game
    await game.referee.refused("conflict", "no change", "undo_clock")
    await game.referee.ok("kindle", source="Torch")
    await game.referee.ok("set_timer", name="Bless", turns=1)
    start = await clock_of(game) | {"undoable": None}
    light, timer = start["lights"][0]["id"], start["timers"][0]["id"]
    for command, fields in [
        ("advance_turn", {}),
        ("advance_turn", {"rest": True}),
        ("reset_clock", {}),
        ("kindle", {"source": "Lantern"}),
        ("douse", {"light": light}),
        ("hand_light", {"light": light, "bearer": game.borin}),
        ("set_timer", {"name": "Haste", "turns": 3}),
        ("stop_timer", {"timer": timer}),
    ]:
        await game.referee.ok(command, **fields)
        assert await clock_of(game) | {"undoable": None} != start
        await game.referee.ok("undo_clock")
        assert await clock_of(game) == start
        await game.referee.refused("conflict", "no change", "undo_clock")


async def test_a_late_undo_leaves_a_change_of_another_kind(local_game):
    referee = local_game.referee
    await referee.ok("advance_turn")
    await referee.ok("kindle", source="Torch")
    await referee.refused("conflict", "has changed since", "undo_clock", change="turn")
    await referee.ok("undo_clock", change="kindled")
    assert (await clock_of(local_game))["lights"] == []


async def test_an_undone_turn_is_not_rolled_for_again(local_game):
    async def turns_rolled_after(*commands):
        for command in commands:
            await local_game.referee.ok(command)
        return [each["turn"] for each in await local_game.referee.events("dice_rolled")]

    turn, undo = "advance_turn", "undo_clock"
    assert await turns_rolled_after(turn, turn, undo, turn, undo) == [2]
    assert (await local_game.referee.ok("recap"))["counts"]["turns"] == 1
    assert await turns_rolled_after("reset_clock", undo, turn) == [2]
    assert await turns_rolled_after(turn, turn) == [2, 4]
    assert await turns_rolled_after("reset_clock", turn, turn) == [2, 4, 2]


async def test_what_the_clock_brings_is_kept_for_the_referee(local_game):
    game = local_game
    await game.referee.ok("discard", item="wandering")
    for label, dice, band in [
        ("Sure", "1d1<=1", "Yes"),
        ("Never", "1d1<=0", "No"),
        ("Drip", "1d1", "Plop"),
        ("Calm", "1d1", "Nothing."),
    ]:
        bands = [{"up_to": None, "label": band}]
        table = {"kind": "table", "label": label, "dice": dice, "bands": bands, "every_turns": 1}
        await game.referee.ok("prepare", prepared=table)
    await game.referee.ok("advance_turn")
    assert [each["label"] for each in (await game.state(game.referee))["alerts"]] == [
        "Sure",
        "Drip",
    ]
    for _ in range(7):
        await game.referee.ok("advance_turn")
    alerts = (await game.state(game.referee))["alerts"]
    assert [each["turn"] for each in alerts] == [4, 4, 5, 5, 6, 6, 7, 7, 8, 8]
    assert "alerts" not in await game.state(game.ann)


async def test_bearers_and_timers(local_game):
    game = local_game
    await game.referee.ok("configure", lights=[{"name": "Candle", "turns": 2}])
    await game.referee.ok("kindle", source="Candle", bearer=game.borin)
    light = (await clock_of(game))["lights"][0]["id"]
    await game.referee.ok("hand_light", light=light, bearer=game.sylva)
    await game.referee.ok("set_timer", name="Bless", turns=1)
    await game.referee.ok("advance_turn")
    await game.referee.ok("advance_turn")
    assert [each["words"] for each in await game.ann.events("clock_changed")] == [
        "Borin's Candle is lit.",
        "Sylva now carries the Candle.",
        "Bless lasts for 1 turn.",
        "Turn 1. Bless ran out.",
        "Turn 2. Sylva's Candle burnt out.",
    ]
    spy = await game.referee.ok("add_character", name="Spy", scores={}, npc=True)
    await game.referee.refused(
        "invalid", "not in the party", "kindle", source="Candle", bearer=spy["character"]
    )
