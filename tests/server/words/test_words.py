import re

import pytest

from tableside_protocol import messages as m
from tableside_server.words import describe, percent
from tests.support.campaign import exported


@pytest.mark.parametrize("status", ["on", "off", "dead"])
def test_a_webhook_is_described_by_its_status(status):
    assert "Discord" in describe(m.WebhookChanged(status))


@pytest.mark.parametrize(
    ("odds", "words"),
    [("0", "0%"), ("1/216", "under 1%"), ("20/27", "74%"), ("215/216", "over 99%"), ("1", "100%")],
)
def test_only_a_certainty_is_called_one(odds, words):
    assert percent(odds) == words


def test_half_a_percent_rounds_up_as_it_does_on_the_pages():
    assert [percent(odds) for odds in ("1/8", "5/8", "23/40")] == ["13%", "63%", "58%"]


async def test_each_role_is_told_only_what_it_may_know(game):
    await game.referee.ok("configure", physical_dice=True)
    call = await game.call(label="Force the lid")
    await game.ann.ok("roll", call=call, character=game.borin, faces=[4, 2, 5])
    await game.play("blind", label="Listen", note="ghouls")
    await game.ann.ok("say", text="I hit for [[1d1+2]] damage")
    await game.ann.ok("roll_dice", text="2d1<=12")

    lines = (await exported(game.spectator, "md")).replace("\\", "").splitlines()
    assert [line.split("` ")[1] for line in lines[-6:]] == [
        "Check: Force the lid (d6 pool on Strength), for Borin (challenging, 3d6 within 12: 74%)",
        "Borin, Force the lid (real dice, typed in): 4 + 2 + 5 = 11, within Strength 12: success",
        "Check: Listen (blind), for Borin",
        "Borin, Listen (blind): rolled",
        "Ann: I hit for 3 (1d1+2, rolled 1) damage",
        "Ann: success (2d1<=12, rolled 1, 1)",
    ]
    assert "(challenging, 3d6 within 12: 74%). Note: ghouls" in await exported(game.referee, "md")


@pytest.mark.parametrize("secrecy", ["open", "hidden", "blind"])
async def test_a_contest_names_its_sides_unless_it_is_blind(game, secrecy):
    rollers = [game.borin, game.sylva]
    call = await game.call(secrecy, characters=rollers, verdict="contest", opponents=[game.borin])
    sides = r"for Sylva( \(.*\))? against Borin"

    called = (await exported(game.spectator, "md")).replace("\\", "").splitlines()[-1]
    assert re.search("for Borin and Sylva$" if secrecy == "blind" else sides, called)

    if secrecy != "open":
        await game.referee.ok("cancel", call=call)
        await game.referee.ok("reveal", call=call)
        log = (await exported(game.spectator, "md")).replace("\\", "")
        assert re.search(f"Revealed: .*{sides}", log)


async def test_a_contests_odds_say_whose_they_are(local_game):
    game, even = local_game, {"rule": "d6", "chance": 3}
    rollers = [game.borin, game.sylva]
    await game.call("open", even, characters=rollers, verdict="contest", opponents=[game.sylva])
    words = (await game.spectator.last("called"))["words"]
    assert re.search(r"a contest: \d+% for the first side\), for Borin .* against Sylva", words)


@pytest.mark.parametrize("secrecy", ["open", "blind"])
async def test_undoing_a_void_says_that_an_overrule_stands(local_game, secrecy):
    game = local_game
    about = {"call": await game.play(secrecy), "character": game.borin}
    for _ in range(2):
        await game.referee.ok("void", **about)
        await game.referee.ok("unvoid", **about)
        await game.referee.ok("overrule", **about, success=False)

    undone = "The referee took back the void on Borin's roll for “Lift”"
    in_full = [f"{undone}.", f"{undone}: it stays overruled to failure."]
    for reader, expected in (
        (game.referee, in_full),
        (game.spectator, in_full if secrecy == "open" else [f"{undone}."] * 2),
    ):
        assert [event["words"] for event in await reader.events("unvoided")] == expected


async def test_allowing_real_dice_does_not_read_as_changing_a_roll(game):
    await game.referee.ok("configure", physical_dice=True)
    log = await exported(game.spectator, "md")
    assert "The referee let players roll real dice" in log


async def test_a_co_referee_who_was_only_invited_is_not_said_to_have_come(game):
    await game.referee.ok("add_referee", name="Cora")
    assert "Cora has a seat behind the screen" in await exported(game.spectator, "md")
