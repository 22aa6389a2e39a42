"""Finding and printing the address at which players reach a server."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import click

from ..net import Options

_ALL_INTERFACES = ("0.0.0.0", "::", "")
_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "veth", "tun", "utun", "virtualbox", "hyper-v")


def lan_host(host: str) -> str | None:
    """This machine's address on its network, if the server listens there."""
    if host not in _ALL_INTERFACES:
        return None
    import ifaddr

    found = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    # Home routers hand out 192.168 addresses, so one of those is the likeliest to be the Wi-Fi.
    usable.sort(key=lambda address: not address.startswith("192.168."))
    return usable[0] if usable else f"{socket.gethostname().partition('.')[0]}.local"


def announce(address: str, options: Options) -> None:
    click.echo(f"Tableside is at {address}/")
    if options.public_url:
        click.echo(f"Players reach it at {options.public_url}/")
        _print_qr_code(f"{options.public_url}/")
        if not options.host_key:
            click.echo("Anyone who finds that address can open tables. --host-key prevents that.")
        if not options.proxies:
            click.echo("Behind a tunnel on this computer, add --trusted-proxy 127.0.0.1.")
    elif options.lan_host:
        on_network = f"http://{options.lan_host}:{urlsplit(address).port}/"
        click.echo(f"On your network it is at {on_network}")
        _print_qr_code(on_network)


def _print_qr_code(link: str) -> None:
    import segno

    with suppress(UnicodeEncodeError):
        "▀▄█".encode(sys.stdout.encoding)
        segno.make_qr(link).terminal(compact=True)
