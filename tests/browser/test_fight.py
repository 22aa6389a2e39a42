"""A trap and a whole fight, with a referee, two phones, the dashboard and the overlay."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, card, dialog, fill, finish, pick, roll, tab, tap
from tests.browser.visitors import PHONE, axe_findings, sideways_scrollers
from tests.support.campaign import exported
from tests.support.server import tableside
from tests.support.wire import SYLVA

pytestmark = pytest.mark.slow

_COUNT_TAPS = """() => {
    window.taps = 0;
    addEventListener("pointerdown", () => window.taps++, { capture: true });
}"""
_SCROLLS = "(panel) => panel.scrollHeight > panel.clientHeight"


async def taps_since(page):
    return await page.evaluate("[window.taps, (window.taps = 0)][0]")


async def seven_characters(game):
    weapons = [{"name": "Axe", "damage": "1d8"}, {"name": "Sling", "missile": True}]
    await game.ann.ok("edit_character", character=game.borin, armour_class=4, weapons=weapons)
    await game.bob.ok("edit_character", character=game.sylva, **{"class": "Thief"})
    for name in ("Pip", "Odo", "Maelis", "Hob", "Gerda"):
        await game.referee.ok("add_character", **SYLVA | {"name": name}, armour_class=6)


async def spring_the_trap(game, referee, ann, bob, dashboard):
    await pick(referee, "Skill")
    await referee.get_by_role(
        "button", name=re.compile("^Sylva alone, .*traps", re.I)
    ).first.click()
    await referee.locator(".call-button").click()
    assert await taps_since(referee) == 3
    await roll(bob, "Sylva")
    await expect(bob.locator(".dock .outcome")).to_have_text("Rolled")
    await expect(dashboard.locator(".result")).to_have_attribute("data-outcome", "unknown")

    await pick(referee, "Save")
    await tap(referee, "Breath")
    await referee.locator(".call-button").click()
    assert await taps_since(referee) == 3
    await roll(ann, "Borin")
    await roll(bob, "Sylva")
    await expect(dashboard.locator(".stage-check")).to_contain_text("Waiting for 5 rolls")
    await game.referee.ok("cancel", call=(await game.referee.last("called"))["call"])


async def test_a_trap_and_a_whole_fight(visit, server, game, tmp_path):
    await seven_characters(game)
    referee = await visit(server.link(game.referee.key))
    ann, bob = [await visit(server.link(wire.key), PHONE) for wire in (game.ann, game.bob)]
    dashboard = await visit(server.link(game.spectator.key))
    overlay = await visit(f"{server.url}/overlay?seconds=0#{game.spectator.key}")
    for page in (referee, ann):
        await page.evaluate(_COUNT_TAPS)
    await spring_the_trap(game, referee, ann, bob, dashboard)

    await tab(referee, "Fight")
    await tap(referee, "Put up foes")
    goblins = {"Name": "Goblins", "Number": 6, "Armour class": 17, "THAC0": 11, "Morale": 7}
    await fill(dialog(referee), goblins | {"Damage": "1-6"})
    await tap(referee, "Put them up")
    await expect(dialog(referee).locator(".field-problem")).to_contain_text("Damage: “1-6” would")
    await fill(dialog(referee), {"Damage": "1d12"})
    await finish(referee, "Put them up")
    await tap(referee, "Sylva needs AC")
    await fill(dialog(referee), {"Armour class": 7})
    await finish(referee, "Save to the sheet")
    await fill(referee, {"Party: initiative": 6})

    await taps_since(referee)
    await tap(referee, "Next round")
    assert await taps_since(referee) == 1
    await expect(dashboard.locator(".stage-fight")).to_have_text(
        "Goblins ×6Round 1 · The party goes first"
    )
    await expect(overlay.locator(".result").last).to_contain_text("The party goes first")
    await expect(bob.locator(".round-card")).to_contain_text("Round 1")

    await taps_since(ann)
    await game.referee.events()
    await tap(ann, "Axe", "Attack Goblins ×6")
    attack = await game.referee.until(kind="rolled")
    assert (await taps_since(ann), await taps_since(referee)) == (2, 0)
    # A natural 20 hits whatever the armour, so its card would not give the armour class.
    while not attack["success"] or attack["dice"] == [20]:
        await tap(ann, "Attack Goblins ×6")
        attack = await game.referee.until(kind="rolled")
    hit = f"Hit for {attack['blow']['damage']}"
    await expect(ann.locator(".dock .outcome")).to_have_text(hit)
    await expect(card(bob, "Axe against Goblins")).to_contain_text(hit)
    for page in (dashboard, overlay):
        await expect(page.locator(".result-outcome").last).to_have_text(hit)
    await expect(button(ann, "Attack Goblins ×6")).to_be_in_viewport(ratio=1)
    assert await sideways_scrollers(ann) == []
    assert await axe_findings(ann) == []

    await tap(referee, "Attack by Goblins")
    await expect(card(ann, "Attack by Goblins").locator(".roller")).to_have_count(6)
    # The headline is a running total, so wait for the last blow before reading it.
    await expect(card(ann, "Attack by Goblins").locator(".roller").last).to_contain_text(
        re.compile("Hit|Miss")
    )
    wounds = await card(ann, "Attack by Goblins").locator(".headline").inner_text()
    for page in (dashboard, overlay):
        await expect(page.locator(".result-volley .result-outcome")).to_have_text(wounds)
    await tap(referee, "One fewer of Goblins")
    await expect(button(bob, "Attack Goblins ×5")).to_be_visible()
    await taps_since(referee)
    await tap(referee, "Morale of Goblins")
    assert await taps_since(referee) == 1
    await expect(referee.locator(".foe-news")).to_have_text(re.compile("Holds|Breaks"))
    await tap(card(referee, "Morale"), "Rule on Goblins")
    await expect(dialog(referee)).to_contain_text(re.compile("Overrule: (holds|breaks)"))
    await finish(referee, "Close")
    assert not await referee.get_by_role("group", name="The fight").evaluate(_SCROLLS)
    assert await axe_findings(referee) == []
    for page in (ann, bob, dashboard, overlay):
        assert not re.search(r"Armour class 17|THAC0 11|\b1d12\b|Morale 7", "".join(page.heard))

    await card(referee, "Axe against Goblins").get_by_role("button", name="Reveal").click()
    await expect(dialog(referee)).to_contain_text("The fight with Goblins is not over")
    await finish(referee, "Cancel")
    await tap(referee, "End the fight")
    await finish(referee, "End the fight")
    await expect(ann.locator(".attack-strip")).to_have_count(0)
    await card(referee, "Axe against Goblins").get_by_role("button", name="Reveal").click()
    proved = card(ann, "Axe against Goblins")
    await expect(proved).to_contain_text("Armour class 17")
    await expect(proved.locator("seal-badge")).to_have_attribute("data-status", "proved")
    (tmp_path / "log.jsonl").write_text(await exported(game.spectator), "utf-8")
    assert tableside("verify", tmp_path / "log.jsonl").stdout.startswith("1 proved")


async def test_the_recap_warns_of_a_fight_only_if_a_secret_is_about_it(visit, game):
    (foe,) = (await game.referee.ok("add_foes", foes=[{"name": "Goblins", "morale": 7}]))["foes"]
    await game.referee.ok("roll_dice", text="1d6", visibility="referee")
    referee = await visit(game.server.link(game.referee.key))
    await tap(referee, "Behind the screen")
    await expect(dialog(referee)).to_contain_text("Still secret: 1")
    await expect(dialog(referee)).not_to_contain_text("is not over")
    await game.referee.ok("check_morale", foe=foe)
    await expect(dialog(referee)).to_contain_text("The fight with Goblins is not over")


async def test_a_second_roll_that_met_the_same_foes_is_warned_of(visit, game):
    cellars = {"kind": "table", "label": "Cellars", "dice": "1d1", "encounter": True}
    cellars |= {"visibility": "referee", "bands": [{"up_to": 1, "label": "2 goblins AC 6"}]}
    item = (await game.referee.ok("prepare", prepared=cellars))["item"]
    await game.referee.ok("add_foes", foes=[{"name": "Goblins"}])
    await game.referee.ok("roll_table", item=item)
    referee = await visit(game.server.link(game.referee.key))
    await tap(referee, "Behind the screen")
    await expect(dialog(referee)).to_contain_text("The fight with Goblins is not over")


async def test_the_show_warns_of_a_fight_and_only_the_fight_in_question_is_ended(visit, game):
    await seven_characters(game)
    await game.referee.ok("add_foes", foes=[{"name": "Goblins", "number": 2}])
    referee = await visit(game.server.link(game.referee.key))
    overlay = await visit(game.server.link(game.spectator.key).replace("/#", "/overlay#"))
    await tab(referee, "Fight")
    await tap(referee, "Attack by Goblins")
    await expect(overlay.locator(".result-volley")).to_contain_text("of 2 hit")
    await expect(overlay.locator(".result-surprise")).to_have_count(0)
    await tap(referee, "Rule on Goblins 1")
    await expect(dialog(referee)).to_contain_text(re.compile("Overrule: (hit|miss)"))
    await finish(referee, "Void the roll")
    await expect(overlay.locator(".result-volley")).to_contain_text("of 1 hit")
    await tap(referee, "Behind the screen", "Start the closing show")
    show = referee.get_by_role("dialog", name="The closing show")
    await expect(show).to_contain_text("The fight with Goblins is not over")
    await tap(show, "Reveal")
    rarest = overlay.locator(".result-volley .result-surprise")
    await expect(rarest).to_contain_text(re.compile("(Hit|Miss) by Goblins 2 · .*% chance"))

    await referee.reload()
    await tab(referee, "Fight")
    await expect(referee.locator(".foe-news")).to_have_text(re.compile("takes|No hits"))
    await tap(referee, "Next round")
    await expect(referee.locator(".foe-news")).to_have_text("")
    await tap(referee, "End the fight")
    await game.referee.ok("end_encounter")
    await game.referee.ok("add_foes", foes=[{"name": "Ogre", "number": 1}])
    await expect(button(dialog(referee), "End the fight")).to_be_disabled()


async def test_every_quick_tap_counts_a_foe(visit, game):
    await game.referee.ok("add_foes", foes=[{"name": "Goblins", "number": 8}])
    referee = await visit(game.server.link(game.referee.key))
    await referee.get_by_role("tab", name="Fight").click()
    for label, taps, left in (("One fewer", 3, "5"), ("One more", 2, "7")):
        await referee.get_by_role("button", name=f"{label} of Goblins").click(click_count=taps)
        await expect(referee.locator(".foe-number b")).to_have_text(left)

    await tap(referee, "Settings")
    await dialog(referee).get_by_role("tab", name="Rules").click()
    await tap(referee, "Edit Attack")
    await dialog(referee).get_by_label("The number to meet").select_option("bonus")
    await expect(dialog(referee)).to_contain_text("at or over Armour class, helped by Attack bonus")
    await expect(dialog(referee)).to_contain_text("keep their figures")
    await dialog(referee).get_by_label("The name of the referee's number").fill("Ascending AC")
    await finish(referee, "Save")
    await tap(referee, "Edit Attack")
    await dialog(referee).get_by_label("The number to meet").select_option("sheet_minus_referee")
    await expect(dialog(referee)).to_contain_text("at or over THAC0 less")
    await dialog(referee).get_by_label("The number to meet").select_option("bonus")
    await finish(referee, "Save")
    await finish(referee, "Close")
    await expect(referee.get_by_role("group", name="The fight")).to_contain_text("Attack bonus")
    await tap(referee, "Put up foes")
    for name, usual in (("Ascending AC", "10"), ("Attack bonus", "0")):
        await expect(dialog(referee).get_by_label(name)).to_have_value(usual)


async def test_a_card_says_that_an_attack_die_is_hidden_only_if_it_is(visit, game):
    await game.ann.ok("edit_character", character=game.borin, armour_class=4)
    await game.referee.ok("add_foes", foes=[{"name": "Eel"}, {"name": "Ogre"}])
    eel, ogre = (await game.referee.last("foes_changed"))["foes"]
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await game.referee.ok("foes_attack", foe=eel["id"], targets=[game.borin])
    await expect(card(ann, "Attack by Eel")).to_contain_text("The die stays hidden")

    rule = {"id": "attack", "name": "Attack", "roll_high": True, "hidden_shows": "dice"}
    await game.referee.ok(
        "define_rule", rule=rule | {"target": "sheet_minus_referee", "number": "thac0"}
    )
    await game.referee.ok("foes_attack", foe=ogre["id"], targets=[game.borin])
    shown = card(ann, "Attack by Ogre")
    await expect(shown.get_by_role("img", name="d20")).to_be_visible()
    await expect(shown).to_contain_text("The difficulty is hidden")
