"""A table's spectators, who are written to in turns so that play never waits for them."""

import asyncio
import logging

import attrs

from tableside_protocol import CloseCode

from ..slices import in_turn
from .member import Encoder, Member

_log = logging.getLogger(__name__)

CROWD = 200
"""More connections than this are written to in turns, and told of arrivals once a second."""

GAP = CloseCode.RESYNC, "some events could not be sent: join again"

_GATHER_SECONDS = 0.005
"""A large crowd waits this long for the rest of a burst, whose commit its turns would slow."""


@attrs.define(eq=False, repr=False)
class Crowd:
    """A post is one commit's frames. Posts that come before a member's turn share one write."""

    members: dict[Member, int] = attrs.field(init=False, factory=dict)
    """Each with the number of the next post that it is due."""
    encoders: set[Encoder] = attrs.field(init=False, factory=set)
    _posts: dict[int, dict[Encoder, bytes]] = attrs.field(init=False, factory=dict)
    _next_post: int = attrs.field(init=False, default=0)
    _joined: dict[tuple[int, Encoder], bytes] = attrs.field(init=False, factory=dict)
    _round: list[Member] = attrs.field(init=False, factory=list)
    """Those who have yet to have their turn."""
    _before_round: list[int] = attrs.field(init=False, factory=list)
    """The posts that everyone will have had when the round ends."""

    def add(self, member: Member) -> None:
        self.members[member] = self._next_post
        self.encoders.add(member.encode)

    def post(self, frames: dict[Encoder, bytes]) -> None:
        """A small crowd has them when this returns."""
        idle = not self._posts
        self._posts[self._next_post] = frames
        self._next_post += 1
        self._joined.clear()
        if idle and len(self.members) <= CROWD:
            self._take_turn()
        elif idle:
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, in_turn, self._take_turn)

    def catch_up(self, member: Member) -> None:
        """Send what a member is due now, since no reply may overtake an event."""
        if self._posts:
            self._send([member])

    def _take_turn(self) -> None:
        if not self._round:
            self._round, self._before_round = list(self.members), list(self._posts)
        self._send(self._round[:CROWD])
        del self._round[:CROWD]
        if not self._round:
            for number in self._before_round:
                del self._posts[number]
            self._joined.clear()
        if self._posts:
            in_turn(self._take_turn)

    def _send(self, some: list[Member]) -> None:
        members, joined, end = self.members, self._joined, self._next_post
        try:
            for member in some:
                if (due := members.get(member, end)) < end:
                    members[member] = end
                    frames = joined.get((due, member.encode)) or self._join(due, member.encode)
                    member.peer.send(frames)
        except Exception:
            _log.exception("writing to spectators met a bug")
            for member in some:
                member.peer.close(*GAP)

    def _join(self, first: int, encode: Encoder) -> bytes:
        posts = [self._posts[number][encode] for number in range(first, self._next_post)]
        frames = self._joined[first, encode] = b"".join(posts)
        return frames
