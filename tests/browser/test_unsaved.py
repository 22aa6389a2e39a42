"""A referee's typed work is not thrown away by a slip, and an import says what it gives away."""

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, dialog, fill, finish, tab, tap
from tests.browser.visitors import LAPTOP
from tests.support.proxy import Proxy

pytestmark = pytest.mark.slow

SMELLS = "Smells (d2)\n1 Smoke\n2 Rot"
SPY = "Name,STR,INT,WIS,DEX,CON,CHA\nSpy,9,9,9,9,9,9"


async def slip(page, label, typed):
    """Type, try to close the dialog and think again, then close it for good."""
    dialogs = page.locator("dialog[open]")
    depth = await dialogs.count()
    await fill(dialog(page), {label: typed})
    for _ in range(2):
        await page.keyboard.press("Escape")
        await expect(button(dialog(page), "Discard")).to_be_visible()
        await page.keyboard.press("Escape")
        await expect(dialogs).to_have_count(depth)
    await expect(dialog(page).get_by_label(label).first).to_have_value(typed)
    await tap(dialog(page), "Close")
    await finish(page, "Discard")
    await expect(dialogs).to_have_count(depth - 1)


async def test_editors_ask_before_they_discard_what_was_typed(visit, game):
    page = await visit(game.server.link(game.referee.key), LAPTOP)
    await tap(page, "Paste your tables…")
    await slip(page, "Your notes", SMELLS)
    await tap(page, "New table roll")
    await slip(page, "Rows", "1: Smoke")
    await tap(page, "Set a timer")
    await slip(page, "Name", "Bless")
    await tap(page, "Edit Listen")
    await finish(page, "Close")
    await tap(page, "Edit Listen")
    await slip(page, "Private note", "They hear the king.")
    await tab(page, "Fight")
    await tap(page, "Put up foes")
    await slip(page, "Name", "Ghouls")
    await tab(page, "Party")
    await tap(page, "Import")
    await slip(page, "Or paste", SPY)
    await tap(page, "Edit Borin")
    await slip(page, "Name", "Borin the Bold")

    await tap(page, "Settings")
    await tab(dialog(page), "Rules")
    await tap(dialog(page), "New rule")
    await dialog(page).locator(".menu button").first.click()
    await slip(page, "Name", "Bushcraft")
    await tab(dialog(page), "Table")
    await slip(page, "The table's name", "The Mill")
    await tap(page, "Settings")
    await fill(dialog(page), {"The table's name": "The Mill"})
    await tap(dialog(page), "Save")
    await expect(dialog(page).get_by_text("Saved.")).to_be_visible()
    await finish(page, "Close")

    await tap(page, "Paste your tables…")
    await fill(dialog(page), {"Your notes": SMELLS})
    async with page.expect_event("dialog") as leaving:
        await page.evaluate("setTimeout(() => location.reload())")
    await (await leaving.value).dismiss()
    await finish(page, "Add 1 table")


async def test_previews_follow_the_link_and_the_npcs(visit, game):
    with Proxy(game.server.port) as proxy:
        page = await visit(f"http://127.0.0.1:{proxy.port}/#{game.referee.key}", LAPTOP)
        await tap(page, "Paste your tables…")
        proxy.stall()
        proxy.cut()
        await expect(page.get_by_text("Offline.")).to_be_visible()
        await fill(dialog(page), {"Your notes": SMELLS})
        await expect(page.get_by_text("This needs the server")).to_be_visible()
        proxy.cut()
        proxy.resume()
        await finish(page, "Add 1 table")

        await tab(page, "Party")
        await tap(page, "Import")
        await fill(dialog(page), {"Or paste": SPY})
        await dialog(page).get_by_label("They are NPCs").check()
        await finish(page, "Add 1 character")
        await tap(page, "Import")
        await fill(dialog(page), {"Or paste": SPY.replace("Spy", "spy")})
        warning = dialog(page).get_by_text("You have an NPC of this name")
        await expect(warning).to_be_visible()
        await dialog(page).get_by_label("They are NPCs").check()
        await expect(warning).to_be_hidden()
