"""`tableside demo`: a table where scripted players answer your calls."""

import asyncio
import random
import secrets
from base64 import b64encode
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from tableside_protocol import Client, RefusedError, create_table
from tableside_rules import ABILITIES

from ..environment import live_environment
from ..logs import start_logging
from ..net import Options
from ..prep.example import EXAMPLE
from .announce import lan_host
from .hosting import address_options, run, running_server


def _sheet(
    name: str, race: str, class_: str, scores: Sequence[int], armour_class: int, *weapons: object
) -> dict[str, Any]:
    return {
        "name": name,
        "race": race,
        "class": class_,
        "level": 3,
        "scores": dict(zip(ABILITIES, scores, strict=True)),
        "armour_class": armour_class,
        "weapons": weapons,
    }


_SLING = {"name": "Sling", "damage": "1d4", "missile": True}
_PARTY = [
    _sheet("Borin", "Dwarf", "Fighter", (14, 15, 9, 8, 16, 7), 4, {"name": "Spear"}),
    _sheet(
        "Sylva", "Elf", "Magic-User", (6, 17, 11, 13, 9, 12), 8, {"name": "Dagger", "damage": "1d4"}
    ),
    _sheet("Odo", "Human", "Cleric", (11, 10, 16, 9, 12, 13), 4, {"name": "Mace"}, _SLING),
    _sheet(
        "Tamsin", "Halfling", "Thief", (8, 12, 10, 16, 13, 11), 5, {"name": "Short sword"}, _SLING
    ),
]
_PROPOSAL = "I lever the lid with my spear"


@click.command()
@address_options
def demo(host: str, port: int) -> None:
    """Try it alone, with scripted players. Nothing is kept."""
    start_logging("warning")
    with TemporaryDirectory(prefix="tableside-demo-") as folder:
        run(_play(str(Path(folder) / "demo.db"), host, port))


async def _play(database: str, host: str, port: int) -> None:
    options = Options(lan_host=lan_host(host))
    async with (
        running_server(database, live_environment(), options, host, port) as (_, address, stopped),
        AsyncExitStack() as seats,
    ):
        links = await create_table(address, "The Salt Cellars")
        async with Client(links.referee) as referee:
            dungeon = b64encode(EXAMPLE.read_bytes()).decode()
            await referee.send("import_preparation", data=dungeon, namesakes="replace")
        players: list[asyncio.Task[None]] = []
        for sheet in _PARTY:
            bot = Client(links.player, name=f"{sheet['name']}'s bot")
            seat = await seats.enter_async_context(bot)
            character = (await seat.send("add_character", **sheet))["character"]
            if not players:
                await seat.send("propose", text=_PROPOSAL, character=character)
            players.append(asyncio.create_task(_answer_calls(seat, character)))
        click.echo("Open the referee's link and call a check, a save or a thief's skill.")
        click.echo("Four scripted players will roll. A small dungeon is in the folders.")
        overlay = links.spectator.replace("/#", "/overlay#")
        for role, link in (*links._asdict().items(), ("overlay", overlay)):
            click.echo(f"  {role:<10} {link}")
        click.echo("Press Ctrl+C to stop. The table is not kept.")
        await stopped.wait()
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)


async def _answer_calls(seat: Client, character: str) -> None:
    async for event in seat.events():
        if event["kind"] == "called" and character in event["characters"]:
            await asyncio.sleep(random.uniform(0.4, 1.6))
            # The referee may have cancelled the call meanwhile, or rolled for them.
            with suppress(RefusedError):
                nonce = secrets.token_hex(32)
                await seat.send("roll", call=event["call"], character=character, nonce=nonce)
