"""Running a server as a process: what `serve` and `demo` share."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, TypeVar

import click

from ..net import Options, Server
from ..store import StoreError, open_store
from ..table.game import Environment

F = TypeVar("F", bound=Callable[..., None])

_log = logging.getLogger(__name__)

_CLOSING_SECONDS = 2


def address_options(command: F) -> F:
    host = click.option(
        "--host",
        default="127.0.0.1",
        show_default=True,
        help="The address to listen on; 0.0.0.0 lets phones on your network in.",
    )
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=8000,
        envvar="PORT",
        show_default=True,
        show_envvar=True,
        help="0 picks a free one.",
    )
    return host(port(command))


def run(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import resource

        import uvloop

        # Each spectator is an open file, and the usual allowance is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
        uvloop.run(main)


@asynccontextmanager
async def running_server(
    database: str, environment: Environment, options: Options, host: str, port: int
) -> AsyncIterator[tuple[Server, str, asyncio.Event]]:
    """Gives the server, its address, and an event that Ctrl+C or SIGTERM sets."""
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
        else:
            loop.add_signal_handler(number, stopped.set)
    try:
        store = await open_store(database, serving=True)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    try:
        server = Server(store, environment, options)
        with listening(host, port):
            port = await server.start(*_bind_addresses(host, port))
        _tune_garbage_collector()
        _log.info("serving", extra={"host": host, "port": port})
        try:
            name = "127.0.0.1" if host in ("0.0.0.0", "") else "::1" if host == "::" else host
            yield server, f"http://{f'[{name}]' if ':' in name else name}:{port}", stopped
        finally:
            await server.stop()
            _log.info("stopped")
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(store.close(), _CLOSING_SECONDS)


@contextmanager
def listening(host: str, port: int) -> Iterator[None]:
    """Turn a failure to listen into a plain message."""
    try:
        yield
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            problem = f"Port {port} is already in use: stop what is using it, or pick another port."
        else:
            problem = f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}."
        raise click.ClickException(problem) from None


def _bind_addresses(host: str, port: int) -> tuple[str | list[str], int]:
    """asyncio makes an IPv6 socket refuse IPv4, so `::` needs a second one on the same port."""
    if host not in ("::", "") or not socket.has_dualstack_ipv6():
        return host, port
    if port == 0:
        with socket.create_server(("::", 0), family=socket.AF_INET6, dualstack_ipv6=True) as probe:
            port = probe.getsockname()[1]
    return ["::", "0.0.0.0"], port


def _tune_garbage_collector() -> None:
    """Commands make many short-lived objects and almost no cycles, so look for those less often."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
