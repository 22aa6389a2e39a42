"""The last release, run from git's history, against this one: its data, and its Python client."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.server import ServerProcess, environment, tableside
from tests.support.wire import CHECKS, Game, Wire, assert_contains, nonce, whole_log

RELEASE = "57e9934"
PACKAGES = ("rules", "client_protocol", "server")
BOT = """
import asyncio, sys
import tableside_protocol
from tableside_protocol import Client, create_table

async def main(address, codec):
    assert not hasattr(tableside_protocol, "messages")
    links = await create_table(address, "The Mere")
    async with Client(links.referee, codec=codec) as referee, Client(
        links.player, name="Ann", codec=codec
    ) as ann:
        made = await ann.send("add_character", name="Pip", class_="Thief", scores={"dex": 14})
        pip, check = made["character"], {"rule": "pool", "ability": "dex", "difficulty": "easy"}
        call = await referee.send(
            "call", label="Leap", characters=[pip], secrecy="hidden", check=check
        )
        await ann.send("roll", call=call["call"], character=pip, nonce="ab" * 32)
        await referee.send("reveal", call=call["call"])
        async for event in ann.events():
            print(event["kind"], *(roll["proof"] for roll in event.get("rolls", ())))
            if event["kind"] == "revealed":
                return

asyncio.run(main(*sys.argv[1:]))
"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The variables under which Python runs the last release's code."""
    folder = tmp_path_factory.mktemp("released")
    command = ["git", "archive", RELEASE, *PACKAGES]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return {"PYTHONPATH": os.pathsep.join(str(folder / each) for each in PACKAGES)}


async def play(game):
    """Something of every kind that the last release stored. Returns a call that is still open."""
    referee, ann, bob = game.referee, game.ann, game.bob
    await referee.ok("start_evening", name="First night")
    await referee.ok("configure", explode=True)
    await bob.ok("rename", name="Éowyn 竜🎲")
    await bob.ok("edit_character", character=game.sylva, scores={"str": 7})
    for check, secrecy in zip(CHECKS, ["secret", "hidden", "blind", "open", "open"], strict=True):
        await game.play(secrecy, check)
    await referee.ok("reveal", call=await game.play("blind"))
    await referee.ok("overrule", call=await game.play(), character=game.borin, success=True)
    await referee.ok("cancel", call=await game.call())
    proposal = (await ann.ok("propose", text="I lever the lid"))["proposal"]
    await referee.ok("answer", proposal=proposal, granted=True)
    await ann.ok("roll_dice", text="4d6kh3", visibility="referee")
    await ann.ok("reveal_many", ids=[(await ann.last("dice_rolled"))["roll"]])
    await ann.ok("say", id="a command to repeat", text="I have [[2d6]] coins")
    await referee.ok("add_note", text="The chest bites")
    await referee.ok("kindle", source="Torch")
    await referee.ok("advance_turn")
    await referee.ok("set_webhook", url=None)
    guest = await game.join(game.keys["player_key"], name="Cy")
    await referee.ok("seat_link", seat=guest.seat)
    await referee.ok("remove_seat", seat=guest.seat)
    await referee.ok("replace_link", link="player")
    await referee.ok("end_evening")
    for line in range(55):  # Far enough for a snapshot.
        await bob.ok("say", text=str(line))
    return await game.call("hidden")


async def test_its_database_backup_and_export_open_whole(released, serve, database, tmp_path):
    old = serve(database=database, env=released)
    backup, export = tmp_path / "backup.db", tmp_path / "export.jsonl"
    async with Game(old) as game:
        call = await play(game)
        logs = {wire.key: await whole_log(wire, 200) for wire in (game.referee, game.ann)}
    assert "words" not in logs[game.ann.key][0]
    tableside("export", old.link(game.referee.key), "-o", export, **released).check_returncode()
    tableside("backup", backup, "--database", database, **released).check_returncode()
    old.stop()

    tableside("verify", export).check_returncode()
    tableside("restore", backup, "--database", tmp_path / "restored.db").check_returncode()
    for location in (database, tmp_path / "restored.db"):
        new = serve(database=location)
        async with Game(new) as visit:
            referee, ann = [await visit.join(key) for key in logs]
            for wire in (referee, ann):
                assert_contains(await whole_log(wire, 200), logs[wire.key], "log")
            await ann.ok("roll", call=call, character=game.borin, nonce=nonce())
            await referee.ok("reveal", call=call)
        tableside("export", new.link(game.ann.key), "-o", export).check_returncode()
        tableside("verify", export).check_returncode()
        new.stop()


async def test_private_rolls_leave_its_sheets_for_those_who_may_see_them(released, serve, tmp_path):
    texts = {"Axe": "1d8", "Steal": "/gmr 1d6", "Muse": "/selfroll 1d4", "Dropped": "/br 1d6"}
    rolls = [{"name": name, "text": text} for name, text in texts.items()]
    async with Game(old := serve(database=tmp_path / "db", env=released)) as game:
        await game.ann.ok("edit_character", character=game.borin, rolls=rolls)
        await game.ann.ok("edit_character", character=game.borin, rolls=rolls[:-1])
    old.stop()

    new = serve(database=tmp_path / "db")
    for seat, kept in [(game.ann, ["Steal", "Muse"]), (game.referee, ["Steal"]), (game.bob, [])]:
        wire = await Wire.open(new.ws_url)
        state = (await wire.ok("join", key=seat.key))["state"]
        assert [each["name"] for each in state["seat_rolls"]] == kept
        told = str([state, await whole_log(wire, 200)])
        assert [name for name in texts if name in told] == ["Axe", *kept]
        await wire.close()


async def test_it_refuses_what_this_release_wrote_and_says_to_upgrade(released, serve, database):
    async with Game(new := serve(database=database)) as game:
        new.stop()
    old = ServerProcess(database=database, env=released)
    try:
        wire = await Wire.open(old.start().ws_url)
        await wire.refused("unavailable", "", "join", key=game.referee.key)
        await wire.close()
    except RuntimeError:
        pass  # Where the database's own schema is newer, it does not even start.
    finally:
        old.kill()
    assert "upgrade" in old.output.lower()


@pytest.mark.parametrize("codec", ["msgpack", "json"])
def test_its_python_client_plays_against_this_server(released, server, codec):
    command = [sys.executable, "-c", BOT, server.url, codec]
    printed = subprocess.check_output(command, env=environment(**released), text=True, timeout=60)
    assert printed.splitlines() == ["character_added", "called", "rolled", "revealed opened"]
