"""Saves, skills, a table's own rules, verdicts and groups, from the referee's form."""

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, card, dialog, fill, finish, pick, roll, tab, tap
from tests.browser.visitors import PHONE, axe_findings, sideways_scrollers
from tests.support.wire import SYLVA

pytestmark = pytest.mark.slow

_COUNT_TAPS = """() => {
    window.taps = 0;
    addEventListener("pointerdown", () => window.taps++, { capture: true });
}"""
_SCROLLS = "(body) => body.scrollHeight > body.clientHeight"


@pytest.fixture
async def referee(visit, game):
    """The referee's page, at a table of seven."""
    for name, class_ in [
        ("Pip", "Thief"),
        ("Odo", "Cleric"),
        ("Maelis", "Magic-User"),
        ("Hob", "Halfling"),
        ("Gerda", "Fighter"),
    ]:
        await game.referee.ok("add_character", **SYLVA | {"name": name, "class": class_})
    return await visit(game.server.link(game.referee.key))


async def press_call(referee, game):
    await referee.locator(".call-button").click()
    return await game.referee.until(kind="called")


def names(called):
    return [roller["name"] for roller in called["rollers"]]


async def test_the_usual_rolls_take_three_taps_each_on_one_screen(referee, game):
    async def called_in_three_taps():
        assert not await referee.locator(".call-body").evaluate(_SCROLLS)
        called = await press_call(referee, game)
        assert await referee.evaluate("[window.taps, (window.taps = 0)][0]") == 3
        await expect(referee.get_by_role("radio", name="Pool")).to_be_checked()
        return called

    await referee.evaluate(_COUNT_TAPS)
    await pick(referee, "Save")
    await tap(referee, "Breath")
    save = await called_in_three_taps()
    assert (save["label"], save["secrecy"], len(save["rollers"])) == ("Save vs breath", "hidden", 7)

    await pick(referee, "Skill")
    await expect(referee.locator(".lacking")).to_contain_text("Borin, Sylva, Odo")
    await expect(referee.locator(".call-button")).to_contain_text("for Pip")
    assert await axe_findings(referee) == []
    await tap(referee, "Pip alone, Open locks 15")
    await expect(referee.locator(".chances small")).to_have_text(["3/20"])
    lock = await called_in_three_taps()
    assert (lock["check"]["id"], lock["secrecy"], names(lock)) == ("open_locks", "blind", ["Pip"])

    await tap(referee, "Borin alone, Constitution 16")
    await pick(referee, "Difficult")
    improvised = await called_in_three_taps()
    assert (improvised["label"], improvised["secrecy"]) == ("Constitution check", "hidden")

    # A tenth skill shares the last column, so that the lines stay as they are.
    await game.referee.ok("define_rule", rule={"name": "Track", "kind": "skill", "default": 9})
    await pick(referee, "Skill")
    await tap(referee, "Track")
    await expect(button(referee, "Hob alone, Track 9")).to_be_visible()
    assert not await referee.locator(".call-body").evaluate(_SCROLLS)

    await referee.set_viewport_size({"width": 375, "height": 600})
    await tab(referee, "Check")
    await expect(button(referee, "Locks")).to_be_in_viewport(ratio=1)
    await expect(referee.locator(".call-button")).to_be_in_viewport(ratio=1)
    assert await sideways_scrollers(referee) == []


async def test_groups_verdicts_contests_and_words(visit, referee, game):
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await tap(referee, "Groups…")
    await tap(dialog(referee), "Hob", "New group")
    await fill(dialog(referee), {"Name": "Front rank"})
    for name in ("Pip", "Odo", "Maelis", "Gerda"):
        await dialog(referee).get_by_label(name).uncheck()
    await finish(referee, "Save")
    await tap(dialog(referee), "Edit Front rank")
    await game.referee.ok("name_group", name="Front rank", characters=[game.borin])
    await expect(referee.locator("dialog li .detail")).to_have_text("Borin")
    await dialog(referee).get_by_label("Pip").check()
    await finish(referee, "Save")
    await expect(referee.locator("dialog li .detail")).to_have_text("Borin and Pip")
    await game.referee.ok("name_group", name="Front rank", characters=[game.borin, game.sylva])
    await referee.keyboard.press("Escape")
    await expect(referee.locator(".call-button")).to_contain_text("for 6 characters")

    # Both have Intelligence 15 or more, but it is of no use to Sylva here.
    await pick(referee, "d6")
    await tap(referee, "Front rank", "INT", "INT counts for Sylva")
    await referee.get_by_label("Verdict").select_option("any")
    await expect(referee.locator(".chances small")).to_have_text(["1/2", "1/3"])
    await expect(referee.locator(".group-odds")).to_have_text("67% together")
    await tap(referee, "Add words for those who pass or fail")
    await fill(referee, {"Tell each who fails": "It looks safe", "Headline if the group f": "snap"})
    await pick(referee, "Blind")
    called = await press_call(referee, game)
    for character in (game.borin, game.sylva):
        await game.referee.ok("roll", call=called["call"], character=character, faces=[6])
    entry = card(referee, "Intelligence check")
    await expect(entry.locator(".headline")).to_have_text("0 of 2: snap")
    await expect(entry.locator(".working").first).to_be_hidden()
    await expect(ann.locator(".dock .outcome")).to_have_text("Rolled")
    assert "It looks safe" not in "".join(ann.heard)
    await tap(entry, "Tell them about Intelligence check")
    await expect(ann.locator(".dock .told")).to_contain_text("It looks safe")
    await expect(ann.locator(".headline")).to_have_count(0)
    await expect(entry.get_by_role("button", name="Tell them")).to_have_count(0)

    await tap(referee, "Rule on Sylva", "Void the roll")
    await expect(entry.locator(".headline")).to_have_text("0 of 1: snap")
    await expect(entry.get_by_text("struck out")).to_be_visible()
    await tap(referee, "Rule on Sylva", "Undo the void")
    await expect(entry.locator(".headline")).to_have_text("0 of 2: snap")

    await tap(referee, "Last: Borin, Sylva")
    await pick(referee, "Open")
    await referee.get_by_label("Verdict").select_option("contest")
    await expect(referee.locator(".group-odds")).to_have_text("42% to win, 17% to tie")
    called = await press_call(referee, game)
    for character, face in ((game.borin, 1), (game.sylva, 2)):
        await game.referee.ok("roll", call=called["call"], character=character, faces=[face])
    await expect(ann.locator(".dock .headline")).to_have_text("Borin wins")
    await expect(ann.locator(".call-card summary").last).to_contain_text("42% for the first side")
    await button(referee, "Rule on Borin").last.click()
    await expect(dialog(referee)).to_contain_text("any dice)")


async def test_a_rule_is_defined_called_saved_and_kept_while_in_use(visit, referee, game):
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await tap(referee, "Settings")
    await tab(dialog(referee), "Rules")
    await tap(referee, "New rule", "A d20 against a difficulty class")
    editor = dialog(referee)
    await fill(editor, {"Name": "Task", "Dice": 20})
    await tap(editor, "Save")
    await expect(editor.get_by_role("alert")).to_contain_text("“Task” cannot be rolled")
    await fill(editor, {"Dice": 1})
    await editor.get_by_label("Throws").select_option("best")
    await expect(editor.locator(".answering")).to_have_text("1d20, best of two, at or over DC.")
    await finish(referee, "Save")
    await referee.keyboard.press("Escape")

    await pick(referee, "More")
    await tap(referee, "Borin alone, Task •")
    await fill(referee, {"DC": 13})
    await pick(referee, "CON")
    await expect(referee.locator(".chances small")).to_have_text(["3/4"])
    await press_call(referee, game)
    await roll(ann, "Borin")
    await expect(ann.locator(".dock .die")).to_have_count(2)
    await expect(ann.locator(".dock .die.dropped")).to_have_count(1)

    await tap(referee, "Save for later", "Edit Task")
    await fill(dialog(referee), {"DC": 5, "Tell each who passes": "Easy"})
    await dialog(referee).get_by_label("Verdict").select_option("all")
    saved = await game.referee.last("prepared_changed")
    meanwhile = saved["prepared"] | {"note": "From a co-referee"}
    await game.referee.ok("prepare", item=saved["item"], prepared=meanwhile)
    await finish(referee, "Save")
    await tap(referee, "Task (Hidden)")
    called = await game.referee.until(kind="called")
    assert (called["check"]["against"], called["check"]["ability"]) == (5, "con")
    assert (called["verdict"], called["on_success"]) == ("all", "Easy")
    assert called["note"] == "From a co-referee"

    await tap(referee, "Settings")
    await tab(dialog(referee), "Rules")
    await tap(dialog(referee), "Edit Task", "Delete", "Delete")
    await expect(dialog(referee).get_by_role("alert")).to_contain_text("used by a saved check")
