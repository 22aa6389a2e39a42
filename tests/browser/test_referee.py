"""The call form, rulings, and what a referee prepares."""

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, call, card, dialog, fill, finish, pick, roll, say, tab, tap
from tests.browser.visitors import PHONE


@pytest.fixture
async def referee(visit, game):
    return await visit(game.server.link(game.referee.key))


def odds(page):
    return page.locator(".chances small")


async def test_a_check_takes_three_taps_and_shows_exact_odds(referee, game):
    await tap(referee, "Borin alone, Strength 12")
    await pick(referee, "Challenging")
    await expect(odds(referee)).to_have_text(["20/27"])
    await referee.get_by_role("button", name="Call hidden for Borin").dblclick(delay=60)
    await expect(card(referee, "Strength check")).to_be_visible()
    await tap(referee, "Next turn")
    await game.referee.until(kind="clock_changed")
    (called,) = await game.referee.events("called")
    assert (called["characters"], called["secrecy"]) == ([game.borin], "hidden")

    await referee.get_by_label("Each six adds a die").check()
    await tap(referee, "A rung easier for Sylva", "Modifiers for Sylva")
    await fill(dialog(referee), {"Reason": "a crowbar", "Value": 3})
    await finish(referee, "Apply")
    await expect(odds(referee)).to_have_text(["125/216", "25/36"])
    await call(referee, "Heave")
    rollers = (await game.referee.last("called"))["rollers"]
    assert [roller["odds"] for roller in rollers] == ["125/216", "25/36"]

    # The dwarf fighter studies the metal of a sword.
    await pick(referee, "d6")
    await tap(referee, "INT", "metalwork", "weapons")
    await expect(odds(referee)).to_have_text(["5/6", "1/2"])
    await tap(referee, "Class helps Borin", "INT")
    await expect(odds(referee)).to_have_text(["1/2", "1/3"])
    await pick(referee, "6")
    await expect(odds(referee)).to_have_text(["cannot fail"] * 2)

    await pick(referee, "Secret")
    await referee.reload()
    await expect(referee.locator(".call-button")).to_contain_text("Roll in secret")


async def test_a_reply_outlasts_a_co_referees_answer(referee, game):
    await game.ann.ok("propose", text="I fly", character=game.borin)
    await fill(referee.locator(".proposal"), {"Reply": "No wings."})
    proposal = (await game.ann.last("proposed"))["proposal"]["id"]
    await game.referee.ok("answer", proposal=proposal, granted=False)
    await referee.reload()
    await tap(referee.locator(".proposal"), "Whisper")
    await expect(referee.locator(".proposal")).to_have_count(0)
    assert (await game.ann.last("said"))["text"] == "No wings."
    assert not await game.bob.events("said")


async def test_proposals_rulings_and_real_dice(visit, referee, game):
    await game.referee.ok("configure", physical_dice=True)
    ann = await visit(game.server.link(game.ann.key), PHONE)
    for wish in ("I fly", "I lever the lid"):
        await tap(ann, "Propose")
        await fill(ann, {"What do you try": wish})
        await finish(ann, "Ask the referee")
    first = referee.locator(".proposal", has_text="I fly")
    await fill(first, {"Reply": "No wings."})
    await tap(first, "Decline")
    await expect(ann.locator(".log")).to_contain_text("“I fly”: No wings.")
    await pick(referee, "Open")
    await tap(referee, "Call now: STR, Normal, Open")
    await expect(referee.locator(".proposal")).to_have_count(0)

    await game.ann.ok("edit_character", character=game.borin, scores={"str": 3})
    await expect(ann.locator(".log")).to_contain_text("Strength from 12 to 3.")
    await tap(ann, "Real dice for Borin")
    await fill(ann, {"The faces of 2d6": "4 7"})
    await tap(ann, "Enter the roll")
    await expect(dialog(ann).get_by_role("alert")).to_contain_text("7")
    await fill(ann, {"The faces of 2d6": "4 5"})
    await finish(ann, "Enter the roll")
    await expect(ann.locator(".arithmetic")).to_contain_text(
        "4 + 5 = 9, within Strength 12: success"
    )

    await tap(referee, "Rule on Borin", "Overrule: failure")
    await expect(ann.locator(".verdict .outcome")).to_have_text("Failure")
    await tap(referee, "Rule on Borin", "Void the roll")
    await ann.reload()
    await expect(card(ann, "I lever the lid").locator(".outcome")).to_have_text("Void")
    await tap(referee, "Rule on Borin", "Let them try again")
    await expect(ann.locator(".dock")).to_contain_text("attempt 2")
    await roll(ann, "Borin")

    await call(referee, "Hold the door", "Hidden")
    await expect(button(ann, "Roll for Borin")).to_be_visible()
    await expect(button(ann, "Real dice for Borin")).to_be_hidden()
    await tap(referee, "Roll for Sylva", "Cancel Hold the door")
    await expect(button(ann, "Roll for Borin")).to_be_hidden()
    await expect(card(ann, "Hold the door")).to_contain_text("Need not roll")

    # A hidden call keeps its dice when its rule is changed or renamed.
    rule = {"id": "track", "name": "Track", "sides": 8, "default": 2}
    await game.referee.ok("define_rule", rule=rule)
    check = {"rule": "defined", "id": "track"}
    await game.referee.ok(
        "call", label="Spoor", characters=[game.borin], secrecy="hidden", check=check
    )
    for change in ({"sides": 12}, {"name": "Woodlore", "hidden_shows": "outcome"}):
        await game.referee.ok("define_rule", rule=rule | change)
        await ann.reload()
        await expect(card(ann, "Spoor")).to_be_visible()
        await tap(ann, "Real dice for Borin")
        await expect(dialog(ann)).to_contain_text("The faces of 1d8")
    await fill(ann, {"The faces of 1d8": "2"})
    await finish(ann, "Enter the roll")
    await expect(card(ann, "Spoor").locator(".outcome")).to_have_text("Success")


async def test_one_save_keeps_the_rules_and_the_time_settings(referee, game):
    await tap(referee, "Settings")
    form = dialog(referee)
    await fill(form, {"The table's name": "The Crypt"})
    await form.get_by_label("Pools explode").check()
    await form.get_by_label("Players may roll real dice").check()
    await form.get_by_label("The one-die rule").select_option("target5")
    await form.get_by_label("Dice notation").select_option("foundry")
    await tab(form, "Time")
    await tap(form, "Remove light 2", "Add a light")
    await fill(form, {"Minutes in a turn": 15, "Rest one turn": 2})
    await fill(form, {"Name of light 2": "Candle", "Turns of light 2": 3})
    await tap(form, "Save")
    expected = {
        "name": "The Crypt",
        "explode": True,
        "physical_dice": True,
        "d6_rule": "target5",
        "dialect": "foundry",
        "turn_minutes": 15,
        "rest_every": 2,
        "lights": [{"name": "Torch", "turns": 6}, {"name": "Candle", "turns": 3}],
    }
    saved = await game.ann.until(kind="settings_changed")
    assert {name: saved["settings"][name] for name in saved["changed"]} == expected

    await referee.reload()
    await expect(referee.get_by_label("Each six adds a die")).to_be_checked()
    await tap(referee, "Light a Candle", "Next turn")
    for words in ("0h 15m", "Rest due", "2 turns"):
        await expect(referee.get_by_role("region", name="The clock")).to_contain_text(words)


async def test_the_form_rolls_what_it_shows_and_keeps_what_is_unfinished(referee, game):
    label = referee.get_by_label("What the check is for")
    await label.fill("Dodge the hidden scythe")
    await tap(referee, "A rung easier for Borin", "Add a note")
    await referee.keyboard.type("It is poisoned\n")
    await tap(referee, "Add a modifier")
    await referee.keyboard.type(" ")
    await tap(referee, "Save for later")
    await expect(referee.locator(".field-problem")).to_contain_text("Reason of modifier 1: ")
    await referee.keyboard.type("dark")
    await expect(referee.locator(".field-problem")).to_have_count(0)
    assert await game.referee.events("called") == []

    await game.bob.ok("propose", text="I look under it", character=game.sylva)
    await tap(referee, "Call now: STR, Normal, Hidden")
    called = await game.referee.until(kind="called")
    assert (called["note"], called["check"]["modifiers"]) == ("", [])
    await referee.reload()
    await expect(referee.get_by_role("textbox", name="Private note")).to_have_value(
        "It is poisoned"
    )

    await tap(referee, "Save for later")
    await expect(label).to_have_value("")
    await tap(referee, "Dodge the hidden scythe (Hidden)")
    rollers = (await game.referee.until(kind="called"))["rollers"]
    assert [roller["terms"]["dice"] for roller in rollers] == [1, 2]
    await referee.locator(".call-button").click()
    called = await game.referee.until(kind="called")
    assert called["label"] == "Strength check"
    assert [roller["terms"]["dice"] for roller in called["rollers"]] == [2, 2]


async def test_the_form_fits_a_phone_on_its_side_and_large_text(visit, game):
    page = await visit(game.server.link(game.referee.key), PHONE)
    await page.set_viewport_size({"width": 740, "height": 340})
    last = button(page, "Sylva alone, Charisma 18")
    await last.evaluate("(score) => score.scrollIntoView({ block: 'end' })")
    uncovered = """(score) => {
        const { x, y, width, height } = score.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === score;
    }"""
    assert await last.evaluate(uncovered)
    assert (await page.locator(".call-body").bounding_box())["height"] > 160

    await page.set_viewport_size({"width": 360, "height": 640})
    await page.evaluate("document.documentElement.style.fontSize = '150%'")
    await expect(page.get_by_role("radio", name="Secret")).to_be_in_viewport(ratio=1)


async def test_house_rules_and_prepared_rolls(referee, game):
    await tap(referee, "Settings")
    await tab(referee, "Ladder")
    await fill(referee, {"Name of rung 2": "tricky", "Dice of rung 2": 4})
    await tap(referee, "Remove rung 5", "Save")
    ladder = (await game.ann.until(kind="settings_changed", changed=["ladder"]))["settings"][
        "ladder"
    ]
    assert [rung["dice"] for rung in ladder] == [1, 4, 3, 5]
    await tab(referee, "Topics")
    await fill(referee, {"Topics of race or class 2": "stars, songs"})
    await tap(referee, "Save")
    changed = await game.ann.until(kind="settings_changed", changed=["topics"])
    assert changed["settings"]["topics"]["Elf"] == ["stars", "songs"]
    await tab(referee, "Discord")
    await fill(referee, {"Webhook address": f"{game.server.url}/hook"})
    await tap(referee, "Post there")
    await expect(dialog(referee).get_by_role("alert")).to_contain_text("Discord", ignore_case=True)
    await referee.keyboard.press("Escape")
    await expect(referee.get_by_role("radio", name="Tricky")).to_be_checked()

    await tap(referee, "Edit Listen")
    await pick(dialog(referee), "3")
    await finish(referee, "Save")
    await tap(referee, "Listen (Secret)")
    await expect(card(referee, "Listen").locator(".detail")).to_contain_text(
        ["3 in 6 (+1 Dwarf)", "3 in 6 (+1 Elf)"]
    )

    await tap(referee, "New table roll")
    await fill(dialog(referee), {"Label": "Weather", "Dice": "1d1"})
    await fill(dialog(referee), {"Rows": "1: Fog\n2+: Sun"})
    await finish(referee, "Save")
    await tap(referee, "Weather (Secret)", "Adjust Weather")
    await fill(dialog(referee), {"Modifier": 1})
    await pick(dialog(referee), "Everyone")
    await finish(referee, "Roll")
    await expect(referee.locator(".band")).to_have_text(["Fog", "Sun"])
    assert [each["band"] for each in await game.ann.events("dice_rolled")] == ["Sun"]

    await tap(referee, "Adjust Weather", "Edit the table", "Delete")
    await finish(referee, "Delete")
    await expect(button(referee, "Weather (Secret)")).to_be_hidden()


async def test_npcs_locked_sheets_retirement_and_notes(visit, referee, game):
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await tab(ann, "Party")
    await tab(referee, "Party")
    await tap(referee, "New character")
    await fill(dialog(referee), {"Name": "Gaffer", "Strength": 10})
    await finish(referee, "Add the character")
    await referee.get_by_label("Send to").select_option(label="Private note")
    await say(referee, "Gaffer is a ghoul")
    await referee.get_by_label("Lock the sheets").click()
    await expect(ann.get_by_text("The referee has locked the sheets.")).to_be_visible()
    assert "Gaffer" not in "".join(ann.heard)

    await tap(referee, "Edit Gaffer")
    await referee.get_by_label("Played by").select_option(label="Ann")
    await finish(referee, "Save")
    await tap(referee, "Edit Borin")
    await dialog(referee).get_by_label("Dead or retired").check()
    await finish(referee, "Save")
    await expect(ann.locator(".sheet .name")).to_have_text(["Gaffer", "Sylva"])

    await tap(ann, "Edit Gaffer", "Add a saved roll")
    await expect(dialog(ann).get_by_role("spinbutton")).to_have_count(0)
    await fill(ann, {"Name of saved roll 1": "Club", "Dice of saved roll 1": "1d1+@str"})
    await finish(ann, "Save")
    await tap(ann, "Club")
    await expect(referee.locator(".total")).to_have_text("11")

    await tab(referee, "Odds")
    marked = referee.locator("tr.marked")
    await expect(marked.locator("th")).to_have_text(["6 Sylva", "10 Gaffer"])
    await expect(marked.last.locator("td")).to_have_text(
        ["100%", "92%", "50%", "3%", "<0.1%", "50%"]
    )
    await pick(referee, "Exploding")
    await expect(marked.first.locator("td").first).to_have_attribute("title", "5/6")


async def test_nothing_is_offered_for_a_retired_character(visit, game):
    await game.referee.ok("name_group", name="Front rank", characters=[game.borin])
    await game.play("open")
    await game.ann.ok("propose", text="I climb", character=game.borin)
    page = await visit(game.server.link(game.referee.key))
    await expect(page.locator(".proposal")).to_be_visible()
    await game.referee.ok("edit_character", character=game.borin, retired=True)
    await expect(page.locator(".proposal")).to_have_count(0)
    await tap(page, "Front rank")
    await expect(page.get_by_text("Everyone in Front rank sits out, is retired")).to_be_visible()
    await tap(page, "Rule on Borin")
    await expect(button(page, "Void the roll")).to_be_visible()
    await expect(button(page, "Let them try again")).to_have_count(0)
