"""`tableside serve`."""

import logging
import os
from ipaddress import ip_network

import click

from ..discord import WebhookPolicy
from ..environment import live_environment
from ..limits import Limits
from ..logs import start_logging
from ..net import Options
from ..net.metrics import serve_metrics
from ..origins import parse_origin
from ..store import describe, is_postgres
from .announce import announce, lan_host
from .hosting import address_options, listening, run, running_server
from .options import database_option

_log = logging.getLogger(__name__)

_EPHEMERAL_DISK_VARIABLES = (
    "DYNO",
    "RENDER",
    "RAILWAY_ENVIRONMENT_NAME",
    "FLY_APP_NAME",
    "K_SERVICE",
)
"""Set by hosts whose disks are wiped on each restart, unless a volume is attached."""


def _public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    try:
        return parse_origin(url) if url else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@address_options
@database_option
@click.option(
    "--public-url",
    metavar="URL",
    envvar="TABLESIDE_PUBLIC_URL",
    show_envvar=True,
    callback=_public_url,
    help="The address that players use, such as a tunnel's. Every link gets it.",
)
@click.option(
    "--host-key",
    envvar="TABLESIDE_HOST_KEY",
    show_envvar=True,
    help="Let only those who know this open tables.",
)
@click.option(
    "--trusted-proxy",
    "proxies",
    multiple=True,
    metavar="ADDRESS[/BITS]",
    envvar="TABLESIDE_TRUSTED_PROXIES",
    show_envvar=True,
    help="Believe X-Forwarded-For from here. May be repeated.",
)
@click.option(
    "--allow-webhook-origin",
    "webhook_origins",
    multiple=True,
    metavar="ORIGIN",
    envvar="TABLESIDE_WEBHOOK_ORIGINS",
    show_envvar=True,
    help="Accept webhooks here as well as at Discord. May be repeated.",
)
@click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a limit; TABLESIDE_NAME does the same. May be repeated.",
)
@click.option(
    "--metrics",
    metavar="[HOST:]PORT",
    envvar="TABLESIDE_METRICS",
    show_envvar=True,
    help="Serve Prometheus metrics there, by default on 127.0.0.1.",
)
@click.option(
    "--log-level",
    type=click.Choice(["info", "warning", "error"]),
    default="info",
    envvar="TABLESIDE_LOG_LEVEL",
    show_envvar=True,
)
def serve(
    host: str,
    port: int,
    database: str,
    public_url: str | None,
    host_key: str | None,
    proxies: tuple[str, ...],
    webhook_origins: tuple[str, ...],
    limits: tuple[str, ...],
    metrics: str | None,
    log_level: str,
) -> None:
    """Run the server."""
    try:
        options = Options(
            host_key=host_key or None,
            proxies=[ip_network(proxy, strict=False) for proxy in proxies],
            webhooks=WebhookPolicy(webhook_origins),
            lan_host=lan_host(host),
            public_url=public_url,
        )
        environment = live_environment(Limits.read(os.environ, limits), options.webhooks)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    metrics_at = _host_and_port(metrics) if metrics else None
    start_logging(log_level)

    async def main() -> None:
        async with running_server(database, environment, options, host, port) as (
            server,
            at,
            stopped,
        ):
            if metrics_at:
                with listening(*metrics_at):
                    serve_metrics(server, *metrics_at)
            announce(at, options)
            click.echo(f"Tables are kept in {describe(database)}. Press Ctrl+C to stop.")
            if not is_postgres(database) and any(
                name in os.environ for name in _EPHEMERAL_DISK_VARIABLES
            ):
                _log.warning(
                    "this host wipes its disk on every restart, and the SQLite file with it: "
                    "set DATABASE_URL to PostgreSQL, or to a file on a lasting volume"
                )
            await stopped.wait()

    run(main())


def _host_and_port(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and 0 < int(port) < 65536):
        raise click.ClickException(f"--metrics takes a port or HOST:PORT, not {text!r}")
    return host.strip("[]") or "127.0.0.1", int(port)
