import asyncio

from playwright.async_api import expect

from tests.browser.moves import (
    button,
    card,
    dialog,
    fill,
    finish,
    make_character,
    open_table,
    roll,
    sit_down,
    tab,
    tap,
)
from tests.browser.visitors import PHONE
from tests.support.wire import BORIN

DEAD = "This link no longer works"


async def test_one_browser_keeps_each_tabs_role_and_its_seat(visit, server):
    referee, links = await open_table(visit, server.url)
    player = await sit_down(visit, links["Players"], "Ann", beside=referee)
    await make_character(player, BORIN)
    spectator = await visit(links["Spectators"], beside=referee)
    assert (referee.url, player.url) == (f"{server.url}/", f"{server.url}/")

    for page in (referee, player, spectator):
        await page.reload()
    await expect(button(referee, "Behind the screen")).to_be_visible()
    await expect(button(player, "Propose")).to_be_visible()
    await expect(spectator.get_by_role("heading", name="The party")).to_be_visible()

    await spectator.goto(links["Players"])
    await tab(spectator, "Party")
    await expect(button(spectator, "Edit Borin")).to_be_visible()

    await tap(player, "Menu", "Go to the start page")
    await expect(player.locator(".visit")).to_have_count(3)
    await player.get_by_role("button", name="The Barrow Referee").click()
    await tap(player, "Seats")
    await expect(dialog(player).locator(".seat .name")).to_have_text(["Referee", "Ann"])


async def test_three_torchbearers_roll_apart_and_a_double_tap_rolls_once(visit, game):
    sheet = {"name": "Torchbearer", "scores": {"str": 9}}
    bearers = [(await game.ann.ok("add_character", **sheet))["character"] for _ in range(3)]
    page = await visit(game.server.link(game.ann.key), PHONE)
    other_tab = await visit(game.server.link(game.ann.key), beside=page)
    await game.call("blind", characters=bearers)

    await button(page, "Roll for Torchbearer (3)").dblclick(delay=60)
    await expect(other_tab.locator(".verdict")).to_have_count(1)
    assert [each["character"] for each in await game.referee.events("rolled")] == bearers[2:]

    await roll(other_tab, "Torchbearer (1)")
    await roll(page, "Torchbearer (2)")
    names = [f"Torchbearer ({number})" for number in (1, 2, 3)]
    await expect(card(page, "Lift").locator(".name")).to_have_text(names)
    assert len(await game.referee.events("rolled")) == 3


async def test_the_referee_keeps_the_door(visit, game):
    link = game.server.link
    referee = await visit(link(game.referee.key))
    ann = await visit(link(game.ann.key), PHONE)
    await expect(button(ann, "Propose")).to_be_visible()

    await tap(referee, "Seats", "New link for Ann")
    await finish(referee, "Make a new link")
    await expect(ann.get_by_text(DEAD)).to_be_visible()
    await ann.goto(await referee.get_by_role("textbox", name="Link for Ann").input_value())
    await tab(ann, "Party")
    await expect(button(ann, "Edit Borin")).to_be_visible()

    await fill(referee, {"A co-referee": "Dee"})
    await tap(referee, "Add a co-referee")
    await expect(button(referee, "Copy link for Dee")).to_be_visible()
    await referee.get_by_label("Lock the table").click()
    await expect(referee.get_by_label("Lock the table")).to_be_checked()
    await tap(referee, "Remove Ann")
    await finish(referee, "Remove the seat")
    await expect(ann.get_by_text(DEAD)).to_be_visible()
    await ann.goto(link(game.keys["player_key"]))
    await fill(ann, {"Your name": "Ann"})
    await tap(ann, "Sit down")
    await expect(ann.get_by_role("alert")).to_contain_text("locked")
    await referee.get_by_label("Lock the table").click()
    await expect(referee.get_by_label("Lock the table")).not_to_be_checked()
    slow = asyncio.Future()
    await ann.route("**/player/player.js", lambda route: slow.set_result(route))
    await tap(ann, "Sit down")
    # While her page loads, there is no form left with which to sit down a second time.
    await expect(ann.get_by_text("Laying the table")).to_be_visible()
    await expect(button(ann, "Sit down")).to_have_count(0)
    await (await slow).continue_()
    await expect(ann.get_by_text("Welcome, Ann")).to_be_visible()
    await referee.keyboard.press("Escape")

    await tap(referee, "Invite", "Replace the referee link")
    await finish(referee, "Replace the link")
    assert await game.referee.closed() == 4403
    await referee.reload()
    await tap(referee, "Settings")
    await tab(referee, "Delete")
    await fill(referee, {"Type the table's name": "The Burrow"})
    await tap(referee, "Delete the table")
    await expect(dialog(referee).get_by_role("alert")).to_contain_text("name", ignore_case=True)
    await fill(referee, {"Type the table's name": "The Barrow"})
    await tap(referee, "Delete the table")
    for page in (referee, ann):
        await expect(page.get_by_text("has deleted this table")).to_be_visible()
        await expect(page.locator(".visit")).to_have_count(0)


async def test_a_server_may_ask_for_its_host_key(visit, serve):
    page = await visit(serve("--host-key", "open sesame").url)
    await fill(page, {"Name your table": "The Barrow"})
    await tap(page, "Open the table")
    await fill(page, {"Host key": "open sesame"})
    await tap(page, "Open the table")
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
