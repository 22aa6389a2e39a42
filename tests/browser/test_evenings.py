"""The edges of an evening, on the referee's page and on the television."""

from playwright.async_api import expect

from tests.browser.moves import dialog, finish, tap
from tests.browser.visitors import axe_findings


async def test_an_evening_ends_clean_and_every_secret_can_be_reached(visit, server, game):
    await game.call("secret", label="Before")
    await game.referee.ok("start_evening", name="First night")
    about = {"character": game.borin}
    struck, other = [await game.play("blind", label=label) for label in ("Struck", "Other")]
    await game.referee.ok("void", call=struck, **about)
    await game.play("hidden", label="Left open", characters=[game.borin, game.sylva])
    referee = await visit(server.link(game.referee.key))
    television = await visit(server.link(game.spectator.key))
    await expect(television.locator(".stage-check")).to_contain_text("Waiting for 1 roll")

    await game.ann.ok("edit_character", name="Thorin", **about)
    await tap(referee, "End the evening")
    await expect(referee.get_by_label("Stop waiting for 1 roll: “Left open”")).to_be_checked()
    await finish(referee, "End the evening")
    screen = dialog(referee)
    await expect(screen.locator(".call-card", has_text="Struck")).to_contain_text("Void")
    await expect(screen.locator(".call-card", has_text="Left open")).to_contain_text(
        "Need not roll"
    )
    await expect(screen.locator(".tallies div").first).to_have_text("Checks3")
    await expect(screen.locator(".recap li")).to_contain_text("Thorin rolled")
    await expect(television.locator(".dash-stats")).to_contain_text("“First night”, which is over")
    assert await axe_findings(referee) == []

    await tap(referee, "Reveal all")
    await game.referee.ok("reveal", call=other)
    await game.referee.ok("start_evening", name="Second night")
    await expect(television.locator(".dash-stage")).to_contain_text("The dice are still")
    await finish(referee, "Reveal them all")
    revealed = [event["label"] for event in await game.bob.events("revealed")]
    assert revealed == ["Other", "Struck", "Left open"]
    assert (await game.spectator.ok("stats"))["stats"]["characters"] == {}

    await expect(screen).to_contain_text("Other times hold 1 more secret")
    await screen.get_by_label("Evening", exact=True).select_option(label="Outside any evening")
    await expect(screen.get_by_label("Pick Before")).to_be_visible()
    await tap(referee, "Reveal all")
    await finish(referee, "Reveal them all")
    await expect(screen).to_contain_text("Nothing is left behind the screen.")

    await finish(referee, "Close")
    await tap(referee, "End the evening")
    await game.referee.ok("start_evening", name="Third night")
    await expect(dialog(referee)).to_contain_text("“Second night” has already ended.")
    await expect(dialog(referee).get_by_role("button", name="End the evening")).to_be_disabled()
