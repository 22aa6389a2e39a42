"""Evenings, their recaps and their statistics."""

import pytest

from tests.support.wire import whole_log


async def test_evenings_group_the_log_and_recap_its_secrets(game):
    await game.call("secret", label="Before")
    await game.referee.ok("start_evening", name="First")
    hidden, revealed = await game.play("hidden"), await game.play("blind")
    (free,) = (await game.referee.ok("roll_dice", text="/gmr 1d6"))["rolls"]
    await game.ann.ok("roll_dice", text="/gmr 1d6")
    await game.referee.ok("start_evening", name="Second")
    await game.referee.ok("reveal", call=revealed)

    first, second = (await game.ann.ok("evenings"))["evenings"]
    assert (first["name"], bool(first["ended"]), second["ended"]) == ("First", True, None)
    kinds = [event["kind"] for event in await whole_log(game.bob, evening=second["id"])]
    assert kinds == ["evening_started"]

    recap = await game.referee.ok("recap", evening=first["id"])
    assert recap["counts"] == {"checks": 2, "free_rolls": 2, "turns": 0, "revealed": 1}
    assert [each.get("call") or each["roll"] for each in recap["secrets"]] == [hidden, hidden, free]
    await game.referee.refused("conflict", "already", "reveal_many", ids=[hidden, revealed])
    await game.referee.ok("reveal_many", ids=[hidden, free])
    assert (await game.referee.ok("recap", evening=first["id"]))["secrets"] == []


async def test_a_start_can_leave_a_running_evening_alone(local_game):
    referee, start = local_game.referee, {"unless_running": True, "cancel_calls": True}
    await referee.ok("start_evening", name="First", **start)
    await referee.refused("conflict", "“First” has already", "start_evening", name="B", **start)
    await referee.ok("end_evening")
    await referee.ok("start_evening", name="B", **start)


async def test_statistics_count_a_secret_only_once_it_is_revealed(game):
    await game.spectator.ok("stats", follow=True)
    await game.play("open")
    secrets = [await game.play(secrecy) for secrecy in ("hidden", "blind", "secret")]
    await game.ann.ok("roll_dice", text="/gmr 5d8")
    public, full = [(await w.ok("stats"))["stats"] for w in (game.bob, game.referee)]
    assert (public["characters"][game.borin]["rolls"], list(public["faces"])) == (1, ["6"])
    assert (full["characters"][game.borin]["rolls"], sum(full["faces"]["8"])) == (4, 5)
    assert full["characters"][game.borin]["expected"] == pytest.approx(4 * 20 / 27)

    await game.referee.ok("reveal_many", ids=secrets)
    late = (await (await game.join(game.spectator.key)).ok("stats"))["stats"]
    assert (await game.referee.ok("stats"))["stats"] == full
    assert late["characters"] == full["characters"]
    await game.spectator.until(type="stats", stats=late)


async def test_the_most_unlikely_rolls_come_first(game):
    await game.referee.ok("configure", physical_dice=True)
    for chance, face in ((2, 1), (5, 6), (5, 1)):
        call = await game.call(check={"rule": "d6", "chance": chance})
        await game.ann.ok("roll", call=call, character=game.borin, faces=[face])
    unlikely = (await game.bob.ok("stats"))["stats"]["unlikely"]
    assert [(each["chance"], each["success"]) for each in unlikely] == [
        ("1/6", False),
        ("1/3", True),
    ]


async def test_a_void_takes_the_roll_out_of_every_chart_until_it_is_undone(local_game):
    game = local_game
    await game.referee.ok("configure", physical_dice=True)
    about = {"call": await game.call(check={"rule": "d6"}), "character": game.borin}
    await game.ann.ok("roll", **about, faces=[1])
    counted = (await game.bob.ok("stats"))["stats"]
    assert all(counted.values())
    await game.referee.ok("void", **about)
    assert not any((await game.bob.ok("stats"))["stats"].values())
    await game.referee.ok("unvoid", **about)
    assert (await game.bob.ok("stats"))["stats"] == counted


@pytest.mark.parametrize("edge", [{"type": "end_evening"}, {"type": "start_evening", "name": "2"}])
async def test_open_calls_can_be_cancelled_with_their_evening(local_game, edge):
    game, fields = local_game, dict(edge)
    await game.referee.ok("start_evening", name="1")
    await game.play("blind", characters=[game.borin, game.sylva])
    await game.referee.ok(fields.pop("type"), **fields, cancel_calls=True)
    assert (await game.state(game.bob))["calls"] == []
    first = (await game.bob.ok("evenings"))["evenings"][0]["id"]
    recap = await game.referee.ok("recap", evening=first)
    assert [each["kind"] for each in recap["secrets"]] == ["called", "rolled", "cancelled"]


@pytest.mark.parametrize(("command", "known"), [("/selfroll", 0), ("/gmr", 1)])
async def test_a_recap_counts_a_roll_that_its_player_reveals(game, command, known):
    async def counted():
        counts = (await game.referee.ok("recap"))["counts"]
        return counts["free_rolls"], counts["revealed"]

    await game.referee.ok("start_evening", name="First")
    rolls = (await game.ann.ok("roll_dice", text=f"{command} 1d6"))["rolls"]
    assert await counted() == (known, 0)
    await game.ann.ok("reveal_many", ids=rolls)
    assert await counted() == (1, 1)


async def test_a_recap_counts_the_dice_in_a_chat_line(game):
    await game.referee.ok("start_evening", name="First")
    await game.ann.ok("say", text="[[1d20]] to hit, [[1d8]] damage, [[2+2]] arrows left")
    assert (await game.referee.ok("recap"))["counts"]["free_rolls"] == 2
