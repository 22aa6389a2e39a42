import pytest
from playwright.async_api import expect

from tests.browser.moves import finish, tap
from tests.browser.visitors import PHONE, axe_findings, events_heard, sideways_scrollers
from tests.support.party import defined
from tests.support.wire import BORIN, POOL, nonce

pytestmark = pytest.mark.slow

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
LONG_NAME = "Wolfgang Amadeus Hieronymus <b>竜🎲</b>xx"


async def enter(game, faces, label):
    """An open 3d6 against Strength 12, which succeeds 20 times in 27."""
    await game.referee.ok("configure", physical_dice=True)
    await game.ann.ok("roll", call=await game.call(label=label), character=game.borin, faces=faces)


async def test_it_follows_a_check_from_the_call_to_the_ruling(visit, server, game):
    page = await visit(server.link(game.spectator.key), TELEVISION)
    stage = page.get_by_role("region", name="On the table")
    await expect(stage).to_contain_text("The dice are still")
    await expect(page.get_by_role("rowheader")).to_contain_text(["Borin", "Sylva"])

    easy = POOL | {"difficulty": "easy"}
    call = await game.play("hidden", easy, characters=[game.borin, game.sylva], label="Force it")
    await expect(stage).to_contain_text("Waiting for 1 roll")
    await expect(stage.locator('[data-standing="waiting"]')).to_contain_text("Sylva")
    await expect(stage.locator(".result-outcome")).to_have_text("Success")
    await expect(stage.get_by_role("img")).to_have_count(0)
    await expect(page.locator(".luck li, .faces")).to_have_count(0)

    await game.bob.ok("roll", call=call, character=game.sylva, nonce=nonce())
    await game.referee.ok("reveal", call=call)
    await expect(stage).to_contain_text("All have rolled")
    await expect(stage.locator(".result-words")).to_contain_text("within Strength 12: success")
    await expect(page.locator(".luck-count")).to_have_text(["1 of 1", "1 of 1"])

    await game.referee.ok("overrule", call=call, character=game.borin, success=False)
    await expect(stage.locator(".result")).to_have_attribute("data-outcome", "failure")
    cut_short = await game.play(characters=[game.borin, game.sylva])
    await game.referee.ok("cancel", call=cut_short)
    await expect(stage).to_contain_text("1 rolled, 1 did not")
    older = await game.call(label="Heave", verdict="all")
    await game.call(label="Newer")
    await game.ann.ok("roll", call=older, character=game.borin, nonce=nonce())
    await expect(stage.locator(".result-verdict")).to_contain_text("Heave")
    await game.referee.ok("kindle", source="Torch")
    await expect(page.locator(".clock")).to_contain_text("Torch6 turns")

    await tap(page, "Export")
    async with page.expect_download() as download:
        await finish(page, "Download")
    assert "within Strength 6" in (await (await download.value).path()).read_text("utf-8")


async def test_a_late_joiner_gets_the_same_figures_without_the_log(visit, server, game):
    early = await visit(server.link(game.spectator.key))
    await expect(early.locator(".charts")).to_contain_text("No dice have been seen")
    await enter(game, [6, 6, 1], "Slip")
    await enter(game, [1, 2, 6], "Climb")
    await game.play("secret", label="the chest bites")
    for number in range(120):
        await game.ann.ok("say", text=f"Line {number}")

    late = await visit(server.link(game.spectator.key))
    for page in (early, late):
        await expect(page.locator(".luck li")).to_have_text("Borin1 of 21.5 expected")
        await expect(page.locator(".face-count")).to_have_text(["2", "1", "0", "0", "0", "3"])
        await expect(page.locator(".upsets li")).to_have_text("26%Borin failed Slip")
        await expect(page.locator(".result-label")).to_have_text("Climb")
    assert len(events_heard(late)) < 60
    await game.ann.ok("edit_character", character=game.borin, name="Thorin")
    await expect(late.locator(".luck-name")).to_have_text("Thorin")

    await game.referee.ok("start_evening", name="Second night")
    await expect(late.locator(".stage-result")).to_contain_text("The dice are still")
    await expect(late.locator(".charts")).to_contain_text("No dice have been seen")


async def test_a_crowded_table_fits_a_television_a_laptop_and_a_phone(visit, server, game):
    names = [LONG_NAME, "Torchbearer", "Torchbearer", "Пётр", "Odo", "Pip", "Éowyn"]
    party = [
        (await game.ann.ok("add_character", **BORIN | {"name": n}))["character"] for n in names
    ]
    await game.referee.ok("kindle", source="Lantern")
    await game.ann.ok("roll_dice", text="10d20")
    await enter(game, [6, 6, 6], "Slip")
    everyone = [game.borin, game.sylva, *party]
    await game.referee.ok("reveal", call=await game.call("secret", characters=everyone))
    await game.call("blind")
    steep = POOL | {"difficulty": "impossible", "explode": True}
    call = await game.call("open", steep, party, "Drag the bronze idol up the stairs " * 2)
    await game.ann.ok("roll", call=call, character=party[0], nonce=nonce())

    page = await visit(server.link(game.spectator.key), TELEVISION)
    await expect(page.locator(".result-name")).to_have_text(LONG_NAME)
    await expect(page.locator(".progress")).to_contain_text("Torchbearer (2)")
    await expect(page.locator(".faces")).to_have_count(2)
    await expect(page.locator(".luck li")).to_have_count(9)
    for width, height in [(1920, 1080), (1366, 768)]:
        await page.set_viewport_size({"width": width, "height": height})
        for part in (".progress", ".result", ".dash-roster", ".charts"):
            await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert await axe_findings(page) == []
    for viewport in ({"width": 800, "height": 600}, PHONE["viewport"]):
        await page.set_viewport_size(viewport)
        assert await sideways_scrollers(page) == []
    assert await axe_findings(page) == []


async def test_a_verdict_is_one_headline_on_the_television_and_the_stream(visit, server, game):
    page = await visit(server.link(game.spectator.key), TELEVISION)
    overlay = await visit(f"{server.url}/overlay?seconds=0#{game.spectator.key}", beside=page)
    await expect(overlay.locator(".overlay")).to_have_attribute("data-status", "online")
    rule = {"name": "Sneak", "roll_high": True, "target": "referee", "keep": "worst"}
    await game.referee.ok("define_rule", rule=rule)
    fields = {"verdict": "half", "headlines": {"success": "the party slips past"}}
    party = [game.borin, game.sylva]
    call = await game.call("hidden", defined("sneak", against=1), party, "The guards", **fields)
    for wire, character in zip((game.ann, game.bob), party, strict=True):
        await wire.ok("roll", call=call, character=character, nonce=nonce())
    await game.referee.ok("overrule", call=call, character=game.borin, success=False)
    await game.referee.ok("reveal", call=call)
    await expect(page.locator('.result [data-status="proved"]')).to_have_count(1)
    headline = "1 of 2: the party slips past"
    await expect(page.locator(".stage-verdict")).to_have_text(headline)
    await expect(overlay.locator(".result").last).to_contain_text(headline)
    await page.reload()
    await expect(page.locator(".stage-verdict")).to_have_text(headline)

    await game.referee.ok("configure", physical_dice=True)
    call = await game.call("hidden", {"rule": "d6", "chance": 6}, party, "Race", verdict="contest")
    await game.ann.ok("roll", call=call, character=game.borin, faces=[1])
    await game.bob.ok("roll", call=call, character=game.sylva, nonce=nonce())
    await game.referee.ok("reveal", call=call)
    # The odds under a contest's headline are those of a roll, not of the win.
    await expect(overlay.locator(".result").last).to_contain_text("Success for Borin · As expected")
    await expect(page.locator(".roller-main", has_text="typed in")).to_contain_text("Borin")
