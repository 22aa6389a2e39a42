"""The Foundry module, installed from the server's own zip into a stand-in host."""

import io
import json
import zipfile

import pytest
from playwright.async_api import expect

from tests.browser.bridges.hosts import fetch, seat_of, serving, stand_in
from tests.browser.frames import partitioning_context
from tests.browser.moves import button, fill, tap
from tests.support.discord import until
from tests.support.postgres import free_port
from tests.support.wire import BORIN, POOL


def actor(id, name, strength):
    scores = dict.fromkeys(BORIN["scores"], 10) | {"str": strength, "cha": 0}
    details = {"class": "Cleric", "level": 2, "biography": "secretly a doppelganger"}
    system = {"details": details, "scores": {key: {"value": n} for key, n in scores.items()}}
    source = {"_id": id, "name": name, "type": "character", "system": system, "items": []}
    return source | {"hasPlayerOwner": True}


class World:
    """Foundry's server. It keeps a message whose id it has already, so a repeat would show."""

    def __init__(self, context, origin):
        self._context, self.origin = context, origin
        self.settings, self.messages, self.actors, self.errors = {}, [], [], []
        self.active_gm = "Gil"

    def answer(self, kind, change=None):
        if kind == "setting":
            self.settings[change["key"]] = change["value"]
        elif kind == "message":
            self.messages.append(change)
        elif kind == "activeGm":
            self.active_gm = change
        shared = {"settings": self.settings, "messages": self.messages, "actors": self.actors}
        return shared | {"activeGm": self.active_gm}

    async def join(self, query):
        page = await self._context.new_page()
        page.heard = []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: page.heard.append(f)))
        await page.goto(f"{self.origin}/?user={query}")
        return page

    async def shows(self, text):
        await until(lambda: any(text in message["content"] for message in self.messages))

    def faces(self, text):
        (message,) = (each for each in self.messages if text in each["content"])
        terms = [term for roll in message["rolls"] for term in roll["terms"]]
        return [face["result"] for term in terms for face in term.get("results", [])]


@pytest.fixture
def host_files(server):
    manifest = fetch(f"{server.url}/foundry/module.json").json()
    archive = zipfile.ZipFile(io.BytesIO(fetch(manifest["download"]).content))
    assert json.loads(archive.read("module.json")) == manifest
    assert manifest["compatibility"] == {"minimum": "13"}
    module = {f"/modules/tableside/{name}": archive.read(name) for name in archive.namelist()}
    return stand_in("foundry.js") | module


@pytest.fixture
async def world(host_files, tmp_path):
    with serving(host_files) as origin:
        async with partitioning_context(tmp_path / "profile") as context:
            world = World(context, origin)
            await context.expose_function("world", world.answer)
            yield world
    assert world.errors == []


async def share(gm, link):
    await fill(gm, {"Paste the players' link": link})
    await tap(gm, "Share with this world")


def panel(page):
    return page.frame_locator("iframe")


@pytest.mark.slow
async def test_a_gm_and_two_players(world, server, game):
    referee = game.referee
    await game.play(label="Before Foundry")
    world.actors = [actor("a1", "Odo", 11)]
    gm, cy = await world.join("Gil&gm"), await world.join("Cy")
    await share(gm, server.link(referee.key))
    await expect(gm.get_by_role("alert")).to_contain_text("a referee's own link")
    assert world.settings == {}
    await share(gm, server.link(game.keys["player_key"]))
    di = await world.join("Di")

    seat = await seat_of(game, "Cy")
    await referee.ok("edit_character", character=game.sylva, seat=seat["id"])
    await expect(panel(di).get_by_text("Welcome, Di")).to_be_attached()
    await game.call(label="Leap", characters=[game.sylva])
    await expect(cy.locator(".tableside-badge")).to_have_text("1")
    await expect(cy.locator("#notifications")).to_contain_text("your roll")
    await expect(di.locator(".tableside-badge")).to_be_hidden()
    await tap(cy, "Tableside: 1 to roll")
    await tap(panel(cy), "Roll for Sylva")
    await expect(di.locator("#chat li")).to_contain_text(["Sylva, Leap"])
    assert world.faces("Leap") == (await referee.last("rolled"))["dice"]
    await expect(cy.locator(".tableside-badge")).to_be_hidden()

    await game.play("secret", label="the chest bites")
    await game.ann.ok("roll_dice", text="/gmr 1d20 # palming")
    hidden = await game.play("hidden", POOL, label="Heave", note="ghouls")
    heave = (await referee.last("rolled"))["dice"]
    await game.ann.ok("roll_dice", text="2d6", label="<img src=x> [[1d6]] @UUID[Actor.x]")
    await world.shows("img")
    assert world.faces("Heave") == []
    await expect(di.locator("#chat li")).to_have_count(3)
    assert await di.locator("#chat img").count() == 0
    assert not any(word in "".join(gm.heard) for word in ("chest bites", "palming", "ghouls"))

    # What happens while no GM is there is posted by the next one, and nothing is posted twice.
    await gm.close()
    await referee.ok("reveal", call=hidden)
    world.settings["tableside.posted"] |= {
        "cursor": world.messages[0]["flags"]["tableside"]["cursor"]
    }
    gm, assistant = await world.join("Gil&gm"), await world.join("Hal&gm&generation=14")
    await world.shows("Revealed")
    await expect(assistant.locator("iframe")).to_be_attached()
    await assistant.evaluate("commit('activeGm', 'Hal')")
    await game.ann.ok("roll_dice", text="1d4", label="Last")
    await world.shows("Last")
    assert [message["author"] for message in world.messages] == ["Gil"] * 4 + ["Hal"]
    assert all(message["isPublic"] for message in world.messages)
    assert world.faces("Revealed") == heave

    await tap(gm, "Tableside")
    await fill(panel(gm), {"The referee's link": server.link(referee.key)})
    # Not a click, which Chromium can send astray until a frame that was hidden has been painted.
    await button(panel(gm), "Come in").press("Enter")
    for strength, name in ((11, "Odo"), (17, "Odo the Strong")):
        await expect(panel(gm).get_by_role("form", name="Call a check")).to_be_attached()
        await tap(gm, "Bring in actors")
        await panel(gm).get_by_role("dialog").locator("button.primary:enabled").click()
        kind = "character_added" if name == "Odo" else "character_changed"
        sheet = (await referee.until(kind=kind))["sheet"]
        assert (sheet["name"], sheet["class"], sheet["scores"]["str"]) == (
            "Odo",
            "Cleric",
            strength,
        )
        await expect(panel(gm).get_by_role("dialog")).to_have_count(0)
        world.actors = [actor("a1", "Odo the Strong", 17)]
        await gm.reload()
        await tap(gm, "Tableside")
    assert referee.key not in json.dumps([world.settings, world.messages])


@pytest.mark.slow
async def test_it_says_what_is_wrong(world, host_files, server, game):
    players = server.link(game.keys["player_key"])
    await game.referee.ok("configure", locked=True)
    gm = await world.join("Gil&gm")
    await share(gm, players)
    notice = gm.locator(".tableside-window").get_by_role("status")
    await expect(notice).to_contain_text("The table is locked")
    await tap(gm, "Change link")
    await share(gm, server.link(game.spectator.key))
    await until(lambda: "tableside.posted" in world.settings)
    await game.play(label="Behind locked doors")
    await world.shows("Behind locked doors")

    await game.referee.ok("replace_link", link="spectator")
    await expect(notice).to_contain_text("no longer works")
    await expect(gm.locator("#notifications")).to_contain_text("cannot reach the chat")

    await gm.clock.install()
    ann = await world.join("Ann")
    await expect(panel(ann).get_by_text("already has a seat")).to_be_attached()
    await ann.clock.fast_forward(16_000)
    await expect(ann.locator("#notifications")).to_contain_text("has not seated you")

    await tap(gm, "Change link")
    await share(gm, f"http://127.0.0.1:{free_port()}/#key")
    await gm.clock.fast_forward(7000)
    await expect(gm.get_by_role("alert")).to_contain_text("Tableside does not answer at")

    def serve_over_https(route):
        path = "/" + route.request.url.split("/", 3)[3].partition("?")[0]
        kinds = {"js": "text/javascript", "css": "text/css"}
        kind = kinds.get(path.rpartition(".")[2], "text/html")
        return route.fulfill(body=host_files[path], content_type=kind)

    world.settings = {"tableside.link": "http://table.test/#key"}
    await gm.route("https://table.test/**", serve_over_https)
    await gm.goto("https://table.test/?user=Gil&gm")
    await button(gm, "Tableside").click()
    await expect(notice).to_contain_text("This page is on https")
