"""Free dice."""

import pytest


async def who_sees_the_dice(game):
    wires = {"referee": game.referee, "ann": game.ann, "bob": game.bob, "spectator": game.spectator}
    rolls = {name: await wire.events("dice_rolled") for name, wire in wires.items()}
    return {name: "throw" in events[-1] for name, events in rolls.items() if events}


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("/r 1d6", {"referee": True, "ann": True, "bob": True, "spectator": True}),
        ("/gmr 1d6", {"referee": True, "ann": True}),
        ("/w gm [[1d6]]", {"referee": True, "ann": True}),
        ("/br 1d6", {"referee": True, "ann": False}),
        ("/sr 1d6", {"ann": True}),
    ],
)
async def test_who_sees_a_free_roll(game, line, seen):
    await game.referee.ok("configure", dialect="foundry")
    await game.ann.ok("say", text=line)
    assert await who_sees_the_dice(game) == seen


async def test_who_may_reveal_a_free_roll(game):
    async def roll(visibility):
        return (await game.ann.ok("roll_dice", text="/r 1d20", visibility=visibility))["rolls"]

    own, blind = await roll("self"), await roll("blind")
    for wire in (game.referee, game.bob):
        await wire.refused("not_found", "roll", "reveal_many", ids=own)
    await game.ann.refused("forbidden", "blind", "reveal_many", ids=blind)
    await game.ann.refused("forbidden", "referee", "reveal_many", ids=[await game.call("hidden")])
    await game.ann.ok("reveal_many", ids=own)
    await game.referee.ok("reveal_many", ids=blind)
    await game.referee.refused("conflict", "already", "reveal_many", ids=own)
    assert [each["roll"] for each in await game.bob.events("dice_revealed")] == own + blind
    for wire in (game.referee, game.bob):
        assert sum((await wire.ok("stats"))["stats"]["faces"]["20"]) == 2


async def test_dice_use_the_sheet_and_the_dialect_and_refuse_by_cause(game):
    await game.ann.ok("roll_dice", text="4d1kh3 + @con_mod # axe", character=game.borin)
    rolled = await game.bob.last()
    assert (rolled["name"], rolled["label"], rolled["throw"]["total"]) == ("Borin", "axe", 5)
    assert sum("dropped" in die["marks"] for die in rolled["throw"]["terms"][0]["dice"]) == 1
    await game.bob.refused("forbidden", "not your", "roll_dice", text="@str", character=game.borin)
    await game.ann.refused("invalid", "Foundry", "say", text="/r 7d10cs>6")
    await game.ann.refused("invalid", "dice", "roll_dice", text="9999999d6")
    await game.referee.ok("configure", dialect="foundry")
    await game.ann.ok("say", text="/r 7d10cs>=6")
    throw = (await game.bob.last())["throw"]
    assert throw["total"] == sum(die["face"] >= 6 for die in throw["terms"][0]["dice"])


@pytest.mark.parametrize("text", ["100d6", "1000d6"])
async def test_no_bar_is_rounded_to_a_certainty(game, text):
    first, *others = (await game.ann.ok("dice_odds", text=text))["bars"]
    assert first["at_least"] == 1
    assert all(0 < bar["at_least"] < 1 for bar in others)
    assert all(0 < bar["chance"] < 1 for bar in (first, *others))


async def test_a_roll_with_no_lowest_total_may_fall_below_its_first_bar(game):
    bars = (await game.ann.ok("dice_odds", text="10-1d6!"))["bars"]
    assert bars[0]["at_least"] < 1
    assert (bars[-1]["low"], bars[-1]["at_least"]) == (9, 1 / 6)


async def test_odds_of_dice_and_of_the_ladder(game):
    odds = await game.ann.ok("dice_odds", text="3d6")
    assert (odds["min"], odds["max"], odds["mean"], odds["bars"][0]["exact"]) == (
        3,
        18,
        "21/2",
        "1/216",
    )
    assert (await game.ann.ok("dice_odds", text="1d6!"))["max"] is None
    vast = await game.ann.ok("dice_odds", text="100d100")
    assert sum(bar["chance"] for bar in vast["bars"]) == pytest.approx(1)
    await game.ann.refused("invalid", "", "dice_odds", text="500d1000kh250")
    await game.ann.ok("roll_dice", text="500d1000kh250")

    table = await game.spectator.ok("odds_table")
    twelve, rung = table["scores"].index(12), table["rungs"][2]
    assert [row[twelve] for row in (rung["plain"], rung["exploding"], table["d20"])] == [
        "20/27",
        "125/216",
        "3/5",
    ]
