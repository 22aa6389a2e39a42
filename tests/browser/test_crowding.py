"""A busy table on a small screen."""

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, pick, tab, tap
from tests.browser.visitors import LAPTOP, PHONE

pytestmark = pytest.mark.slow

LONG_NAME = "Maelis Thornquist of the Seventh Lantern"


async def height(locator):
    return (await locator.bounding_box())["height"]


async def test_a_call_a_fight_and_the_clock_leave_room_for_the_log_and_its_buttons(visit, game):
    referee = game.referee
    bands = [{"up_to": None, "label": "Drums ahead"}]
    table = {"kind": "table", "label": "Drums", "dice": "1d1", "bands": bands, "every_turns": 1}
    await referee.ok("prepare", prepared=table)
    await referee.ok("edit_character", character=game.sylva, name=LONG_NAME)
    for source in ("Torch", "Torch", "Lantern"):
        await referee.ok("kindle", source=source)
    await referee.ok("advance_turn")
    await referee.ok("add_foes", foes=[{"name": "Ogre"}])
    await game.call()

    player = await visit(game.server.link(game.ann.key), PHONE)
    await expect(button(player, "Roll for Borin")).to_be_visible()
    assert await height(player.locator(".log")) > 180
    between_rolls = await visit(game.server.link(game.bob.key), PHONE)
    await between_rolls.set_viewport_size({"width": 740, "height": 360})
    await expect(button(between_rolls, "Attack Ogre")).to_be_visible()
    assert await height(between_rolls.locator(".log")) > 150

    page = await visit(game.server.link(referee.key), PHONE)
    await tab(page, "Log")
    alert = await page.get_by_role("region", name="Rolled by the clock").bounding_box()
    composer = await page.locator(".composer").bounding_box()
    assert composer["y"] + composer["height"] <= alert["y"] + 1
    await tap(page, "Seen")

    await tab(page, "Fight")
    await page.set_viewport_size(LAPTOP["viewport"])
    await expect(page.get_by_role("tab", name="Log")).to_have_count(0)
    await expect(page.get_by_role("tab", selected=True)).to_have_text("Fight")
    await tab(page, "Check")
    await pick(page, "Skills")
    names = page.locator(".roster-line .name")
    assert await height(names.last) <= 2 * await height(names.first) + 1
