"""Setting up the overlay, its sounds, and the closing show."""

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, dialog, pick, tap
from tests.browser.visitors import axe_findings
from tests.support.wire import POOL

pytestmark = pytest.mark.slow

COUNT_KNOCKS = """() => {
    window.knocks = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (at) { knocks++; start.call(this, at); };
}"""


async def test_the_overlay_is_built_with_controls_and_a_preview(visit, game):
    referee = await visit(game.server.link(game.referee.key))
    await tap(referee, "Invite", "Set it up")
    builder, preview = dialog(referee), referee.frame_locator(".overlay-picture iframe")
    await expect(preview.locator(".result")).to_have_count(3)

    await pick(builder, "Top right")
    await builder.get_by_label("Free dice").uncheck()
    await builder.get_by_label("Dice sound").fill("50")
    await expect(preview.locator(".overlay")).to_have_attribute("data-position", "top-right")
    await expect(preview.locator(".result")).to_have_count(2)
    link = await builder.get_by_role("textbox", name="Overlay link").input_value()
    assert link.endswith(f"?position=top-right&sound=50&show=calls,checks#{game.spectator.key}")
    assert await axe_findings(referee) == []

    overlay = await visit(link)
    await expect(overlay.locator(".overlay")).to_have_attribute("data-status", "online")
    await expect(overlay.locator(".result")).to_have_count(0)
    await overlay.evaluate(COUNT_KNOCKS)
    await overlay.mouse.click(1, 1)
    await game.play("secret")
    await game.ann.ok("roll_dice", text="5d6")
    # A hidden pool sounds like one die, which bounces four times.
    await game.play("hidden", POOL)
    await overlay.wait_for_function("() => knocks > 0")
    assert await overlay.evaluate("knocks") == 4


async def test_the_closing_show_goes_from_the_least_likely_secret(visit, game):
    await game.referee.ok("start_evening", name="Tonight")
    await game.play("hidden", {"rule": "d6", "chance": 6}, label="Sure thing", note="ghouls")
    await game.referee.ok("roll_dice", text="/gmr 1d100 # Treasure")
    await game.referee.ok("roll_dice", text="/gmr 1d1000000 # Private joke")
    await game.call("blind", label="Not yet rolled")
    await game.referee.ok("end_evening")
    dashboard = await visit(game.server.link(game.spectator.key))
    overlay = await visit(game.server.link(game.spectator.key).replace("#", "overlay#"))
    await expect(overlay.locator(".overlay")).to_have_attribute("data-status", "online")
    referee = await visit(game.server.link(game.referee.key))
    await tap(referee, "Behind the screen", "Start the closing show")
    show = referee.get_by_role("dialog", name="The closing show")

    for label, odds in (("Treasure", "% chance of "), ("Sure thing", "As expected: 100% chance")):
        await expect(show.locator(".show-next")).to_contain_text(label)
        await button(show, "Reveal").click(delay=50)
        for page in (dashboard, overlay):
            await expect(page.locator(".result").last).to_contain_text(label)
            await expect(page.locator(".result-surprise").last).to_contain_text(odds)
    for page in (dashboard, overlay):
        await expect(page.locator(".result").last.get_by_text("Proved")).to_be_visible()

    await tap(show, "Keep secret")
    await expect(show).to_contain_text("That is the show. You kept 1 secret.")
    assert not any(word in str(dashboard.heard) for word in ("Private joke", "ghouls"))


async def test_the_show_never_turns_to_another_secret_under_a_tap(visit, game):
    await game.referee.ok("roll_dice", text="/gmr 1d100 # Treasure")
    treasure = (await game.referee.last("dice_rolled"))["roll"]
    await game.referee.ok("roll_dice", text="/gmr 1d1000000 # Private joke")
    referee = await visit(game.server.link(game.referee.key))
    await tap(referee, "Behind the screen", "Start the closing show")
    show = referee.get_by_role("dialog", name="The closing show")
    await expect(show.locator(".show-next")).to_contain_text("Treasure")

    await game.referee.ok("reveal_many", ids=[treasure])
    await expect(show.locator(".show-next")).to_contain_text("Already revealed")
    await show.locator(".dialog-foot .primary").dblclick(delay=80)
    await expect(show.locator(".show-next")).to_contain_text("Private joke")
    await tap(show, "Keep secret")
    await expect(show).to_contain_text("You kept 1 secret.")
    assert [each["label"] for each in await game.ann.events("dice_revealed")] == ["Treasure"]
