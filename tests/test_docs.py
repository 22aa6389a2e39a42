"""The docs' examples run, and what is made from the code is up to date."""

import asyncio
import doctest
import json
import re
import shlex
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from tableside_server.party import read_party
from tableside_server.prep.reading import read_file
from tests.support.postgres import require
from tests.support.reference import DOCS, FILES, SCHEMA
from tests.support.rigged import rigged_server
from tests.support.script import STEPS, Script
from tests.support.server import tableside
from tests.support.wire import Game


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def validate(frame, definition=None):
    schema = {"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{definition}"} if definition else SCHEMA
    Draft202012Validator(schema).validate(frame)


@pytest.mark.parametrize("name", FILES)
def test_the_reference_is_current(name):
    current = (DOCS / name).read_text("utf-8") == FILES[name]()
    assert current, "run: python -m tests.support.reference"


def test_the_protocols_examples_fit_the_schema():
    Draft202012Validator.check_schema(SCHEMA)
    for example in blocks("protocol.md", "json"):
        validate(json.loads(example))
    assert not Draft202012Validator(SCHEMA).is_valid({"type": "roll", "id": "1", "call": 7})


async def test_a_whole_game_fits_the_schema(tmp_path):
    async with rigged_server(tmp_path / "db") as rig, Script(rig) as game:
        await game.run((name, 0) for name in STEPS if name != "look_everywhere")
    checked = set()
    for wire in game.wires:
        asked = {command["id"]: command for command in wire.sent}
        for frame in wire.frames:
            command = asked.get(frame.get("id"), {})
            shape = (command.get("type"), frame.get("kind"), *frame)
            if shape not in checked:  # Validating is slow, so one frame stands for its like.
                checked.add(shape)
                validate(frame, f"ok.{command['type']}" if frame["type"] == "ok" else None)
    assert len(checked) > 70


def test_links_between_the_pages_lead_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {file}#{anchor}"


def test_the_rules_examples():
    assert doctest.testfile(str(DOCS / "rules.md"), module_relative=False).failed == 0
    for command, printed in re.findall(
        r"\$ tableside (.*)\n(.*\n)", *blocks("rules.md", "console")
    ):
        assert tableside(*shlex.split(command)).stdout == printed


def test_the_preparation_pages_examples():
    (notes, _), (file,) = blocks("preparation.md", "text"), blocks("preparation.md", "toml")
    for example, dice in ((notes, "1d6"), (file, "2d6")):
        (table,) = read_file(example.encode())[0].tables
        assert (table.dice, len(table.rows), table.problems) == (dice, 3, ())


def test_the_party_files_example():
    party = read_party(blocks("party-files.md", "csv")[0].encode())
    assert (len(party.members), party.left_out, party.warnings) == (2, [], [])


def test_the_dice_example(capsys):
    exec(*blocks("dice.md", "python"), {})
    assert re.search(r"15 or more 2/5\n(True|False)\n", capsys.readouterr().out)


def test_the_python_clients_example(server):
    (program,) = blocks("protocol.md", "python")
    program = program.replace("http://127.0.0.1:8000", server.url)
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60)
    assert re.fullmatch(r"dice_rolled \d+\n", printed)


@pytest.fixture
async def run():
    started = []

    async def start(*command):
        started.append(await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE))
        return started[-1].stdout

    yield start
    for process in started:
        process.kill()
        await process.wait()


async def test_the_bot_plays(game, run):
    link = game.server.link(game.keys["player_key"])
    await game.referee.ok("ping")
    output = await run(sys.executable, DOCS / "examples/bot.py", link)
    bot = (await game.referee.until(kind="character_added"))["character"]
    await game.call(characters=[bot])
    rolled = await game.referee.until(kind="rolled")
    assert rolled["proof"] == "opened"
    assert (await output.readline()).decode().strip() == rolled["text"]


async def test_the_javascript_client_follows_across_a_restart(serve, run):
    node, server = require("node", "nodejs"), serve()
    async with Game(server) as game:
        link = server.link(game.spectator.key)
        output = await run(node, "--experimental-websocket", DOCS / "examples/follow.mjs", link)
        assert await output.readline() == b'Following "The Barrow"\n'
        server.restart()
        await (await game.join(game.ann.key)).ok("roll_dice", text="1d6<=6 # Sure")
        assert json.loads(await output.readline())[:3] == ["dice_rolled", "Ann", "Sure"]
