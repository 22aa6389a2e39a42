"""Spectators who are written to in turns still get every event once, in order."""

import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from tableside_protocol import CloseCode
from tableside_server import slices
from tableside_server.service import crowd as crowds
from tableside_server.service.crowd import Crowd


class Spectator:
    def __init__(self, encode="json"):
        self.encode, self.writes, self.closed = encode, [], None
        self.peer = SimpleNamespace(send=self.writes.append, close=self.close)

    def close(self, code, reason):
        self.closed = code


@pytest.fixture(autouse=True)
def two_to_a_turn(monkeypatch):
    monkeypatch.setattr(crowds, "CROWD", 2)
    monkeypatch.setattr(crowds, "_GATHER_SECONDS", 0)


def crowd_of(count):
    crowd, spectators = Crowd(), [Spectator() for _ in range(count)]
    for spectator in spectators:
        crowd.add(spectator)
    return crowd, spectators


async def passes(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def test_commits_that_come_before_a_spectators_turn_share_a_write():
    crowd, spectators = crowd_of(9)
    crowd.post({"json": b"a"})
    while not spectators[0].writes:
        await passes(1)
    crowd.post({"json": b"b"})
    await passes(20)
    assert (spectators[0].writes, spectators[-1].writes) == ([b"a", b"b"], [b"ab"])
    assert not crowd._posts


@pytest.mark.parametrize("seed", range(20))
async def test_each_has_just_what_was_posted_while_they_were_there(seed):
    random, crowd, due = Random(seed), Crowd(), {}
    for number in range(300):
        match random.choice(["come", "come", "go", "post", "post", "ask", "wait", "wait"]):
            case "come":
                crowd.add(spectator := Spectator(random.choice(["json", "msgpack"])))
                due[spectator] = b""
            case "go" if due:
                del crowd.members[gone := random.choice(list(due))], due[gone]
            case "post":
                frames = {each: f"{each} {number};".encode() for each in crowd.encoders}
                crowd.post(frames)
                due = {each: had + frames[each.encode] for each, had in due.items()}
            case "ask" if due:
                crowd.catch_up(asker := random.choice(list(due)))
                assert b"".join(asker.writes) == due[asker]
            case "wait":
                await passes(random.randint(1, 9))
    await passes(200)
    assert {each: b"".join(each.writes) for each in due} == due


async def test_those_whose_turn_fails_must_rejoin_and_the_rest_go_on():
    crowd, spectators = crowd_of(6)
    spectators[2].peer.send = lambda frames: 1 / 0
    crowd.post({"json": b"a"})
    await passes(10)
    told, resync = ([b"a"], None), ([], CloseCode.RESYNC)
    fates = [(each.writes, each.closed) for each in spectators]
    assert fates == [told, told, resync, resync, told, told]


async def test_play_goes_on_meanwhile_and_no_reply_overtakes_an_event(local_game, monkeypatch):
    spectators = [await local_game.join(local_game.keys["spectator_key"]) for _ in range(4)]
    monkeypatch.setattr(crowds, "in_turn", lambda step: None)
    for _ in range(2):
        await local_game.play()
    assert len(await spectators[-1].events("rolled")) == 2


async def test_every_seat_has_an_event_by_the_time_its_sender_is_answered(local_game, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)  # Every step gives way.
    await local_game.referee.ok("say", text="one\n/r 1d6\n/r 1d8\n/r 1d10")
    for seat in (local_game.bob, local_game.spectator):
        assert len(await seat.events("dice_rolled")) == 3
