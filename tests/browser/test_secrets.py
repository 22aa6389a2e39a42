import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.moves import (
    button,
    call,
    card,
    dialog,
    fill,
    make_character,
    open_table,
    pick,
    roll,
    say,
    sit_down,
    tab,
    tap,
)
from tests.browser.visitors import PHONE, events_heard
from tests.support.wire import BORIN, SYLVA

RULES = ("Pool", "d6", "Target 5", "d20", "Door")
NEVER_WHILE_WITHHELD = {"check", "terms", "odds", "total", "text", "salt", "seed", "note"}
NOTE = "the lid is trapped"


def fields_of(value):
    if isinstance(value, dict):
        return set(value).union(*map(fields_of, value.values()))
    return set().union(*map(fields_of, value)) if isinstance(value, list) else set()


def assert_nothing_leaked(page):
    assert not re.search(f"Secret|{NOTE}", "".join(page.heard))
    events = events_heard(page, "called") + events_heard(page, "rolled")
    withheld = [event for event in events if event["secrecy"] != "open"]
    assert len({event["label"] for event in withheld}) == 2 * len(RULES)
    for event in withheld:
        forbidden = set(NEVER_WHILE_WITHHELD)
        if event["secrecy"] == "blind":
            forbidden |= {"dice", "success", "rule", "ability"}
        elif "Pool" in event["label"]:
            forbidden |= {"dice", "sides"}
        assert not fields_of(event) & forbidden, event


@pytest.mark.slow
async def test_every_rule_at_every_secrecy_through_a_reveal_and_a_restart(visit, serve):
    server = serve()
    referee, links = await open_table(visit, server.url)
    ann = await sit_down(visit, links["Players"], "Ann")
    bob = await sit_down(visit, links["Players"], "Bob")
    spectator = await visit(links["Spectators"])
    await make_character(ann, BORIN)
    await make_character(bob, SYLVA)
    await expect(referee.locator(".chances b")).to_have_count(2)
    others = (ann, bob, spectator)

    for rule in RULES:
        await pick(referee, rule)
        for secrecy in ("Secret", "Open", "Hidden", "Blind"):
            label = f"{secrecy} {rule}"
            await tap(referee, "Add a note")
            await fill(referee, {"Private note": NOTE})
            await call(referee, label, secrecy)
            if secrecy != "Secret":
                await roll(ann, "Borin")
                await roll(bob, "Sylva")
            outcomes = card(referee, label).locator(".outcome")
            await expect(outcomes).to_have_count(2)
            if secrecy != "Secret":
                known = ["Rolled"] * 2 if secrecy == "Blind" else await outcomes.all_inner_texts()
                await expect(card(spectator, label).locator(".outcome")).to_have_text(known)

    await ann.reload()
    await expect(card(ann, "Blind Door")).to_be_visible()
    for page in others:
        assert_nothing_leaked(page)

    for label in ("Secret Pool", "Blind d20"):
        await tap(referee, f"Reveal {label}")
        for rolled in events_heard(referee, "rolled"):
            if rolled["label"] == label:
                for page in others:
                    await expect(card(page, label)).to_contain_text(rolled["text"])

    await call(referee, "After the quake", "Pool", "Difficult", "Hidden")
    await roll(ann, "Borin")
    server.kill()
    await expect(bob.get_by_text("Offline.")).to_be_visible()
    await tap(bob, "Roll for Sylva")
    server.start()
    for page in (referee, *others):
        await expect(card(page, "After the quake").locator(".outcome")).to_have_count(2)
        await expect(page.get_by_text("Offline.")).to_be_hidden()
    await expect(card(referee, "After the quake").locator(".die")).to_have_count(10)
    for page in others:
        last = [event for event in events_heard(page) if event.get("label") == "After the quake"]
        assert not fields_of(last) & (NEVER_WHILE_WITHHELD | {"dice"})
        assert NOTE not in "".join(page.heard)


async def test_hidden_pools_of_five_and_eight_dice_look_and_move_alike(visit, game):
    page = await visit(game.server.link(game.ann.key), PHONE, reduced_motion="no-preference")
    await expect(button(page, "Propose")).to_be_visible()
    await page.evaluate("""() => {
        window.moved = [];
        addEventListener("animationstart", (event) => moved.push(event.animationName));
    }""")
    seen = []
    for difficulty in ("difficult", "impossible"):
        page.heard.clear()
        await game.call("hidden", {"rule": "pool", "ability": "dex", "difficulty": difficulty})
        await expect(button(page, "Roll for Borin")).to_be_visible()
        asked = await page.locator(".dock").inner_html()
        await roll(page, "Borin")
        await expect(page.locator(".dock seal-badge")).to_have_attribute("data-status", "sealed")
        await page.wait_for_function("() => moved.length >= 2")
        moved = await page.evaluate("moved.splice(0)")
        shown = (await page.locator(".dock").inner_html()).replace(" landing", "")
        # Cursors grow, whatever is hidden.
        sizes = [len(json.dumps(event | {"cursor": ""})) for event in events_heard(page)]
        seen.append((asked, shown, moved, sizes))
    assert seen[0] == seen[1]
    assert "Failure" in seen[0][1]


async def test_private_dice_whispers_and_the_preview(visit, game):
    ann = await visit(game.server.link(game.ann.key), PHONE)
    referee = await visit(game.server.link(game.referee.key))

    await say(ann, "/gmr 700+1d1 # pickpocket")
    await say(ann, "/br 800+1d1 # sneak")
    await ann.get_by_label("Send to").select_option(label="To referee")
    await say(ann, "I keep the ring")
    await expect(ann.locator(".total")).to_have_text(["701"])
    await expect(referee.locator(".total")).to_have_text(["701", "801"])
    await expect(referee.locator(".whisper")).to_contain_text("I keep the ring")
    await tap(referee, "Listen (Secret)")
    await game.play("blind", label="Disarm")

    await tap(referee, "Preview")
    preview = dialog(referee).frame_locator("iframe")
    await expect(card(preview, "Disarm").locator(".outcome")).to_have_text("Rolled")
    await expect(preview.locator(".log")).not_to_contain_text(re.compile("Listen|ring|701|sneak"))
    await expect(preview.get_by_role("textbox")).to_have_count(0)
    await pick(referee, "Dashboard")
    await expect(preview.get_by_role("heading", name="The party")).to_be_visible()
    await referee.keyboard.press("Escape")

    await tap(ann, "Search the log")
    await dialog(ann).get_by_label("Outcome").select_option("success")
    await expect(dialog(ann).get_by_text("Nothing matches.")).to_be_visible()
    await dialog(ann).get_by_label("Outcome").select_option("failure")
    await expect(dialog(ann).locator("[aria-busy=false]")).to_have_text("Nothing matches.")
    await ann.keyboard.press("Escape")
    await tab(ann, "Table")
    await tap(ann, "Reveal pickpocket")
    assert (await game.bob.until(kind="dice_revealed"))["throw"]["total"] == 701
    assert '"total":801' not in "".join(ann.heard)
