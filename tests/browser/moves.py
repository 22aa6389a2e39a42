"""What people do on the pages, through the controls that they would use."""

import re

from playwright.async_api import expect

from tests.browser.visitors import LAPTOP, PHONE

_CALL = re.compile("^(Call (openly|hidden|blind)|Roll in secret)")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def dialog(page):
    return page.get_by_role("dialog").last


def card(page, label):
    """A call's latest entry in the log."""
    return page.locator(".log .call-card", has=page.get_by_text(label, exact=True)).last


async def tap(scope, *names):
    for name in names:
        await button(scope, name).click()


async def pick(scope, name):
    await scope.get_by_role("radio", name=re.compile(f"^{name}")).check()


async def tab(scope, name):
    await scope.get_by_role("tab", name=name).click()


async def fill(scope, fields):
    for label, value in fields.items():
        await scope.get_by_label(re.compile(f"^{re.escape(label)}")).fill(str(value))


async def finish(page, name):
    """Press the top dialog's button, and wait for that dialog to close."""
    top = await dialog(page).element_handle()
    await button(dialog(page), name).click()
    await top.wait_for_element_state("hidden")


async def say(page, text):
    line = page.get_by_role("textbox", name="Chat")
    await line.fill(text)
    await line.press("Enter")
    await expect(line).to_have_value("")


async def open_table(visit, url, name="The Barrow"):
    """The referee's page, and the links that it shows, by name."""
    referee = await visit(url, LAPTOP)
    await fill(referee, {"Name your table": name})
    await tap(referee, "Open the table")
    await referee.get_by_text("On a television or a stream").click()
    links = {
        whose: await referee.get_by_role("textbox", name=whose).input_value()
        for whose in ("Players", "Spectators", "Overlay")
    }
    await finish(referee, "To the table")
    return referee, links


async def sit_down(visit, link, name, **options):
    player = await visit(link, PHONE, **options)
    await fill(player, {"Your name": name})
    await tap(player, "Sit down")
    await expect(player.get_by_text(f"Welcome, {name}")).to_be_visible()
    return player


async def make_character(player, sheet):
    await tap(player, "Make a character")
    form = dialog(player)
    await fill(
        form, {"Name": sheet["name"], "Race": sheet.get("race", ""), "Class": sheet["class"]}
    )
    for field, score in zip(
        await form.locator(".score-fields input").all(), sheet["scores"].values(), strict=True
    ):
        await field.fill(str(score))
    await finish(player, "Add the character")


async def call(referee, label, *picks):
    """Call a check for whoever is ticked, after picking these rules, rungs and secrecies."""
    form = referee.get_by_role("form", name="Call a check")
    await fill(form, {"What the check is for": label})
    for name in picks:
        await pick(form, name)
    await form.get_by_role("button", name=_CALL).click()
    await expect(card(referee, label)).to_be_visible()


async def roll(player, name):
    await tap(player, f"Roll for {name}")
    await expect(player.locator(".dock .verdict", has_text=name).last).to_be_visible()
