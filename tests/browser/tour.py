"""A walk through every page and dialog. Each tour yields the name of every place that it stops."""

from playwright.async_api import expect

from tests.browser.moves import button, dialog, fill, pick, tab, tap
from tests.support.wire import CHECKS, POOL, nonce

PASTED_PARTY = "Name,Class,STR,INT,WIS,DEX,CON,CHA\nBrother Odo,Cleric,11,10,16,8,13,12"


async def furnish(game):
    """Play far enough that every kind of entry, card and chart has something to show."""
    referee, ann, both = game.referee, game.ann, [game.borin, game.sylva]
    await referee.ok("configure", physical_dice=True)
    await referee.ok("start_evening", name="Down the well")
    await referee.ok("roll_character", name="Old Gaffer", npc=True)
    await game.bob.ok("roll_character", name="Torchbearer")
    await ann.ok("edit_character", character=game.borin, rolls=[{"name": "Axe", "text": "1d20+1"}])
    await referee.ok("kindle", source="Torch")
    await referee.ok("roll_table", item="wandering")
    await referee.ok("advance_turn")
    await referee.ok("roll_table", item="surprise")
    await ann.ok("say", text="I have [[1d6]] spikes left.", character=game.borin)
    await ann.ok("say", text="/w gm I pocket the ring")
    await ann.ok("roll_dice", text="4d6kh3 + 1d8", visibility="referee")
    await referee.ok("add_note", text="The ring is cursed.")
    for secrecy, check in zip(("secret", "blind", "hidden"), CHECKS[1:], strict=False):
        await game.play(secrecy, check, label="Study the altar", note="It is hollow")
    voided = await game.call(check=POOL | {"explode": True}, label="Bend the bars")
    await ann.ok("roll", call=voided, character=game.borin, nonce=nonce())
    await referee.ok("void", call=voided, character=game.borin)
    await game.bob.ok("propose", text="I wedge my bow under the lid", character=game.sylva)
    await game.call(characters=both, label="Lever the lid")


async def _dialogs(page, *names):
    """Open each button's dialog in turn."""
    for name in names:
        await button(page, name).first.click()
        await _settled(page)
        yield name
        await page.keyboard.press("Escape")


async def _from_menu(page, *names):
    for name in names:
        if not await button(page, name).is_visible():
            await tap(page, "Menu")
        await tap(page, name)
        await _settled(page)
        yield name
        await page.keyboard.press("Escape")


async def _confirmation(page, *names):
    """Press these buttons to reach a question, and leave it and the dialog under it."""
    await tap(page, *names)
    await expect(button(dialog(page), "Cancel")).to_be_visible()
    yield names[-1]
    await tap(dialog(page), "Cancel")
    await page.keyboard.press("Escape")


async def _settled(page):
    await expect(dialog(page)).to_be_visible()
    await expect(dialog(page).locator(".empty", has_text="…")).to_have_count(0)


async def _show(page, name):
    """A wide page has no tab for what it always shows."""
    if await page.get_by_role("tab", name=name).count():
        await tab(page, name)


async def _figures(page):
    await tab(page, "Odds")
    await expect(page.locator(".curves")).to_be_visible()
    yield "Odds"
    await tab(page, "Luck")
    await expect(page.locator(".luck").first).to_be_visible()
    yield "Luck"


async def front_tour(page, game):
    await expect(button(page, "Open the table")).to_be_visible()
    yield "Start"
    await page.goto(game.server.link(game.keys["player_key"]))
    await fill(page, {"Your name": "Cai"})
    yield "Join"
    await tap(page, "Sit down")
    await expect(page.get_by_text("Welcome, Cai")).to_be_visible()
    yield "Welcome"
    await tap(page, "Make a character")
    yield "New character"
    await page.goto(game.server.link("no-such-key"))
    await expect(page.get_by_role("heading", name="Your tables")).to_be_visible()
    yield "Dead link"
    await tap(page, "Forget The Barrow as player")
    yield "Forget"


async def player_tour(page, _game):
    await expect(page.locator(".log .call-card").first).to_be_attached()
    yield "Called"
    async for stop in _dialogs(page, "Real dice for Borin", "Propose", "Search the log", "Menu"):
        yield stop
    await tap(page, "Roll for Borin")
    await expect(page.locator(".verdict")).to_be_visible()
    yield "Rolled"
    await tap(page, "Put away")
    await expect(button(page, "Axe")).to_be_visible()
    yield "Saved rolls"
    await tap(page, "Dice", "Add a d6", "Add a d6", "+1")
    await expect(page.locator(".odds-bars")).to_be_visible()
    yield "Dice"
    await page.keyboard.press("Escape")
    async for stop in _from_menu(
        page, "Change your name", "Play on another device", "Export the log", "Export the party"
    ):
        yield stop
    await tab(page, "Party")
    yield "Party"
    async for stop in _dialogs(page, "Edit Borin"):
        yield stop
    async for stop in _figures(page):
        yield stop


async def referee_tour(page, _game):
    await expect(page.locator(".chances b").first).to_be_visible()
    yield "Pool"
    await pick(page, "d6")
    await pick(page, "Secret")
    await tap(page, "ore", "Add a modifier")
    yield "Secret d6"
    async for stop in _dialogs(page, "Modifiers for Borin", "Invite", "Menu"):
        yield stop
    await _show(page, "Log")
    await expect(page.locator(".log .call-card").first).to_be_attached()
    yield "Log"
    async for stop in _dialogs(page, "Rule on Borin", "Rule on Sylva", "Search the log", "Dice"):
        yield stop
    await _show(page, "Dungeon")
    yield "Dungeon"
    async for stop in _dialogs(
        page, "Edit Listen", "Adjust Reaction", "New saved check", "New table roll", "Reset"
    ):
        yield stop
    await tap(page, "Adjust Reaction", "Edit the table")
    yield "Edit Reaction"
    await page.keyboard.press("Escape")
    await tab(page, "Party")
    yield "Party"
    async for stop in _dialogs(page, "Edit Old Gaffer", "New character", "Hand out", "Export"):
        yield stop
    await tap(page, "Import")
    await fill(page, {"Or paste": PASTED_PARTY})
    await expect(button(page, "Add 1 character")).to_be_enabled()
    yield "Import"
    await page.keyboard.press("Escape")
    await tap(page, "Discard")
    async for stop in _figures(page):
        yield stop
    await tab(page, "Check")
    async for stop in _from_menu(
        page, "Behind the screen", "Preview", "Seats", "Keyboard shortcuts"
    ):
        yield stop
    async for _ in _from_menu(page, "Settings"):
        for section in ("Table", "Ladder", "Topics", "Time", "Discord", "Delete", "Rules"):
            await tab(dialog(page), section)
            yield f"Settings: {section}"
        async for stop in _dialogs(page, "Edit Attack"):
            yield stop


async def housekeeping_tour(page, game):
    """The referee's rarer dialogs: questions, new links, and the ends of an evening."""
    await game.referee.ok("add_character", name="Stray", scores={"str": 9})
    await game.join(game.keys["player_key"], name="Cai")
    await expect(page.get_by_text("Cai has no character.")).to_be_visible()
    yield "Someone has no character"
    async for stop in _from_menu(page, "Change your name", "Export the log"):
        yield stop
    for names in (
        ("Invite", "Replace the player link"),
        ("Seats", "Remove Ann"),
        ("Edit Listen", "Delete"),
        ("Behind the screen", "Reveal all"),
        ("End the evening",),
    ):
        async for stop in _confirmation(page, *names):
            yield stop
    await tap(page, "Seats", "New link for Ann", "Make a new link")
    await expect(page.get_by_role("textbox", name="Link for Ann")).to_be_visible()
    yield "A seat's new link"
    await page.keyboard.press("Escape")
    await game.referee.ok("end_evening")
    async for stop in _dialogs(page, "Start an evening"):
        yield stop
