"""What people do while the link is down. The outbox's own rules are in `tests/web/core`."""

import pytest
from playwright.async_api import expect

from tests.browser.moves import button, dialog, fill, finish, say, tab, tap
from tests.browser.visitors import LAPTOP, PHONE, axe_findings
from tests.support.proxy import Proxy
from tests.support.wire import SYLVA

pytestmark = pytest.mark.slow


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as proxy:
        yield proxy


async def cut_off(visit, proxy, key, device):
    page = await visit(f"http://127.0.0.1:{proxy.port}/#{key}", device)
    await expect(page.locator(".entry").first).to_be_attached()
    proxy.stall()
    proxy.cut()
    await expect(page.get_by_text("Offline.")).to_be_visible()
    return page


async def test_a_referees_commands_wait_in_view_and_outlast_a_reload(visit, game, proxy):
    page = await cut_off(visit, proxy, game.referee.key, LAPTOP)
    place = await button(page, "Next turn").bounding_box()
    await say(page, "one")
    await say(page, "never mind")
    await say(page, "two")
    for label in ("Jump", "Duck"):
        await fill(page, {"What the check is for": label})
        await page.get_by_role("button", name="Call hidden").click()
    await tap(page, "Next turn", "Next turn")
    await page.get_by_text("7 waiting").click()
    assert await axe_findings(page) == []
    await tap(page, "Discard: Say “never mind”")
    await page.get_by_text("6 waiting").click()
    assert await button(page, "Next turn").bounding_box() == place
    await tap(page, "Invite")
    await expect(page.get_by_text("This needs the server")).to_be_visible()
    await tap(page, "Float over your VTT")
    await expect(page.get_by_text("The panel needs the server")).to_be_visible()

    async with page.expect_event("dialog") as leaving:
        await page.evaluate("setTimeout(() => { location.href = 'about:blank' })")
    await (await leaving.value).accept()
    await page.wait_for_url("about:blank")
    proxy.cut()
    proxy.resume()
    await page.go_back()
    await expect(page.locator(".clock-turn").first).to_contain_text("2")
    await expect(page.locator(".outbox")).to_be_hidden()
    heard = await game.ann.events()
    assert [each["text"] for each in heard if each["kind"] == "said"] == ["one", "two"]
    assert [each["label"] for each in heard if each["kind"] == "called"] == ["Jump", "Duck"]


async def test_a_retainers_attack_waits_beside_their_masters(visit, game, proxy):
    await game.ann.ok("add_character", **SYLVA | {"name": "Tam"})
    await game.referee.ok("add_foes", foes=[{"name": "Rat"}])
    page = await cut_off(visit, proxy, game.ann.key, PHONE)
    # An impatient second tap is no second attack, even after a change of hands.
    await tap(page, "Attack Rat", "Attack Rat", "Tam", "Attack Rat", "Borin", "Attack Rat")
    await page.get_by_text("2 waiting").click()
    await expect(page.locator(".outbox")).to_contain_text("Tam: attack Rat")
    proxy.resume()
    await expect(page.locator(".outbox")).to_be_hidden()
    attacks = [await game.referee.until(kind="rolled") for _ in range(2)]
    assert sorted(each["name"] for each in attacks) == ["Borin", "Tam"]


async def test_a_late_ending_spares_what_a_co_referee_has_begun(visit, game, proxy):
    await game.referee.ok("start_evening", name="First")
    await game.referee.ok("add_foes", foes=[{"name": "Rat"}])
    page = await cut_off(visit, proxy, game.referee.key, LAPTOP)
    await tab(page, "Fight")
    await tap(page, "Next round", "End the fight")
    await finish(page, "End the fight")
    await tap(page, "End the evening")
    await finish(page, "End the evening")
    await game.referee.ok("start_evening", name="Second")
    await game.referee.ok("add_foes", foes=[{"name": "Ogre"}])
    await game.referee.ok("next_round")
    proxy.resume()
    await expect(page.locator(".outbox")).to_contain_text("It is round 1 by now")
    await expect(page.locator(".outbox")).to_contain_text("New foes have been put up")
    await expect(page.locator(".outbox")).to_contain_text("That evening is over")
    state = await game.state(game.referee)
    assert (len(state["foes"]), state["evening"]["name"]) == (2, "Second")


async def test_a_late_start_spares_a_co_referees_evening(visit, game, proxy):
    page = await cut_off(visit, proxy, game.referee.key, LAPTOP)
    await tap(page, "Start an evening")
    await fill(dialog(page), {"Name": "Mine"})
    await finish(page, "Start")
    await game.referee.ok("start_evening", name="Theirs")
    proxy.resume()
    await expect(page.locator(".outbox")).to_contain_text("“Theirs” has already begun")
    assert (await game.state(game.referee))["evening"]["name"] == "Theirs"
    # The open list is wider than its heading, and must leave the buttons beside that in reach.
    await page.set_viewport_size({"width": 390, "height": 800})
    await button(page, "Menu").click(trial=True, timeout=2000)

    await tap(page, "Edit: Start evening “Mine”")
    await expect(dialog(page).get_by_text("“Theirs” has already begun.")).to_be_visible()
    await expect(dialog(page).get_by_role("button", name="Start", exact=True)).to_be_disabled()


async def test_a_players_dialog_closes_and_comes_back_if_it_is_refused(visit, game, proxy):
    page = await cut_off(visit, proxy, game.ann.key, PHONE)
    await tab(page, "Party")
    await tap(page, "New character")
    await fill(dialog(page), {"Name": "Pip"})
    for score in await dialog(page).get_by_role("spinbutton").all():
        await score.fill("9")
    await expect(dialog(page).get_by_text("Offline.")).to_be_visible()
    await finish(page, "Add the character")
    await expect(page.get_by_text("1 waiting")).to_be_visible()

    await game.referee.ok("configure", sheets_locked=True)
    proxy.resume()
    await expect(page.get_by_role("list", name="Outbox")).to_contain_text("locked")
    await game.referee.ok("configure", sheets_locked=False)
    await tap(page, "Edit: Add character “Pip”")
    await finish(page, "Close")
    await tap(page, "New character")
    await finish(page, "Add the character")
    added = await game.referee.events("character_added")
    assert [each["sheet"]["name"] for each in added] == ["Borin", "Sylva", "Pip"]


async def test_what_waits_behind_a_dead_link_is_kept_for_the_new_one(visit, game, proxy):
    page = await cut_off(visit, proxy, game.ann.key, PHONE)
    await say(page, "I bar the door")
    renewed = await game.referee.ok("seat_link", seat=game.ann.seat)
    proxy.resume()
    outbox = page.get_by_role("list", name="Outbox")
    await expect(outbox).to_contain_text("no longer works")
    # The chat line has gone, so an edit would put the words nowhere.
    await expect(outbox.get_by_role("button")).to_have_text(["Discard"])
    await expect(outbox).to_contain_text("Kept in this browser")
    await expect(page.get_by_role("heading", name="Your tables")).to_have_count(0)

    again = await visit(f"http://127.0.0.1:{proxy.port}/#{renewed['key']}", beside=page)
    await expect(again.locator(".entry").last).to_contain_text("I bar the door")


async def test_nothing_is_lost_or_misstated_while_the_link_is_down(visit, game, proxy):
    await game.referee.ok("roll_dice", text="/gmr 1d100 # Treasure")
    ann = await visit(f"http://127.0.0.1:{proxy.port}/#{game.ann.key}", PHONE)
    referee = await visit(f"http://127.0.0.1:{proxy.port}/#{game.referee.key}", LAPTOP)
    await tap(referee, "Behind the screen", "Start the closing show")
    show = referee.get_by_role("dialog", name="The closing show")
    await expect(show).to_contain_text("Treasure")
    await expect(ann.locator(".entry").first).to_be_attached()
    proxy.stall()
    proxy.cut()
    await expect(ann.get_by_text("Offline.")).to_be_visible()

    await tap(show, "Reveal")
    await expect(button(show, "Keep secret")).to_be_disabled()

    await say(ann, "I lisen")
    await ann.get_by_label("Chat").fill("and wait")
    await ann.get_by_text("1 waiting").click()
    await tap(ann, "Edit: Say “I lisen”")
    await expect(ann.get_by_label("Chat")).to_have_value("I lisen\nand wait")

    called = await game.call("secret", on_success="A draught", on_failure="A draught")
    await game.referee.ok("tell", call=called)
    proxy.cut()
    proxy.resume()
    await expect(ann.locator(".dock .told")).to_contain_text("A draught")
    await expect(show).to_contain_text("That is the show.")


async def test_typed_words_keep_their_private_audience(visit, game, proxy):
    called = await game.call("open")
    ann = await cut_off(visit, proxy, game.ann.key, PHONE)
    chat, audience = ann.get_by_label("Chat"), ann.get_by_label("Send to")
    await audience.select_option(label="To Bob")
    await say(ann, "Trust me")
    await audience.select_option(label="To referee")
    await chat.fill("I rob Bob")
    await ann.get_by_text("1 waiting").click()
    await tap(ann, "Edit: To Bob: “Trust me”")
    await expect(ann.get_by_text("for another audience")).to_be_visible()
    await expect(chat).to_have_value("I rob Bob")
    await ann.get_by_text("1 waiting").click()

    await tap(ann, "Dice", "Add a d6")
    await dialog(ann).get_by_text("Everyone", exact=True).click()
    await finish(ann, "Roll")
    await expect(audience).to_have_value("referee")

    await tap(ann, "Roll for Borin")
    await game.referee.ok("cancel", call=called)
    proxy.cut()
    proxy.resume()
    await expect(ann.locator(".outbox")).to_be_hidden()
    await expect(ann.locator(".dock")).to_be_hidden()
    assert len(await game.bob.events("dice_rolled")) == 1


async def test_a_late_whisper_does_not_follow_its_name_to_another_player(visit, game, proxy):
    eve = await game.join(game.keys["player_key"], name="Eve")
    ann = await cut_off(visit, proxy, game.ann.key, PHONE)
    await say(ann, "/w sylva I distrust Eve")
    await say(ann, '/W "Bob" and you?')
    await game.referee.ok("edit_character", character=game.sylva, seat=eve.seat)
    proxy.resume()
    await expect(ann.locator(".outbox")).to_contain_text("That name has changed hands")
    await expect(ann.locator(".entry").last).to_contain_text("and you?")
    assert await eve.events("said") == []


async def test_a_second_line_does_not_wait_for_a_stalled_first(visit, game, proxy):
    ann = await visit(f"http://127.0.0.1:{proxy.port}/#{game.ann.key}", PHONE)
    chat = ann.get_by_label("Chat")
    await expect(ann.locator(".entry").first).to_be_attached()
    proxy.stall()
    await chat.press_sequentially("one\n\ntwo\nthree\n")
    await expect(chat).to_have_value("")
    proxy.cut()
    proxy.resume()
    await expect(ann.locator(".entry").last).to_contain_text("three")
    assert [each["text"] for each in await game.bob.events("said")] == ["one", "two", "three"]


async def test_a_waiting_line_keeps_its_speaker_and_an_old_one_is_held(visit, game, proxy):
    await game.ann.ok("add_character", name="Pip", scores={"str": 3})
    ann = await cut_off(visit, proxy, game.ann.key, PHONE)
    chat, actor = ann.get_by_label("Chat"), ann.get_by_label("Act as")
    await actor.select_option(label="As Pip")
    await say(ann, "/r 1d4+@str")
    await actor.select_option(label="As Borin")
    await chat.fill("I watch")
    await ann.get_by_text("1 waiting").click()
    await tap(ann, "Edit: Say “/r 1d4+@str”")
    await expect(chat).to_have_value("I watch")
    await chat.fill("")
    await tap(ann, "Edit: Say “/r 1d4+@str”")
    await expect(actor.locator("option:checked")).to_have_text("As Pip")
    assert await ann.get_by_text("First send or clear").count() == 0

    await ann.clock.set_fixed_time("2020-01-01")
    await chat.press("Enter")
    await expect(ann.get_by_text("1 waiting")).to_be_visible()
    await ann.clock.set_fixed_time("2020-01-02")
    again = await ann.context.new_page()
    await ann.close()
    proxy.cut()
    proxy.resume()
    await again.goto(f"http://127.0.0.1:{proxy.port}/#{game.ann.key}")
    # The page cannot tell whether it arrived before the tab was closed.
    await expect(again.locator(".outbox-head")).to_contain_text("1 held")
    await tap(again, "Send: Say “/r 1d4+@str”")
    await expect(again.locator(".entry").last).to_contain_text("Pip")


async def test_an_old_answer_does_not_stand_under_a_question_that_waits(visit, game, proxy):
    page = await visit(f"http://127.0.0.1:{proxy.port}/#{game.referee.key}", LAPTOP)
    chances = page.locator("li.roster-line .chances").first
    await expect(chances).to_contain_text("%")
    await tap(page, "Dice")
    await fill(dialog(page), {"Dice": "1d6"})
    await expect(page.locator(".meaning")).to_have_text("1 die of 6 sides")
    proxy.stall()
    await fill(dialog(page), {"Dice": "3d20"})
    await expect(page.locator(".dice-odds")).to_have_text("Waiting for the odds…")
    await finish(page, "Close")
    await page.get_by_role("radio", name="Impossible").check()
    await expect(chances).to_be_empty()

    proxy.cut()
    proxy.resume()
    await expect(chances).to_contain_text("%")
    await tap(page, "Search the log")
    await expect(page.locator(".found .entry").first).to_be_attached()
    proxy.stall()
    await fill(dialog(page), {"Words to find": "wyvern"})
    await expect(page.locator(".found")).to_have_text("Searching…")
    proxy.cut()
    proxy.resume()
    await expect(page.locator(".found")).to_have_text("Nothing matches.")
