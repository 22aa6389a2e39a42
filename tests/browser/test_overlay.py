import pytest
from playwright.async_api import expect

from tests.browser.visitors import axe_findings
from tests.support.wire import POOL

pytestmark = pytest.mark.slow

SMALL = {"viewport": {"width": 800, "height": 600}}


def address(server, key, options=""):
    return f"{server.url}/overlay{options}#{key}"


async def reaches(page, status):
    await expect(page.locator(".overlay")).to_have_attribute("data-status", status)


async def test_it_shows_what_happens_now_over_nothing_and_replays_none_of_it(visit, server, game):
    for _ in range(50):
        await game.play(label="Old")
    page = await visit(address(server, game.spectator.key, "?seconds=0"), SMALL)
    await reaches(page, "online")
    await expect(page.locator(".result")).to_have_count(0)

    await game.play("secret", label="the chest bites")
    await game.ann.ok("roll_dice", text="1d1+6", label="<b>x</b>")
    both = [game.borin, game.sylva]
    call = await game.play("blind", POOL | {"difficulty": "easy"}, characters=both)
    await expect(page.locator(".result-label")).to_have_text(["<b>x</b>", "Lift"])
    await expect(page.locator(".result-total")).to_have_text("7")
    await expect(page.locator('[data-standing="waiting"]')).to_contain_text("Sylva")
    latest = page.locator(".result").last
    await expect(latest).to_have_attribute("data-outcome", "unknown")
    await game.referee.ok("reveal", call=call)
    await expect(latest).to_have_attribute("data-outcome", "success")
    await expect(page.locator(".result")).to_have_count(2)
    await expect(latest).to_be_in_viewport(ratio=1)
    assert "bites" not in "".join(page.heard)
    assert await axe_findings(page) == []
    for scheme in ("dark", "light"):
        await page.emulate_media(color_scheme=scheme)
        await expect(page.locator("html")).to_have_css("color-scheme", "normal")
        for part in ("html", "body", ".overlay"):
            await expect(page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    await page.reload()
    await expect(page.locator(".progress-label")).to_have_text("Lift")
    await expect(page.locator(".result")).to_have_count(0)


async def test_options_choose_what_shows_and_for_how_long(visit, server, game):
    options = "?position=top-right&show=checks,clock&max=2&seconds=600"
    page = await visit("about:blank", SMALL)
    await page.clock.install()
    await page.goto(address(server, game.spectator.key, options))
    await reaches(page, "online")
    first = await game.play("hidden", label="One")
    for label in ("Two", "Three"):
        await game.play(label=label)
    await game.ann.ok("roll_dice", text="1d6", label="Free")
    await game.call()
    await game.referee.ok("advance_turn")
    await expect(page.locator(".clock")).to_contain_text("Turn 1")
    await expect(page.locator(".result-label")).to_have_text(["Two", "Three"])
    await game.referee.ok("reveal", call=first)
    await expect(page.locator(".result-label")).to_have_text(["Three", "One"])
    await expect(page.locator(".progress")).to_have_count(0)
    box = await page.locator(".clock").bounding_box()
    assert (box["y"] < 30, box["x"] + box["width"] > 770) == (True, True)
    await page.clock.fast_forward("10:00")
    await expect(page.locator(".result")).to_have_count(0)


async def test_it_says_what_is_wrong_with_its_address(visit, server, game):
    page = await visit("about:blank", SMALL)
    key = game.spectator.key
    for url, complaint in [
        (address(server, game.referee.key), "needs the spectators’ link"),
        (address(server, game.keys["player_key"]), "needs the spectators’ link"),
        (address(server, "x" * 40), "no longer works"),
        (address(server, f"{key}?max=1"), "Options go before the #"),
        (address(server, key, "?seconds=soon"), "“seconds” takes a number"),
        (address(server, key, "?postion=top"), "no option “postion”"),
    ]:
        async with page.expect_event("load"):
            await page.evaluate("(url) => { location.href = url }", url)
        await expect(page.get_by_role("alert")).to_contain_text(complaint)
    assert not any("state" in frame for frame in page.heard)

    await page.goto(address(server, key))
    await reaches(page, "online")
    await game.referee.ok("replace_link", link="spectator")
    await expect(page.get_by_role("alert")).to_contain_text("no longer works")


async def test_it_comes_back_by_itself_and_shows_what_it_missed_for_the_time_left(
    visit, server, game
):
    away = False
    sockets = []

    async def gate(socket):
        if away:
            await socket.close()
        else:
            socket.connect_to_server()
            sockets.append(socket)

    page = await visit("about:blank", SMALL)
    # The streamer's clock is years out, so a result's age must come from the server's.
    await page.clock.install(time="2001-01-01")
    await page.route_web_socket("**/ws*", gate)
    await page.goto(address(server, game.spectator.key, "?seconds=600&scale=3&max=10"))
    await reaches(page, "online")
    away = True
    await sockets[0].close()
    await reaches(page, "offline")
    await game.play(label="Missed")
    away = False
    await reaches(page, "online")
    await game.play(label="Seen")
    await expect(page.locator(".result-label")).to_have_text(["Missed", "Seen"])

    for _ in range(4):
        await game.play(characters=[game.borin, game.sylva], label="Drag the idol upstairs " * 4)
    await expect(page.locator(".result")).to_have_count(6)
    for viewport in (SMALL["viewport"], {"width": 1920, "height": 1080}):
        await page.set_viewport_size(viewport)
        await expect(page.locator(".overlay-stack")).to_be_in_viewport(ratio=1)
    await page.clock.fast_forward("10:00")
    await expect(page.locator(".result")).to_have_count(0)
