import json

import pytest
from playwright.async_api import expect

from tests.browser.moves import (
    button,
    call,
    card,
    finish,
    make_character,
    open_table,
    roll,
    say,
    sit_down,
    tap,
)
from tests.browser.visitors import LAN_HOST, PHONE, events_heard
from tests.support.proxy import Proxy
from tests.support.server import tableside
from tests.support.wire import BORIN, Game, nonce

pytestmark = pytest.mark.slow


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as proxy:
        yield proxy


async def behind(proxy, visit, key):
    """A page whose link can be made to misbehave, and whose timers can be hurried."""
    page = await visit("about:blank", PHONE)
    await page.clock.install()
    await page.goto(f"http://127.0.0.1:{proxy.port}/#{key}")
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
    return page


async def wait_out_the_silence(page):
    for _ in ("until the ping", "until it gives up"):
        await page.clock.fast_forward(11_000)


async def test_a_stalled_link_shows_offline_then_catches_up(visit, game, proxy):
    page = await behind(proxy, visit, game.ann.key)
    await say(page, "before")
    proxy.stall()
    await game.bob.ok("say", text="meanwhile")
    await game.call()
    await wait_out_the_silence(page)
    await expect(page.get_by_text("Offline.")).to_be_visible()

    proxy.resume()
    await roll(page, "Borin")
    await expect(page.get_by_text("Offline.")).to_be_hidden()
    await expect(page.locator(".chat")).to_have_text(["Borin: before", "Bob: meanwhile"])
    joins = [frame for frame in map(json.loads, page.heard) if "reset" in frame]
    assert (joins[0]["reset"], joins[-1]["reset"]) == (True, False)


async def test_a_phone_wakes_in_its_seat_with_the_call_waiting(visit, game, proxy):
    page = await behind(proxy, visit, game.ann.key)
    await say(page, "goodnight")
    proxy.strand()
    await game.call("hidden")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await page.clock.fast_forward(6_100)
    await expect(page).to_have_title("Your roll! The Barrow · Tableside")
    await roll(page, "Borin")
    assert [seat["name"] for seat in (await game.state(game.referee))["seats"]] == [
        "Referee",
        "Ann",
        "Bob",
    ]


async def test_the_referees_link_works_while_its_old_socket_is_stalled(visit, game, proxy):
    await behind(proxy, visit, game.referee.key)
    proxy.stall()
    referee = await visit(game.server.link(game.referee.key))
    await call(referee, "Jump")
    assert (await game.ann.last("called"))["label"] == "Jump"


async def test_a_roll_whose_reply_is_lost_happens_once(visit, game, proxy):
    await game.call()
    page = await behind(proxy, visit, game.ann.key)
    await expect(card(page, "Lift")).to_be_attached()
    proxy.stall_replies()
    await tap(page, "Roll for Borin", "Roll for Borin")
    rolled = await game.referee.until(kind="rolled")
    proxy.cut()
    proxy.resume()

    await expect(page.locator(".arithmetic")).to_contain_text(rolled["text"])
    await expect(page.locator(".dock seal-badge")).to_have_attribute("data-status", "proved")
    await say(page, "done")
    assert await game.referee.events("rolled") == [rolled]
    assert not any('"error"' in frame for frame in page.heard)


async def test_a_referee_whose_new_link_is_lost_on_the_way_still_gets_it(visit, game, proxy):
    page = await behind(proxy, visit, game.referee.key)
    await tap(page, "Invite")
    await expect(button(page, "Copy players' link")).to_be_visible()
    proxy.stall_replies()
    await tap(page, "Replace the referee link", "Replace the link")
    await game.referee.closed()
    proxy.cut()
    proxy.resume()
    await page.wait_for_function("old => history.state.key !== old", arg=game.referee.key)
    await page.reload()
    await call(page, "Jump")
    assert (await game.ann.last("called"))["label"] == "Jump"


async def test_a_tab_that_loses_the_race_shows_the_winners_dice(visit, game, proxy):
    called = await game.call()
    page = await behind(proxy, visit, game.ann.key)
    await expect(card(page, "Lift")).to_be_attached()
    proxy.stall()
    await tap(page, "Roll for Borin")
    await game.ann.ok("roll", call=called, character=game.borin, nonce=nonce())
    proxy.resume()

    await expect(page.locator(".arithmetic")).to_contain_text((await game.ann.last())["text"])
    await say(page, "done")
    assert any('"conflict"' in frame for frame in page.heard)
    await expect(page.get_by_role("alert")).to_have_text([""])


async def test_commands_over_the_rate_limit_are_sent_again(visit, serve):
    limits = ("--limit", "commands_per_second=1", "--limit", "command_burst=4")
    server = serve(*limits, rate_limits=True)
    async with Game(server) as game:
        page = await visit(server.link(game.ann.key), PHONE)
        lines = []
        while not any("rate_limited" in frame for frame in page.heard):
            lines.append(f"line {len(lines)}")
            await say(page, lines[-1])
        assert [event["text"] for event in await game.bob.events("said")] == lines


async def test_paging_back_while_lines_arrive_shows_each_once_and_in_order(visit, game):
    for number in range(120):
        await game.bob.post("say", text=str(number))
    await game.bob.ok("ping")
    page = await visit(game.server.link(game.ann.key), PHONE)
    await expect(page.locator(".chat")).to_have_count(50)
    for number in range(120, 160):
        await game.bob.post("say", text=str(number))
        if number % 20 == 0:
            await tap(page, "Show earlier")
    await expect(page.locator(".chat").last).to_have_text("Bob: 159")
    # Whether the two taps have reached the start depends on how they met the arriving lines.
    while await page.locator(".chat").count() < 160:
        await page.evaluate("document.querySelector('.earlier')?.click()")
        await page.wait_for_timeout(100)
    await expect(page.locator(".chat")).to_have_text([f"Bob: {number}" for number in range(160)])
    await expect(button(page, "Show earlier")).to_be_hidden()
    await tap(page, "To the latest")
    await expect(page.locator(".chat").last).to_be_in_viewport()


async def test_play_and_copying_work_on_plain_http(visit, server):
    referee, links = await open_table(visit, f"http://{LAN_HOST}:{server.port}")
    assert await referee.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    await tap(referee, "Invite", "Copy players' link")
    await finish(referee, "Close")
    await tap(referee, "Add a note")
    await referee.get_by_label("Private note").press("Control+V")
    await expect(referee.get_by_label("Private note")).to_have_value(links["Players"])

    player = await sit_down(visit, links["Players"], "Ann")
    await make_character(player, BORIN)
    await call(referee, "Lift", "Open")
    await roll(player, "Borin")
    await expect(player.locator(".dock seal-badge")).to_have_attribute("data-status", "proved")
    assert events_heard(player, "rolled")[0]["proof"] == "opened"


async def test_a_page_forgets_what_a_restored_server_never_knew(visit, serve, tmp_path):
    server, copy = serve(), tmp_path / "copy.db"
    async with Game(server) as game:
        page = await visit(server.link(game.ann.key), PHONE)
        await say(page, "kept")
        hidden = await game.call("hidden")
        await roll(page, "Borin")
        assert tableside("backup", copy, "--database", server.database).returncode == 0
        await game.referee.ok("reveal", call=hidden)
        await expect(page.locator(".log seal-badge").first).to_have_text("Proved")
        await say(page, "lost")
        await game.call()
        await expect(button(page, "Roll for Borin")).to_be_visible()
    server.stop()
    for file in tmp_path.glob("tableside.db*"):
        file.unlink()
    assert tableside("restore", copy, "--database", server.database).returncode == 0
    server.start()

    await say(page, "anew")
    await expect(page.locator(".chat")).to_have_text(["Borin: kept", "Borin: anew"])
    await expect(page.locator(".log seal-badge")).to_have_text("Still sealed")
    await expect(button(page, "Roll for Borin")).to_be_hidden()
