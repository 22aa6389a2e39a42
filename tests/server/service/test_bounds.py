"""What keeps one table from hurting the others, driven with no sockets."""

import asyncio
import os
import re
import sys
import threading
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tableside_protocol import CloseCode, RefusedError
from tableside_protocol import messages as m
from tableside_server import slices
from tableside_server.limits import Limits
from tableside_server.party import read_party
from tableside_server.service.workers import Workers
from tableside_server.table import facts
from tableside_server.table.game import rulings
from tableside_server.table.game.base import DECIDERS
from tableside_server.table.views.base import VIEWS
from tests.bench import heaviest
from tests.support.local import LocalGame, LocalPeer, local_service
from tests.support.wire import BORIN, POOL


@pytest.fixture
async def game_with(tmp_path):
    async with AsyncExitStack() as stack:

        async def start(**limits):
            service = await stack.enter_async_context(
                local_service(tmp_path / "db", Limits(**limits))
            )
            return await stack.enter_async_context(LocalGame(service))

        yield start


async def burst(wire, count, type, **fields):
    """Send them all at once, and return each one's error code or None."""
    ids = [await wire.post(type, **fields) for _ in range(count)]
    return [(await wire.until(id=id)).get("code") for id in ids]


async def test_a_burst_is_charged_before_its_work_and_the_debt_is_short(game_with):
    game = await game_with(commands_per_second=1)
    codes = await burst(game.ann, 50, "roll_dice", text="1000d6")
    done = codes.count(None)
    assert 0 < done < 15
    assert codes[done:] == ["rate_limited"] * (50 - done)
    assert len(await game.spectator.events("dice_rolled")) == done
    assert (await game.ann.refused("rate_limited", "large", "say", text="x"))["retry_after"] <= 5.1
    await game.ann.ok("ping")
    await game.ann.ok("history", limit=1)
    await game.bob.ok("say", text="no one else notices")


async def test_a_new_seat_shares_the_tables_debt_and_the_referee_does_not(game_with):
    game = await game_with(table_burst_bytes=20_000, table_bytes_per_second=1)
    assert "rate_limited" in await burst(game.ann, 20, "say", text="x" * 2000)
    newcomer = await game.join(game.keys["player_key"])
    await newcomer.refused("rate_limited", "at this table", "say", text="x")
    await game.referee.ok("remove_seat", seat=game.ann.seat)


async def test_a_table_is_warned_and_then_full_but_can_be_read_closed_and_deleted(game_with):
    game = await game_with(table_bytes=60_000, rates=False)
    assert "limit" in await burst(game.ann, 40, "say", text="x" * 2000)
    notes = [note["text"] for note in await game.referee.events("noted")]
    assert ["80%" in notes[0], "95%" in notes[-1], len(notes)] == [True, True, 2]
    assert await game.ann.events("noted") == []

    await game.referee.refused("limit", "full, at 58.6 KiB", "advance_turn")
    await (await game.connect()).refused("limit", "full", "join", key=game.keys["player_key"])
    await game.referee.ok("replace_link", link="player")
    await game.referee.ok("export", format="jsonl")
    await game.referee.ok("delete_table", name="The Barrow")


async def test_a_tables_size_is_the_same_after_a_restart(tmp_path):
    async def size(service):
        async with service.rooms[game.ann.key[:20]].journal.current() as table:
            return table.stored_bytes

    async with local_service(tmp_path / "db") as service, LocalGame(service) as game:
        for _ in range(3):
            await burst(game.ann, 40, "say", text="x" * 500)  # Past a snapshot.
        before = await size(service)
    async with local_service(tmp_path / "db") as service:
        assert await size(service) == before > 120 * 500


async def test_a_command_may_recall_only_so_much_but_always_one_call(game_with):
    game = await game_with(recall_bytes=100, rates=False)
    calls = [await game.play("secret") for _ in range(2)]
    await game.referee.refused("limit", "pick fewer", "reveal_many", ids=calls)
    assert await game.spectator.events("revealed") == []
    await game.referee.ok("reveal_many", ids=calls[:1])


async def test_another_table_is_served_in_the_middle_of_a_long_command(game_with, monkeypatch):
    game = await game_with(rates=False)
    party = await game.referee.ok("add_characters", characters=[BORIN] * 300)
    async with LocalGame(game.server) as neighbours:
        monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
        long = asyncio.create_task(game.call("secret", characters=party["characters"]))
        passes = 0
        while not long.done():
            await neighbours.ann.ok("ping")
            await asyncio.sleep(0)
            passes += 1
        assert passes > 450, "each fact is folded, and each event encoded, in a slice of its own"


async def test_another_table_plays_while_a_slow_decision_is_being_made(local_game, monkeypatch):
    served, advance_turn = threading.Event(), DECIDERS[m.AdvanceTurn]
    monkeypatch.setitem(
        DECIDERS, m.AdvanceTurn, lambda *given: served.wait(20) and advance_turn(*given)
    )
    async with LocalGame(local_game.server) as neighbours:
        turn = await local_game.referee.post("advance_turn")
        await neighbours.play()
        served.set()
    assert (await local_game.referee.until(id=turn))["type"] == "ok"


async def test_wordy_open_calls_count_for_more_and_rulings_on_a_call_end(game_with, monkeypatch):
    game = await game_with(open_rolls=3, rates=False)
    call = {"label": "x", "characters": [game.borin], "secrecy": "open", "check": POOL}
    wordy = (await game.referee.ok("call", **call, on_success="x" * 2000))["call"]
    await game.referee.refused("limit", "3 rolls", "call", **call)
    await game.ann.ok("roll", call=wordy, character=game.borin)
    await game.referee.ok("call", **call)

    monkeypatch.setattr(rulings, "_RULINGS_ON_A_CALL", 2)
    codes = await burst(game.referee, 3, "overrule", call=wordy, character=game.borin, success=True)
    assert codes == [None, None, "limit"]


def test_the_benchmark_of_holds_sends_every_command():
    source = Path(heaviest.__file__).read_text("utf-8")
    timed = set(re.findall(r'(?:time\(|upload\(\s*bench,)\s*[^,]+,\s*"(\w+)"', source))
    assert timed == {command.__struct_config__.tag for command in m.CATALOGUE}


async def test_after_a_failed_broadcast_everyone_rejoins_and_misses_nothing(
    local_game, monkeypatch
):
    game, send = local_game, LocalPeer.send
    cursor = (await game.spectator.last())["cursor"]

    def fail_for_bob(peer, frames):
        if peer is game.bob.socket.peer:
            monkeypatch.undo()
            raise MemoryError
        send(peer, frames)

    monkeypatch.setattr(LocalPeer, "send", fail_for_bob)
    id = await game.referee.post("say", text="once")
    for wire in (game.referee, game.ann, game.bob, game.spectator):
        assert await wire.closed() == CloseCode.RESYNC
    await (await game.join(game.referee.key)).ok("say", id=id, text="once")
    again = await game.join(game.spectator.key, after=cursor)
    assert [event["text"] for event in await again.events()] == ["once"]


async def test_an_event_that_cannot_be_shown_resets_those_who_missed_it(local_game, monkeypatch):
    cursor = (await local_game.spectator.last())["cursor"]
    await local_game.ann.ok("say", text="x")
    monkeypatch.setitem(VIEWS, facts.Said, lambda *_: 1 / 0)
    assert (await local_game.join(local_game.spectator.key, after=cursor)).joined["reset"]


async def test_large_replies_wait_while_a_table_has_too_many_unread(local_game):
    await burst(local_game.ann, 30, "say", text="x" * 2000)
    await local_game.spectator.ok("history")
    local_game.spectator.socket.peer.unsent = 2**26
    await local_game.bob.refused("rate_limited", "large replies", "history")
    await local_game.bob.ok("history", limit=1)
    await local_game.spectator.close()
    await local_game.bob.ok("history")


async def test_a_table_holds_only_a_few_unfinished_uploads(local_game):
    tabs = [await local_game.join(local_game.referee.key) for _ in range(5)]
    for tab in tabs:
        await tab.ok("read_party", data="YWJj", last=False)
    await tabs[0].refused("conflict", "send it again", "read_party", data="YWJj", offset=3)
    await tabs[4].ok("read_party", data="YWJj", offset=3, last=False)


def die_once(witness):
    if not witness.exists():
        witness.touch()
        os._exit(1)
    return "done"


async def test_a_dead_worker_is_replaced_and_never_blamed_on_the_user(tmp_path):
    workers = Workers()
    try:
        assert await workers.run("table", die_once, tmp_path / "died") == "done"
        with pytest.raises(RefusedError, match="worker process died") as refusal:
            await workers.run("table", os._exit, 1)
        assert refusal.value.code == "internal"
    finally:
        workers.close()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux bounds the worker's memory")
async def test_a_job_cannot_take_the_machines_memory():
    cases, workers = Path(__file__).parents[1] / "party/cases", Workers()
    try:
        with pytest.raises(RefusedError, match=r"out of memory.*save it as CSV"):
            await workers.run("table", read_party, (cases / "far-cell.xls").read_bytes())
        with pytest.raises(RefusedError, match="too much memory"):
            await workers.run("table", bytearray, 2**29)
        assert (await workers.run("table", read_party, (cases / "party.xls").read_bytes())).members
    finally:
        workers.close()
