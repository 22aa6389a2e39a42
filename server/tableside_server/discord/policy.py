"""Which addresses the server will post to. Anyone can be a referee, so the list is short."""

import re
from collections.abc import Collection

from attrs import field, frozen

_DISCORD = frozenset(
    f"https://{channel}{domain}"
    for channel in ("", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
)
# Patterns, not a URL parser: what they admit is too plain for two parsers to read differently.
_ORIGIN = re.compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?", re.ASCII)
_ADDRESS = re.compile(rf"({_ORIGIN.pattern})(/[\w/-]*(?:\?[\w=&-]*)?)", re.ASCII | re.IGNORECASE)
_WEBHOOK = re.compile(r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+/?(?:\?thread_id=\d+)?")


def _origins(typed: Collection[str]) -> frozenset[str]:
    origins = frozenset(origin.lower().removesuffix("/") for origin in typed)
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ValueError("a webhook origin is a scheme and a host, like http://127.0.0.1:9000")
    return origins


@frozen
class WebhookPolicy:
    """Discord's own HTTPS hosts, and any origins that the operator adds."""

    _extra_origins: frozenset[str] = field(default=(), converter=_origins)

    def check(self, url: str) -> None:
        """Raise `ValueError` unless allowed. The address is a secret, so no message repeats it."""
        address = _ADDRESS.fullmatch(url.strip())
        if address is None:
            raise ValueError("that is no webhook address: use Copy Webhook URL in Discord")
        origin, path = address[1].lower(), address[2]
        if origin in self._extra_origins:
            return
        if origin not in _DISCORD:
            raise ValueError("a webhook address must start with https://discord.com/")
        if not _WEBHOOK.fullmatch(path):
            raise ValueError("that Discord address is no webhook: use Copy Webhook URL in Discord")
