"""The pages in another site's frame, in a floating window and on small screens; their alerts."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.frames import host_site, partitioning_context
from tests.browser.moves import button, fill, finish, roll, tap
from tests.browser.visitors import LAPTOP, PHONE

pytestmark = pytest.mark.slow

_SPIES = """
    window.alerts = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        alerts.push("note");
        start.call(this, when);
    };
    navigator.vibrate = () => alerts.push("vibration");
    document.hasFocus = () => false;
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title) { alerts.push(title); }
        close() {}
    };
    window.locks = 0;
    navigator.wakeLock.request = async () => {
        locks++;
        return { release() { this.released = true; locks--; } };
    };
"""


@pytest.fixture
def framing():
    with host_site() as framing:
        yield framing


async def seats(game):
    return [seat["name"] for seat in (await game.state(game.referee))["seats"]]


async def test_a_frame_keeps_its_seat_and_tells_its_host_no_secret(game, framing, tmp_path):
    def panel(query):
        return framing(f"{game.server.url}/?{query}#{game.keys['player_key']}")

    async with partitioning_context(tmp_path) as context:
        host, master = context.pages[0], await context.new_page()
        player, referee = host.frame_locator("iframe"), master.frame_locator("iframe")
        for _ in ("first", "after a reload"):
            await host.goto("about:blank")
            await host.goto(panel("name=Cy&user=1&theme=dark"))
            await expect(player.get_by_text("Welcome, Cy")).to_be_visible()
        assert await seats(game) == ["Referee", "Ann", "Bob", "Cy"]
        await expect(player.locator("body")).to_have_css("background-color", "rgb(23, 20, 17)")
        await host.evaluate("frames[0].postMessage({tableside: 'theme', theme: 'light'}, '*')")
        await expect(player.locator("body")).to_have_css("background-color", "rgb(242, 234, 216)")

        await master.goto(panel("name=GM&user=2&referee=1"))
        await fill(referee, {"The referee's link": game.server.link(game.keys["player_key"])})
        await tap(referee, "Come in")
        await expect(referee.get_by_text("not your own")).to_be_visible()
        await fill(referee, {"The referee's link": game.server.link(game.referee.key)})
        await tap(referee, "Come in")
        await expect(button(referee, "Invite")).to_be_visible()
        await master.reload()

        cy = (await game.referee.last("seat_changed"))["seat"]["id"]
        await game.referee.ok("edit_character", character=game.borin, seat=cy)
        await game.call("secret", label="Ambush")
        await game.bob.ok("roll_dice", text="1d1+41")
        call = referee.get_by_role("button", name="Call hidden")
        await call.click()
        await expect(button(player, "Roll for Borin")).to_be_in_viewport(ratio=1)
        await expect(player.locator(".entry").last).to_be_in_viewport()
        await roll(player, "Borin")
        result = referee.locator(".latest-result .brief:not(.awaited)")
        for shown in (call, result, referee.get_by_role("checkbox", name="Borin")):
            await expect(shown).to_be_in_viewport(ratio=0.9)

        await host.wait_for_function("() => told.length > 3")
        counts = [{"tableside": "waiting", "count": count} for count in (0, 1, 0)]
        assert await host.evaluate("told") == [{"tableside": "ready", "role": "player"}, *counts]
        assert game.referee.key not in json.dumps(await master.evaluate("told"))


@pytest.mark.windows
async def test_a_frame_without_storage_says_so_and_offers_the_link(visit, game, framing):
    host = await visit(framing(f"{game.server.url}/?name=Cy#{game.keys['player_key']}"))
    panel = host.frame_locator("iframe")
    await expect(panel.get_by_text("cannot remember your seat")).to_be_visible()
    await tap(panel, "My link")
    await expect(button(panel, "Copy seat link")).to_be_visible()
    key = await host.frames[1].evaluate("history.state.key")

    await host.reload()
    await tap(panel, "Use another name", "I have a link of my own")
    await fill(panel, {"Your seat's link": game.server.link(key)})
    await tap(panel, "Come in")
    await expect(panel.get_by_text("Welcome, Cy")).to_be_visible()
    assert await seats(game) == ["Referee", "Ann", "Bob", "Cy"]


async def test_one_button_floats_the_page(visit, game):
    page = await visit(game.server.link(game.ann.key), LAPTOP)
    await game.call()
    await tap(page, "Float over your VTT")
    await page.wait_for_function("""() => documentPictureInPicture.window
        ?.frames[0]?.document.querySelector(".roll-button")""")
    await page.evaluate("documentPictureInPicture.window.close()")

    await page.evaluate("Object.defineProperty(window, 'documentPictureInPicture', {value: null})")
    async with page.expect_popup() as opening:
        await tap(page, "Float over your VTT")
    small = await opening.value
    await roll(small, "Borin")
    assert small.url == f"{game.server.url}/?panel"
    await expect(button(small, "Float over your VTT")).to_be_hidden()


async def test_the_next_roll_button_is_in_sight_on_small_screens(visit, game):
    sheet = {"name": "Torchbearer", "scores": {"str": 9}}
    bearers = [(await game.ann.ok("add_character", **sheet))["character"] for _ in range(4)]
    await game.call(characters=[game.borin, *bearers], label="Lift the great iron gate " * 3)
    page = await visit(game.server.link(game.ann.key), PHONE)
    for width, height in ((740, 340), (320, 560)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.reload()
        for _ in range(2):
            first = page.locator(".roll-button").first
            await expect(first).to_be_in_viewport(ratio=0.99)
            await roll(page, (await first.get_attribute("aria-label")).removeprefix("Roll for "))
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(await page.locator("select, input, textarea").evaluate_all(sizes)) >= 16


async def test_alerts_are_for_ones_own_calls_and_can_be_turned_off(visit, game):
    page = await visit("about:blank", PHONE)
    await page.add_init_script(f"if (location.host) {{ {_SPIES} }}")
    await page.clock.install()
    await page.goto(game.server.link(game.ann.key))
    await tap(page, "Menu", "Alerts")
    await page.get_by_label("Notify me").check()
    await finish(page, "Close")

    await game.call("secret", label="Ambush")
    await game.call(characters=[game.sylva])
    await game.referee.ok("say", text="psst", to=game.ann.seat)
    await game.call("blind", label="Listen")
    await roll(page, "Borin")
    expected = ["note", "note", "vibration", "Your roll: Listen"]
    assert await page.evaluate("[alerts.splice(0), locks]") == [expected, 1]
    await page.clock.fast_forward("31:00")
    await page.wait_for_function("() => locks === 0")
    await game.bob.ok("say", text="back")
    await page.wait_for_function("() => locks === 1")

    await tap(page, "Menu", "Alerts")
    for name in ("Chime", "Vibrate", "Notify me", "Keep the screen awake"):
        await page.get_by_label(name).uncheck()
    await finish(page, "Close")
    await game.call()
    await roll(page, "Borin")
    assert await page.evaluate("[alerts, locks]") == [[], 0]

    await page.goto(game.server.link(game.spectator.key))
    await page.wait_for_function("() => window.locks === 1")
