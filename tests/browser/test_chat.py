"""The chat line, the tray, and the log as it is read."""

import re
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from tests.browser.moves import button, dialog, fill, finish, pick, say, tab, tap
from tests.browser.visitors import PHONE, axe_findings, sideways_scrollers
from tests.support.wire import SYLVA


async def test_one_audience_goes_with_every_action_and_lasts(visit, game):
    retainer = (await game.ann.ok("add_character", **SYLVA | {"name": "Odo"}))["character"]
    ann = await visit(game.server.link(game.ann.key), PHONE)
    chat, send_to = ann.get_by_role("textbox", name="Chat"), ann.get_by_label("Send to")

    await chat.focus()
    await ann.keyboard.insert_text("/r 1d20 # open\n/w gm I palm the key")
    await expect(ann.locator(".routes .tag")).to_have_text(["Everyone", "To referee"])
    await chat.press("Enter")
    await expect(ann.locator(".whisper")).to_contain_text("I palm the key")
    await chat.press("ArrowUp")
    await expect(chat).to_have_value("/r 1d20 # open\n/w gm I palm the key")
    await chat.press("ArrowDown")
    await expect(chat).to_have_value("")

    await send_to.select_option(label="To Bob")
    await say(ann, "Watch my back")
    await expect(chat).to_have_value("")
    await send_to.select_option(label="To referee")
    for key, shown in [
        ("ArrowUp", "To Bob"),
        ("ArrowUp", "To referee"),
        ("ArrowDown", "To Bob"),
        ("ArrowDown", "To referee"),
    ]:
        await chat.press(key)
        await expect(send_to.locator("option:checked")).to_have_text(shown)

    await ann.get_by_label("Act as").select_option(label="As Odo")
    await ann.reload()
    await expect(ann.get_by_label("Act as")).to_have_value(retainer)
    for each in (send_to, ann.get_by_label("Act as")):
        assert (await each.bounding_box())["width"] > 90, "too narrow to read on a phone"
    await tap(ann, "Dice")
    tray = dialog(ann)
    await expect(tray.get_by_role("radio", name="To referee")).to_be_checked()
    await fill(tray, {"Dice": "/selfroll 1d20+5 palm", "Label": "Palm it"})
    await expect(tray.get_by_text("Only you see the roll.")).to_be_visible()
    await pick(tray, "Blind")
    await tap(tray, "+1", "Save this roll")
    await expect(tray.get_by_label("Dice", exact=True)).to_have_value("1d20 + 6 palm")
    await expect(button(tray, "Palm it Blind")).to_be_visible()
    await tap(tray, "+1")
    await expect(button(tray, "Replace this roll")).to_be_visible()
    await finish(ann, "Close")
    await expect(send_to).to_have_value("blind")

    await send_to.select_option(label="To all")
    await tap(ann, "Palm it Blind")
    await expect(ann.locator(".free-roll").last).to_contain_text("Only the referee sees")
    assert (await game.referee.last("dice_rolled"))["character"] == retainer
    assert "palm" not in str(await game.bob.events()).lower()
    assert await sideways_scrollers(ann) == []

    for name in ("all", "Everyone", "referee"):
        await game.bob.ok("rename", name=name)
        await expect(send_to.locator("option").last).to_have_text(f"To player “{name}”")


async def test_a_whisper_waits_and_the_lines_being_read_stay_put(visit, game):
    for number in range(40):
        await (game.referee, game.bob)[number % 2].ok("say", text=f"Line {number}.")
    ann = await visit(game.server.link(game.ann.key), PHONE)
    line, bar = ann.get_by_text("Line 2.", exact=True), ann.get_by_label("Unread whispers")
    await line.evaluate("line => line.scrollIntoView({ block: 'center' })")
    await expect(button(ann, "To the latest")).to_be_visible()
    before = await line.bounding_box()
    await game.bob.ok("say", text="\n".join(f"/r 1d6 # more {n}" for n in range(20)))
    await game.bob.ok("say", text="/w Ann psst")
    await expect(bar).to_contain_text("Bob whispers to Ann: psst")
    assert abs((await line.bounding_box())["y"] - before["y"]) <= 1

    await tap(ann, "To the latest")
    await expect(bar).to_have_count(0)
    await tab(ann, "Party")
    await game.referee.ok("say", text="/w Ann behind you")
    await bar.get_by_role("button", name="behind you").click()
    await expect(ann.locator(".whisper").last).to_be_in_viewport()

    referee = await visit(game.server.link(game.referee.key), PHONE)
    await expect(referee.get_by_role("tab", name="Check")).to_be_visible()
    await game.bob.ok("say", text="/gmr 1d1 # pick a pocket")
    await expect(referee.get_by_label("Unread whispers")).to_contain_text("pick a pocket")
    await referee.reload()
    await expect(referee.get_by_label("Unread whispers")).to_contain_text("pick a pocket")
    await referee.keyboard.press("/")
    await expect(referee.get_by_role("textbox", name="Chat")).to_be_focused()
    await expect(referee.get_by_label("Unread whispers")).to_have_count(0)


async def test_inline_rolls_cards_and_folds(visit, game):
    ann = await visit(game.server.link(game.ann.key), PHONE)
    overlay = await visit(game.server.link(game.spectator.key).replace("#", "overlay#"))
    await expect(overlay.locator(".overlay")).to_have_attribute("data-status", "online")
    for score in (9, 10):
        await game.bob.ok("edit_character", character=game.sylva, scores={"str": score})
    await game.bob.ok("edit_character", character=game.sylva, name="Silvia")
    for _ in range(3):
        await game.referee.ok("advance_turn")
    await say(ann, "&{template:default} {{name=Axe}} {{hit=[[1d20]]}} {{damage=[[2d6 e]]}}")
    await say(ann, "/me hits if [[1d1+2>=12]] for [[3d1]]")
    await say(ann, "/r 20 # 1d20 attack")

    await expect(ann.locator(".chat-card .card-name")).to_have_text(["hit", "damage"])
    await expect(ann.locator(".chat-card .warning")).to_contain_text("write 2d6xo")
    await expect(ann.locator(".emote")).to_have_text("Borin hits if failure for 3")
    await expect(ann.locator(".free-roll").last).to_contain_text("No dice were rolled")
    shown = overlay.locator(".result").last
    await expect(shown.locator(".result-outcome")).to_have_text("Failure3")
    await expect(shown.locator(".die")).to_have_count(4)

    await expect(ann.locator(".folded > summary")).to_have_text(
        ["3 changes to Silvia", "Turn 3. After 2 quiet turns"]
    )
    for closed, summary in (("Strength from 9 to 10", "3 changes"), ("3 dice of 1 side", "3d1")):
        await expect(ann.locator(".log").get_by_text(closed)).to_be_hidden()
        await ann.locator("summary", has_text=summary).click()
        await expect(ann.locator(".log").get_by_text(closed)).to_be_visible()
    assert await axe_findings(ann) == []

    await ann.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=2))
    await tap(ann, "Search the log")
    await fill(dialog(ann), {"Words to find": "bob sat down"})
    await expect(dialog(ann).locator(".entry")).to_have_text([re.compile(r"\d{4}, .*Bob sat down")])


async def test_a_draft_stays_with_its_tab_and_audience_until_sent_or_forgotten(visit, game):
    link = game.server.link(game.ann.key)
    ann = await visit(link, PHONE)
    chat = ann.get_by_role("textbox", name="Chat")
    await ann.get_by_label("Send to").select_option(label="To Bob")
    await chat.fill("I have the key")
    other = await ann.context.new_page()
    await other.goto(link)
    await other.get_by_label("Send to").select_option(label="To all")
    await expect(other.get_by_role("textbox", name="Chat")).to_have_value("")
    await other.close()

    await ann.reload()
    await expect(chat).to_have_value("I have the key")
    await chat.press("Enter")
    await expect(ann.locator(".whisper")).to_contain_text("whispers to Bob: I have the key")
    for dice, label, words in [("2d1 bribe", "Bet", "bribe 2"), ("3d1", "/me bet", "/me bet 3")]:
        await tap(ann, "Dice")
        await dialog(ann).get_by_role("textbox", name="Dice").fill(dice)
        await dialog(ann).get_by_role("textbox", name="Label").fill(label)
        await finish(ann, "Roll")
        await expect(ann.locator(".whisper").last).to_contain_text(f"whispers to Bob: {words}")
    await ann.reload()
    await expect(chat).to_have_value("")

    await chat.fill("and the map")
    await tap(ann, "Menu", "Go to the start page")
    await ann.get_by_role("button", name="Forget").click()
    await finish(ann, "Forget")
    assert "the map" not in await ann.evaluate("JSON.stringify([sessionStorage, localStorage])")


async def test_open_dialogs_follow_the_sheet_and_the_dialect(visit, game):
    odo = (await game.ann.ok("add_character", **SYLVA | {"name": "Odo"}))["character"]
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await tap(ann, "Propose")
    await dialog(ann).get_by_label("Act as").select_option(label="As Odo")
    await game.referee.ok("edit_character", character=odo, retired=True)
    await expect(dialog(ann).get_by_label("Act as")).to_be_hidden()
    await finish(ann, "Close")

    await tap(ann, "Dice")
    meaning = dialog(ann).locator(".meaning")
    await fill(dialog(ann), {"Dice": "1d20<=@str"})
    await expect(meaning).to_contain_text("(str)")
    await game.referee.ok("edit_character", character=game.borin, scores={"str": 3})
    await expect(meaning).to_contain_text("of 3 (str)")
    await game.referee.ok("configure", dialect="roll20")
    await fill(dialog(ann), {"Dice": "1d10x10"})
    await expect(meaning).to_contain_text("times 10")
    await game.referee.ok("configure", dialect="foundry")
    await expect(meaning).not_to_contain_text("times 10")


async def test_a_draft_says_when_its_speaker_is_gone(visit, game):
    page = await visit(game.server.link(game.ann.key), PHONE)
    await page.get_by_role("textbox", name="Chat").fill("I take the ring")
    await tap(page, "Propose")
    await game.referee.ok("edit_character", character=game.borin, retired=True)
    await expect(dialog(page)).to_contain_text(
        "You no longer play Borin. What you have typed will go as Ann."
    )
    await expect(page.locator(".notice")).to_contain_text(
        "Borin. What you have typed will go as Ann"
    )


async def test_a_character_who_is_handed_back_does_not_take_a_draft(visit, game):
    await game.ann.ok("add_character", name="Pip", scores={"str": 3})
    page = await visit(game.server.link(game.ann.key), PHONE)
    await game.referee.ok("edit_character", character=game.borin, seat=game.bob.seat)
    await expect(page.get_by_label("Act as")).to_be_hidden()
    await page.get_by_role("textbox", name="Chat").fill("I take the ring")
    await game.referee.ok("edit_character", character=game.borin, seat=game.ann.seat)
    await expect(page.get_by_label("Act as").locator("option:checked")).to_have_text("As Pip")


async def test_a_new_name_that_another_has_is_pointed_out(visit, game):
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await tap(ann, "Menu", "Change your name")
    await expect(dialog(ann)).not_to_contain_text("has that name")
    await dialog(ann).get_by_role("textbox").fill("bob ")
    await expect(dialog(ann)).to_contain_text("Someone here has that name")
