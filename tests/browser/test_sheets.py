"""Sheets: editing them from two devices, rolling from them, and importing them again."""

from playwright.async_api import expect

from tests.browser.moves import button, card, dialog, fill, finish, pick, tab, tap
from tests.browser.visitors import PHONE, axe_findings, sideways_scrollers
from tests.support.proxy import Proxy


async def test_a_player_edits_a_sheet_and_rolls_from_it(visit, game):
    page = await visit(game.server.link(game.ann.key), PHONE)
    await tab(page, "Party")
    await tap(page, "Edit Borin")
    bow = {"name": "Bow", "text": "1d6"}
    await game.ann.ok("edit_character", character=game.borin, save_rolls=[bow])

    await fill(dialog(page), {"Class": "Bard"})
    await expect(dialog(page)).to_contain_text("no table for the class “Bard”")
    await fill(dialog(page), {"Class": "Thief", "Level": 3})
    await page.get_by_text("Saves, THAC0 and skills").click()
    await expect(page.get_by_label("Open locks", exact=True)).to_have_attribute("placeholder", "25")
    await page.get_by_text("Armour class and weapons").click()
    await tap(page, "Add a weapon", "Add a saved roll")
    await fill(dialog(page), {"Save vs breath": 9, "Armour class": 6, "Name of weapon 1": "Dagger"})
    await fill(dialog(page), {"Name of saved roll 1": "Fruit", "Dice of saved roll 1": "banana"})
    await tap(dialog(page), "Save")
    await expect(page.get_by_label("Dice of saved roll 1")).to_have_attribute(
        "aria-invalid", "true"
    )
    assert await axe_findings(page) + await sideways_scrollers(page) == []
    await fill(dialog(page), {"Dice of saved roll 1": "1d4"})
    await finish(page, "Save")
    sheet = (await game.bob.last("character_changed"))["sheet"]
    assert [roll["name"] for roll in sheet["rolls"]] == ["Bow", "Fruit"]
    assert (sheet["numbers"], sheet["weapons"][0]["name"]) == ({"save_breath": 9}, "Dagger")

    await button(page, "Breath 9: Save vs breath").dblclick()
    await expect(card(page, "Save vs breath")).to_contain_text("Proved")
    assert len(await game.bob.events("rolled")) == 1


async def test_importing_again_updates_and_a_mistake_is_removed(visit, game):
    page = await visit(game.server.link(game.referee.key))
    await tab(page, "Party")
    await tap(page, "Import")
    text = "Name,Class,Level,HP,STR,INT,WIS,DEX,CON,CHA\nBorin,,4,20,12,none,9,3,16,7\n"
    text += "Łucja Żmijewska,Cleric,1,4,9,9,9,9,9,9"
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    await page.get_by_label("A file").set_input_files(file)
    await expect(dialog(page)).to_contain_text("Already here: level from 1 to 4")
    await expect(dialog(page).get_by_role("cell", name="kept")).to_have_count(1)
    await expect(dialog(page)).to_contain_text("Left out: HP")
    await page.get_by_label("Read as").select_option("cp1252")
    await expect(dialog(page)).to_contain_text("£ucja")
    await page.get_by_label("Read as").select_option("cp1250")
    await expect(dialog(page)).to_contain_text("Łucja")
    await finish(page, "Add 1 and update 1")
    await expect(page.locator(".sheet .name")).to_have_text(["Borin", "Sylva", "Łucja Żmijewska"])
    await tap(page, "Edit Łucja Żmijewska", "Remove")
    await finish(page, "Remove the character")
    await expect(page.locator(".sheet .name")).to_have_text(["Borin", "Sylva"])
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_what_is_typed_in_a_dialog_is_kept_until_it_is_sent(visit, game):
    page = await visit(game.server.link(game.ann.key), PHONE)
    await tap(page, "Propose")
    await fill(dialog(page), {"What do you try": "I lever the lid"})
    await finish(page, "Close")
    await tab(page, "Party")
    await tap(page, "New character")
    await fill(dialog(page), {"Name": "Pip", "Strength": 9})
    await game.referee.ok("configure", sheets_locked=True)
    await pick(dialog(page), "Roll 3d6 in order")
    await tap(page, "Roll the character")
    await expect(dialog(page).get_by_role("alert")).to_contain_text("locked")
    await game.referee.ok("configure", sheets_locked=False)

    await page.reload()
    await tap(page, "Propose")
    await expect(dialog(page).get_by_role("textbox")).to_have_value("I lever the lid")
    await finish(page, "Ask the referee")
    await tap(page, "Propose")
    await expect(dialog(page).get_by_role("textbox")).to_be_empty()
    await finish(page, "Close")

    await tab(page, "Party")
    await tap(page, "New character")
    await expect(button(page, "Roll the character")).to_be_visible()
    await pick(dialog(page), "Type the scores")
    await expect(dialog(page).get_by_label("Strength")).to_have_value("9")
    await pick(dialog(page), "Roll 3d6 in order")
    await finish(page, "Roll the character")
    await expect(button(page, "Edit Pip")).to_be_visible()
    await tap(page, "New character")
    await expect(dialog(page).get_by_label("Name")).to_be_empty()


async def test_editing_what_waits_in_the_outbox_spares_a_later_draft(visit, game):
    with Proxy(game.server.port) as proxy:
        page = await visit(f"http://127.0.0.1:{proxy.port}/#{game.ann.key}", PHONE)
        await tab(page, "Party")
        await tap(page, "New character")
        await pick(dialog(page), "Roll 3d6 in order")
        await fill(dialog(page), {"Name": "Pip"})
        await finish(page, "Close")
        proxy.stall()
        proxy.cut()
        await expect(page.get_by_text("Offline.")).to_be_visible()
        summary = page.locator(".outbox summary")

        for opener, label in [("New character", "Name"), ("Propose", "What do you try")]:
            field = dialog(page).get_by_label(label).first
            send = dialog(page).locator(".dialog-foot .primary")
            await tap(page, opener)
            await field.fill("First")
            await send.click()
            await tap(page, opener)
            await field.fill("Second")
            await finish(page, "Close")

            await summary.click()
            await page.get_by_role("button", name="Edit: ").last.click()
            await expect(field).to_have_value("First")
            await field.fill("First, mended")
            await send.click()
            await expect(page.get_by_role("dialog")).to_have_count(0)
            if await page.get_by_role("list", name="Outbox").is_visible():
                await summary.click()
            await tap(page, opener)
            await expect(field).to_have_value("Second")
            await finish(page, "Close")


async def test_a_file_that_is_mended_and_picked_again_is_read_again(visit, game, tmp_path):
    page = await visit(game.server.link(game.referee.key))
    await tab(page, "Party")
    await tap(page, "Import")
    for name in ("Pipp", "Pip the Bold"):
        text = f"Name,STR,INT,WIS,DEX,CON,CHA\n{name},9,9,9,9,9,9\n"
        (tmp_path / "party.csv").write_text(text, encoding="utf-8")
        await page.get_by_label("A file").set_input_files(tmp_path / "party.csv")
        await expect(dialog(page)).to_contain_text(name)
