"""One call to Discord's "Execute Webhook", and the classification of its answer."""

import asyncio
import logging
import math
import re
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Literal

import msgspec
from attrs import define, field, frozen

if TYPE_CHECKING:
    import httpx

_log = logging.getLogger(__name__)

# Discord asks for a URL here. Tableside has no site, and `.invalid` can belong to no one else.
_USER_AGENT = f"DiscordBot (https://tableside.invalid, {version('tableside')})"
_SUPPRESS_EMBEDS = 1 << 2
_LONGEST_WAIT = 3600.0

Verdict = Literal["posted", "refused", "limited", "failed", "dead"]

# Discord's JSON error codes say more than the status: a 403 may be lasting, or Cloudflare's.
_VERDICTS: dict[int, Verdict] = {
    10003: "dead",  # Unknown channel
    10015: "dead",  # Unknown webhook
    50027: "dead",  # Invalid webhook token
    220001: "dead",  # A forum needs a thread
    220004: "dead",  # Not for forum channels
    40333: "failed",  # Cloudflare is blocking the request
    50001: "failed",  # Missing access
    50013: "failed",  # Missing permissions
    50083: "failed",  # The thread is archived
    160005: "failed",  # The thread is locked
    200000: "refused",  # Blocked by AutoMod
    240000: "refused",  # Blocked by the harmful links filter
}


@frozen
class Answer:
    verdict: Verdict
    """`refused`: drop the message. `limited`, `failed`: retry it. `dead`: drop the webhook."""
    wait: float = 0
    """The seconds that Discord asked for, if any."""


class _Error(msgspec.Struct):
    code: int = 0
    retry_after: float | None = None


def endpoint_of(url: str) -> str:
    """A copied address names no version, and so gets the oldest, which waits in milliseconds."""
    url = re.sub(r"/api(?:/v\d+)?/webhooks/", "/api/v10/webhooks/", url.strip(), count=1)
    # Discord's former domain has a stricter rate limit.
    return re.sub(r"(?i)^https://(\w+\.)?discordapp\.com/", "https://discord.com/", url)


@define(eq=False)
class Poster:
    """Uses httpx's bare transport, because its client logs every address that it calls."""

    _timeout: float
    _transport: "httpx.AsyncHTTPTransport | None" = field(init=False, default=None)
    _opening: asyncio.Lock = field(init=False, factory=asyncio.Lock)

    async def open(self) -> "httpx.AsyncHTTPTransport":
        async with self._opening:
            # Importing httpx and reading the trusted certificates would hold up play.
            self._transport = self._transport or await asyncio.to_thread(_new_transport)
        return self._transport

    async def post(self, url: str, content: str) -> Answer:
        transport = await self.open()
        import httpx

        request = httpx.Request(
            "POST",
            # Without `wait`, Discord answers before it has saved the message.
            httpx.URL(endpoint_of(url)).copy_set_param("wait", "true"),
            headers={"User-Agent": _USER_AGENT},
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS},
        )
        try:
            async with asyncio.timeout(self._timeout):
                response = await transport.handle_async_request(request)
                await response.aread()
        except (httpx.HTTPError, OSError) as error:
            _log.warning("Discord could not be reached: %s", type(error).__name__)
            return Answer("failed")
        return _classify(response)

    async def close(self) -> None:
        if self._transport is not None:
            await self._transport.aclose()


def _new_transport() -> "httpx.AsyncHTTPTransport":
    import httpx

    return httpx.AsyncHTTPTransport()


def _classify(response: "httpx.Response") -> Answer:
    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Answer("posted", wait)
    _log.warning("Discord answered a post with status %d", status)
    error = None
    with suppress(msgspec.DecodeError):
        error = msgspec.json.decode(response.content, type=_Error)
    if status == 429:
        wait = (
            _seconds(error.retry_after if error else None)
            or _seconds(headers.get("Retry-After"))
            or wait
        )
        return Answer("limited", wait)
    if error and error.code in _VERDICTS:
        return Answer(_VERDICTS[error.code], wait)
    # An error page that is not JSON comes from something between us and Discord.
    if 300 <= status < 400 or (error and status in (401, 404)):
        return Answer("dead")
    return Answer("refused" if status == 413 or (error and status == 400) else "failed", wait)


def _seconds(given: str | float | None) -> float:
    """A wait that Discord asked for, or 0 where it cannot be read."""
    with suppress(ValueError):
        if given is not None and math.isfinite(seconds := float(given)):
            return min(max(seconds, 0), _LONGEST_WAIT)
    return 0
