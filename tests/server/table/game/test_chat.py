"""Chat, whispers and notes."""

import pytest

from tests.support.wire import BORIN


async def test_chat_with_inline_rolls_whispers_and_notes(game):
    await game.ann.ok("say", text="I hit for [[2d1+1]] <b>x</b>")
    said = await game.spectator.last()
    assert (said["parts"], said["throws"][0]["total"]) == (["I hit for ", " <b>x</b>"], 3)

    await game.ann.ok("say", text='/w "Bob" are you there?')
    await game.ann.ok("say", text="/w sylva meet me")
    await game.referee.ok("add_note", text="a mimic")
    await game.ann.refused("invalid", "not a command", "say", text="/wisper bob meet me")
    await game.ann.refused("not_found", "name", "say", text="/w nobody meet me")
    await game.ann.refused("invalid", "private", "say", text="so [[/br 1d6]]")
    assert (await game.bob.last())["text"] == "meet me"
    assert [each["kind"] for each in (await game.referee.events())[-2:]] == ["said", "noted"]
    assert "meet" not in str(game.referee.raw)
    assert await game.spectator.last() == said


async def test_no_choice_of_name_diverts_a_whisper(game):
    for name in ("gm I", "Ann I"):
        await game.bob.ok("add_character", **BORIN | {"name": name})
    await game.ann.ok("say", text="/w gm I pick a purse")
    assert (await game.referee.last())["text"] == "I pick a purse"
    await game.referee.refused("invalid", "more than one", "say", text="/w Ann I saw a purse")
    await game.referee.ok("say", text='/w "Ann" I saw a purse')
    await game.bob.events()
    assert "purse" not in str(game.bob.raw)


async def test_the_start_of_a_longer_name_does_not_whisper_to_a_shorter_one(local_game):
    game = local_game
    await game.bob.ok("rename", name="Ann Marie Smith")
    for text in ("/w Ann Marie I suspect Ann", "/w ann marie, I suspect Ann"):
        await game.referee.refused("invalid", "more than one", "say", text=text)
    for text in ("/w Ann Marie's purse is gone", '/w "Ann" Marie lies'):
        await game.referee.ok("say", text=text)
    said = [each["text"] for each in await game.ann.events("said")]
    assert said == ["Marie's purse is gone", "Marie lies"]


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("/w brand the door is trapped", "the door is trapped"),
        ("/w Brand I'm here", "I'm here"),
        ("/w Brand, Aldric lies", "Aldric lies"),
    ],
)
async def test_a_first_word_that_is_one_persons_is_enough(local_game, text, heard):
    await local_game.bob.ok("rename", name="Brand Ironfist")
    await local_game.ann.ok("say", text=text)
    assert (await local_game.bob.last("said"))["text"] == heard


async def test_a_short_name_that_may_be_anothers_is_refused_with_the_candidates(local_game):
    game = local_game

    async def refused(text, code, words):
        await game.referee.refused(code, words, "say", text=f"/w {text}")

    await game.bob.ok("rename", name="Sir Brand")
    await refused("Sir Aldric run", "not_found", "such as Sir Brand")
    await refused("sir aldric run", "not_found", "such as Sir Brand")
    await game.ann.ok("add_character", **BORIN | {"name": "Mira Quickfoot"})
    await refused("Mira You hear it", "not_found", "such as Mira Quickfoot, or a comma after")
    await game.referee.ok("say", text="/w Mira, You hear it")
    await refused("Syl run", "not_found", "such as Sylva")
    await refused("Quickfoot run", "not_found", "such as Mira Quickfoot")
    await game.ann.ok("add_character", **BORIN | {"name": "Éowyn"})
    await refused("eowyn run", "not_found", "such as Éowyn")
    await game.ann.ok("add_character", **BORIN | {"name": "Sir Kay"})
    await refused("Sir, run", "invalid", "Sir Brand and Sir Kay")

    await game.referee.ok("add_character", **BORIN | {"name": "Ann Marie"})
    await refused("Ann Marie run", "invalid", "Ann and Ann Marie")
    await game.referee.ok("add_character", **BORIN | {"name": "Sylvester"}, npc=True)
    assert "Sylvester" not in (await game.ann.ask("say", text="/w Syl run"))["message"]


async def test_inline_rolls_share_the_limit_on_dice(local_game):
    await local_game.ann.ok("say", text="[[900d6]] [[100d6]]")
    await local_game.ann.refused("invalid", "1,000", "say", text="[[900d6]] [[101d6]]")


async def test_the_picked_audience_holds_for_words_and_rolls(local_game):
    game = local_game
    public = await game.bob.events()
    await game.ann.ok("say", text="I listen\n/r 1d1", visibility="blind")
    whisper, roll = (await game.ann.events())[-2:]
    assert (whisper["to"]["id"], roll["words"]) == ("referee", "Ann (blind): rolled 1d1")
    await game.ann.refused("invalid", "blind", "say", text="so [[1d6]]", visibility="blind")

    await game.referee.ok("say", text="a mimic\n/r 1d1", visibility="referee")
    await game.ann.ok("say", text="trust no one", visibility="self")
    assert [each["words"] for each in (await game.referee.events())[-2:]] == [
        "Note by Referee: a mimic",
        "Referee (secret): 1 (1d1)",
    ]
    assert (await game.ann.last())["words"] == "Ann (private): trust no one"
    assert await game.bob.events() == public


async def test_the_hint_offers_only_commands_that_work(local_game):
    hint = (await local_game.ann.ask("say", text="/dance"))["message"].partition("try ")[2]
    for command in hint.replace(" or ", ", ").replace("NAME", "Bob").split(", "):
        await local_game.ann.ok("say", text=f"{command} 1d6")


async def test_a_typed_roll_goes_to_the_picked_player_unless_it_names_an_audience(local_game):
    game = local_game
    await game.ann.ok("say", text="/w Bob hello")
    bob = (await game.bob.last("said"))["to"]["id"]
    for text, words in [
        ("/r 2d1", "2"),
        ("/r 2d1+1 shove", "shove 3"),
        ("/r 2d1 # bribe ]] of [[1d20]]", "bribe ]] of [[1d20]] 2"),
    ]:
        await game.ann.ok("say", text=text, to=bob)
        said = await game.bob.last("said")
        (roll,) = said["throws"]
        assert str(roll["total"]).join(said["parts"]) == words
    await game.ann.ok("say", text="/gmr 1d6 # purse", to=bob)
    await game.ann.ok("say", text="/selfroll 1d6 # doubt", to=bob)
    await game.ann.refused("invalid", "another message", "say", text="/r 1d6 # /w gm x", to=bob)
    await game.ann.refused("invalid", "[[1d6]]", "say", text="/w Bob /gmr 1d6", to=bob)
    assert [each["label"] for each in await game.referee.events("dice_rolled")] == ["purse"]
    assert await game.bob.last() == said
    assert "shove" not in str(game.referee.raw)


async def test_a_private_command_with_a_backslash_is_not_said_aloud(local_game):
    for text in ("\\w Bob the ring", "Hello\n\\GMR 1d6"):
        await local_game.ann.refused("invalid", "starts with /", "say", text=text)
    await local_game.ann.ok("say", text="\\o/ we won")
    assert [each["text"] for each in await local_game.bob.events("said")] == ["\\o/ we won"]
