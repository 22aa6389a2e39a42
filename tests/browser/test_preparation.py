"""From a pasted page of notes to an encounter, and on to a second table."""

import tomllib

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, dialog, fill, finish, pick, tab, tap
from tests.browser.visitors import LAPTOP, PHONE, axe_findings

pytestmark = pytest.mark.slow

NOTES = """---
title: The Cellars
---
They flooded 3 years ago.

## Wandering monsters (d6)

| Roll | Monster |
|---|---|
| 1–2 | **[[1d1+4]] goblins** with [[Pockets]] |
| 4–6 | Goblins (1d1+4), carrying [[Pockets]] |

## Pockets (d2)
1. a bent spoon
2. a bent spoon
"""


async def test_pasted_notes_become_an_encounter_and_go_to_a_second_table(visit, game):
    page = await visit(game.server.link(game.referee.key), LAPTOP)
    ann = await visit(game.server.link(game.ann.key), PHONE)
    await tap(page, "Paste your tables…")
    await fill(dialog(page), {"Your notes": NOTES.replace("(d2)", "(d4)")})
    await fill(dialog(page), {"Name of Pockets": "Loot", "Folder": "Level 1"})
    await fill(dialog(page), {"Your notes": NOTES})
    await expect(dialog(page).locator("code")).to_have_text(["1d6", "1d2"])
    await expect(page.get_by_label("Name of Pockets")).to_have_value("Loot")
    stray = {"name": "stray.txt", "mimeType": "text/plain", "buffer": b"1 a\n2 b"}
    await page.get_by_label("Or a file").set_input_files(stray)
    await finish(page, "Cancel")
    await expect(page.get_by_label("Your notes")).to_have_value(NOTES)
    await expect(dialog(page).get_by_text("1d6 can roll 3, with no row.")).to_be_visible()
    await dialog(page).get_by_label("Settle Wandering monsters").select_option("mend")
    assert await axe_findings(page) == []
    await finish(page, "Add 2 tables")

    await tap(page, "Preparation", "New foe")
    await expect(dialog(page).get_by_label("Folder")).to_have_attribute("placeholder", "Unfiled")
    await fill(dialog(page), {"Name": "Goblin", "Armour class": 6, "Damage": "banana"})
    await tap(dialog(page), "Save")
    await expect(dialog(page).get_by_label("Damage")).to_have_attribute("aria-invalid", "true")
    await fill(dialog(page), {"Damage": "1d4"})
    await finish(page, "Save")
    await tap(page, "Adjust Wandering monsters", "Edit the table")
    await expect(dialog(page).get_by_label("Monsters come from")).to_have_value(
        "Wandering monsters table"
    )
    await fill(dialog(page), {"Score": 6})
    await finish(page, "Save")

    await tap(page, "Next turn", "Next turn")
    card = page.get_by_role("region", name="Rolled by the clock")
    await expect(card.locator(".band")).to_contain_text("a bent spoon")
    rolled = ["Distance in feet", "Surprise: Party", "Surprise: Monsters", "Reaction"]
    await expect(card.locator("dt")).to_have_text(rolled)
    assert "oblin" not in "".join(ann.heard)
    await tap(page, "Next turn", "Next turn")
    await expect(card.get_by_text("· Wandering monsters")).to_contain_text(["Turn 4", "Turn 2"])
    await tap(page, "Behind the screen")
    await expect(dialog(page).locator(".meeting")).to_have_count(2)
    await expect(dialog(page).locator(".meeting button")).to_have_count(0)
    await finish(page, "Close")
    await tap(card, "Seen")
    await tap(page, "Next turn", "Next turn")
    elsewhere = await visit(game.server.link(game.referee.key))
    latest = elsewhere.locator(".clock-alerts").get_by_text("Turn 6 · Wandering monsters")
    await expect(latest).to_be_visible()
    offers = [card.locator(".meeting button"), page.locator(".log .meeting button").last]
    await game.referee.ok("add_foes", foes=[{"name": "Goblin"}, {"name": "Goblin"}])
    for offer in offers:
        await expect(offer).to_contain_text("Players see Goblin C ×5")
    await game.referee.ok("end_encounter")
    for offer in offers:
        await expect(offer).to_contain_text("Players see Goblin ×5")
    await card.get_by_role("button", name="Make it the encounter").dblclick(delay=80)
    await expect(card).to_be_hidden()
    await expect(latest).to_be_hidden()
    (foe,) = (await game.state(game.referee))["foes"]
    assert (foe["name"], foe["number"], foe["armour_class"], foe["damage"]) == (
        "Goblin",
        5,
        6,
        "1d4",
    )

    await tap(page, "New saved check")
    room = {
        "Label": "The lid",
        "Private name": "R5 poison needle",
        "Private note": "Old\nand rusty",
    }
    await fill(dialog(page), room | {"Folder": "Level 1"})
    await pick(dialog(page), "Open")
    await finish(page, "Save")
    await tap(page, "Level 1 3", "R5 poison needle (Open)")
    await expect(ann.get_by_text("The lid").first).to_be_visible()
    assert not any(word in "".join(ann.heard) for word in ("needle", "rusty", "spoon", "Level 1"))

    await button(page, "Reveal Wandering monsters").last.click()
    await expect(dialog(page)).to_contain_text("The fight with Goblin is not over")
    await finish(page, "Reveal it")
    revealed = page.locator(".log .free-roll", has_text="Revealed").first
    await expect(revealed.locator("dt")).to_have_text(rolled)
    await expect(ann.locator(".log .band")).to_contain_text("a bent spoon")
    assert "Distance" not in "".join(ann.heard)
    # Only the referee has the distance and the rest, so only their card stays hatched.
    await expect(revealed).to_contain_class("is-private")
    await expect(ann.locator(".log .free-roll.is-private")).to_have_count(0)

    await tap(page, "Edit R5 poison needle")
    await fill(dialog(page), {"Private note": "Oiled"})
    await game.referee.ok("rename_folder", folder="Level 1", name="Cellar")
    await finish(page, "Save")
    await expect(page.locator(".folder")).to_contain_text(["Cellar 3"])
    await game.referee.ok("rename_folder", folder="Cellar", name="Level 1")

    await tap(page, "Folder Level 1", "Reorder what is in it", "Move R5 poison needle up")
    await expect(dialog(page).locator("li")).to_have_text(
        ["Wandering monsters table", "R5 poison needle", "Loot"]
    )
    await finish(page, "Close")
    await tap(page, "Folder Level 1", "Delete")
    await expect(dialog(page)).to_contain_text("The 3 things")
    for number in range(200):
        check = {
            "kind": "check",
            "label": f"Door {number}",
            "secrecy": "open",
            "check": {"rule": "door"},
        }
        await game.referee.post("prepare", prepared=check, folder="Level 1" * (number % 2))
    await expect(button(dialog(page), "Delete")).to_be_disabled()
    await finish(page, "Cancel")
    await page.get_by_label("Filter the folders").fill("door 199")
    await expect(page.locator(".folder-list .saved")).to_have_text(["Door 199"])
    await page.get_by_label("Filter the folders").fill("")
    for name in (
        "Next turn",
        "Listen (Secret)",
        "Reaction (Secret)",
        "Wandering monsters (Secret)",
    ):
        await expect(button(page, name)).to_be_in_viewport(ratio=0.9)
    await game.referee.ok("discard", item="door")
    await game.referee.ok("delete_rule", rule="climb")
    await tap(page, "Adjust Wandering monsters", "Edit the table")
    await fill(dialog(page), {"Label": "Patrols"})
    await finish(page, "Save")

    async def saved_file():
        async with page.expect_download() as saving:
            await tap(page, "Preparation", "Save it all as a file")
        return tomllib.loads((await (await saving.value).path()).read_text(encoding="utf-8"))

    first = await saved_file()
    await tap(page, "Preparation", "New table from this one")
    # The page is reloaded once the new table is filled, before it hears so.
    await page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (frame) {
                send.call(this, frame);
                if (frame.includes("import_preparation")) this.onmessage = () => location.reload();
            };
        }"""
    )
    await fill(dialog(page), {"Name": "Tuesdays"})
    await tap(page, "Open the new table")
    await expect(page.get_by_text("“Tuesdays” was not finished")).to_be_visible()
    await tap(page, "Preparation", "New table from this one")
    await expect(dialog(page)).to_contain_text("This finishes “Tuesdays”")
    await fill(dialog(page), {"Name": "Thursdays"})
    await tap(page, "Open the new table")
    await expect(page.get_by_role("heading", name="Thursdays")).to_be_visible()
    assert await saved_file() == first | {"name": "Thursdays"}
    await tap(page, "Settings")
    await tab(dialog(page), "Rules")
    await expect(button(page, "Edit Morale").last).to_be_attached()
    await expect(dialog(page)).not_to_contain_text("Climb")


async def test_a_dropped_table_that_is_larger_than_a_message_can_be_edited(visit, game):
    page = await visit(game.server.link(game.referee.key), LAPTOP)
    notes = "# Omens\n" + "".join(f"{n} Omen {n} {'x' * 150}\n" for n in range(1, 1001))
    dropped = await page.evaluate_handle(
        """(text) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "omens.md"));
            return transfer;
        }""",
        notes,
    )
    await page.locator(".dungeon").dispatch_event("drop", {"dataTransfer": dropped})
    await finish(page, "Add 1 table")
    await tap(page, "Tables 1", "Adjust Omens", "Edit the table")
    await fill(dialog(page), {"Label": "Portents", "Dice": "1d1+999"})
    await finish(page, "Save")
    await tap(page, "Portents (Secret)")
    await expect(page.locator(".log .band")).to_contain_text("Omen 1000 x")
    await expect(button(page, "Tables 1")).to_be_visible()
