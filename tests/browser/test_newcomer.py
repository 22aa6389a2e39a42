"""The shortest way from the start page to a hidden roll, for a referee who is alone."""

from playwright.async_api import expect

from tests.browser.moves import card, dialog, fill, finish, pick, tap


async def test_a_lone_referee_reaches_a_hidden_roll_without_leaving_the_check_tab(visit, server):
    page = await visit(server.url)
    await fill(page, {"Name your table": "Barrow"})
    await tap(page, "Open the table")
    await expect(dialog(page).get_by_role("textbox")).to_have_count(2)
    await finish(page, "To the table")

    await tap(page, "Add a character")
    await fill(dialog(page), {"Name": "Borin"})
    await pick(page, "Roll 3d6 in order")
    await finish(page, "Roll the character")
    await page.get_by_role("checkbox", name="Borin").check()
    await page.get_by_role("button", name="Call hidden").click()
    await tap(page, "Roll it")

    await expect(card(page, "Strength check")).to_contain_text("Hidden")
    await expect(card(page, "Strength check").locator(".outcome")).to_be_visible()
