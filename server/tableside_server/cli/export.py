"""`tableside export`: a table's log as a file."""

import asyncio
from typing import TYPE_CHECKING, Any, BinaryIO

import click

if TYPE_CHECKING:
    from tableside_protocol import Client

_PATIENCE = 60


@click.command()
@click.argument("link")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["jsonl", "csv", "md", "html"]),
    default="jsonl",
    show_default=True,
    help="jsonl is the one that `tableside verify` reads.",
)
@click.option("--evening", metavar="NAME", help="Only the latest evening of this name.")
@click.option(
    "--output", "-o", type=click.File("wb"), default="-", help="A file, not standard output."
)
def export(link: str, format_: str, evening: str | None, output: BinaryIO) -> None:
    """Write a table's log, as the holder of LINK sees it.

    Put the link in quotes. The players' link takes no seat, and gives what is public.
    """
    from tableside_protocol import Client, RefusedError

    try:
        client = Client(link, watch=True)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    try:
        asyncio.run(_download(client, format_, evening, output))
    except BrokenPipeError:
        raise  # The reader has seen enough, and click ends quietly.
    except TimeoutError:
        raise click.ClickException("the server stopped answering: the file is incomplete") from None
    except (RefusedError, OSError) as error:
        raise click.ClickException(str(error)) from None


async def _download(client: "Client", format_: str, evening: str | None, output: BinaryIO) -> None:
    async with asyncio.timeout(_PATIENCE) as deadline, client:
        only = None if evening is None else await _find_evening(client, evening)
        piece: dict[str, Any] = {"more": True, "after": None}
        while piece["more"]:
            piece = await client.send("export", format=format_, evening=only, after=piece["after"])
            output.write(piece["text"].encode())
            output.flush()
            deadline.reschedule(asyncio.get_running_loop().time() + _PATIENCE)


async def _find_evening(client: "Client", name: str) -> str:
    evenings = (await client.send("evenings"))["evenings"]
    named = [each for each in evenings if each["name"].casefold() == name.strip().casefold()]
    if len(named) > 1:
        click.echo(f"{len(named)} evenings are called {name!r}. This is the latest.", err=True)
    if named:
        return str(named[-1]["id"])
    latest = ", ".join(repr(evening["name"]) for evening in evenings[-5:]) or "none"
    raise click.ClickException(f"no evening is called {name!r} (the latest: {latest})")
