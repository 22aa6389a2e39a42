"""A saved roll keeps its audience, and a private one's name is as private as its dice."""

import pytest

from tests.support.wire import BORIN


async def sheet_rolls(game):
    state = await game.state(game.spectator)
    return next(each for each in state["characters"] if each["id"] == game.borin)["rolls"]


@pytest.mark.parametrize(
    ("fields", "visibility"),
    [
        ({"text": "1d6", "visibility": "blind"}, "blind"),
        ({"text": "/r 1d6", "visibility": "self"}, "self"),
        ({"text": "/gmr 1d6"}, "referee"),
    ],
)
async def test_a_private_roll_stays_with_its_seat(local_game, fields, visibility):
    game = local_game
    await game.ann.ok("save_roll", name="Steal", character=game.borin, **fields)
    assert (await game.state(game.ann))["seat_rolls"] == [
        {"character": game.borin, "name": "Steal", "text": fields["text"], "visibility": visibility}
    ]
    for wire in (game.bob, game.referee, game.spectator):
        assert "Steal" not in str([await wire.events(), await game.state(wire)])


async def test_a_name_has_one_roll_whatever_its_audience(local_game):
    game, axe = local_game, {"name": "Axe", "character": local_game.borin}
    await game.ann.ok("save_roll", name="Bow", text="1d6", character=game.borin)
    await game.ann.ok("save_roll", text="1d8", **axe)
    await game.ann.ok("save_roll", text="1d10", visibility="blind", **axe)
    assert await sheet_rolls(game) == [{"name": "Bow", "text": "1d6"}]

    await game.ann.ok("save_roll", text="1d12", **axe)
    assert (await sheet_rolls(game))[1:] == [{"name": "Axe", "text": "1d12"}]
    assert (await game.state(game.ann))["seat_rolls"] == []
    await game.ann.ok("forget_roll", **axe)
    await game.ann.refused("not_found", "Axe", "forget_roll", **axe)
    await game.bob.refused("forbidden", "not your", "save_roll", text="1d4", **axe)


async def test_dice_are_checked_on_saving(local_game):
    game = local_game
    await game.ann.refused("invalid", "banana", "save_roll", name="Axe", text="banana")
    two = {"name": "Axe", "text": "1d6 # axe\n1d8", "character": game.borin}
    assert (await game.ann.refused("invalid", "one line", "save_roll", **two))["field"] == "text"


async def test_rolls_for_a_character_that_was_handed_on_give_up_their_room(local_game):
    game, secret = local_game, {"text": "1d6", "visibility": "self"}
    for number in range(100):
        await game.ann.ok("save_roll", name=f"Roll {number}", character=game.borin, **secret)
    await game.ann.refused("limit", "100", "save_roll", name="More", **secret)
    await game.referee.ok("edit_character", character=game.borin, seat=game.bob.seat)
    await game.ann.ok("save_roll", name="More", **secret)
    assert [each["name"] for each in (await game.state(game.ann))["seat_rolls"]] == ["More"]


@pytest.mark.parametrize(
    ("text", "visibility"),
    [("/br 1d6", "blind"), ("/gmr 1d6+@ac", "referee"), ("/w gm [[1d6]]", "referee")],
)
async def test_a_private_roll_from_the_sheets_editor_stays_with_its_seat(
    local_game, text, visibility
):
    game, steal = local_game, {"name": "Steal", "text": text}
    axe = {"name": "Axe", "text": "1d8"}
    await game.ann.ok(
        "edit_character", character=game.borin, armour_class=4, save_rolls=[steal, axe]
    )
    assert await sheet_rolls(game) == [axe]
    kept = steal | {"character": game.borin, "visibility": visibility}
    assert (await game.state(game.ann))["seat_rolls"] == [kept]

    latest = await game.bob.last()
    await game.ann.ok("edit_character", character=game.borin, save_rolls=[steal])
    assert await game.bob.last() == latest
    for wire in (game.bob, game.referee, game.spectator):
        assert "Steal" not in str([await wire.events(), await game.state(wire)])

    await game.ann.ok("edit_character", character=game.borin, save_rolls=[axe | {"text": text}])
    assert await sheet_rolls(game) == []


async def test_a_private_roll_in_a_whole_list_or_an_import_stays_with_its_seat(local_game):
    game, axe = local_game, {"name": "Axe", "text": "1d8"}
    rolls = [{"name": "Steal", "text": "/gmr 1d6"}, axe]
    await game.ann.ok("edit_character", character=game.borin, rolls=rolls)
    await game.referee.ok("add_characters", characters=[BORIN | {"name": "Odo", "rolls": rolls}])
    assert await sheet_rolls(game) == [axe]
    for wire in (game.ann, game.referee):
        assert [each["name"] for each in (await game.state(wire))["seat_rolls"]] == ["Steal"]
    assert "Steal" not in str([await game.bob.events(), await game.state(game.bob)])
