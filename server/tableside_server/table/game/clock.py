"""The turn clock, with its lights and timers."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.messages import Clock, ClockChange, Light, Timer

from .. import facts
from ..records import Record
from ..state import Rewind, Table
from .base import Context, Decision, decides, folds, found, require_room
from .prepared import rolls_due

_ALERTS_KEPT = 10

Countdown = TypeVar("Countdown", Light, Timer)


@decides
def advance_turn(command: m.AdvanceTurn, context: Context) -> Decision:
    table = context.table
    before = table.clock
    turn, since_rest = before.turn + 1, 0 if command.rest else before.since_rest + 1
    passed = _changed(
        context,
        "rest" if command.rest else "turn",
        [light for light in before.lights if light.left == 1],
        [timer for timer in before.timers if timer.left == 1],
        turn=turn,
        since_rest=since_rest,
        rest_due=not command.rest and since_rest >= table.settings.rest_every - 1,
        lights=_a_turn_later(before.lights),
        timers=_a_turn_later(before.timers),
    )
    # A turn that was taken back keeps its rolls: an undo must not buy a second chance.
    return Decision([passed, *(rolls_due(turn, context) if turn > table.rolled_to_turn else ())])


@decides
def reset_clock(command: m.ResetClock, context: Context) -> Decision:
    return Decision([facts.ClockSet(Clock(undoable="reset"), "reset", ())])


@decides
def undo_clock(command: m.UndoClock, context: Context) -> Decision:
    table = context.table
    if table.clock.undoable is None or table.rewind is None:
        raise RefusedError("conflict", "the clock has no change to take back")
    if command.change not in (None, table.clock.undoable):
        raise RefusedError("conflict", "the clock has changed since, so nothing was taken back")
    before = replace(table.rewind.clock, undoable=None)
    return Decision([facts.ClockSet(before, "undone", (), undid=table.clock.undoable)])


@decides
def kindle(command: m.Kindle, context: Context) -> Decision:
    lights = context.table.clock.lights
    sources = {source.name.casefold(): source for source in context.table.settings.lights}
    source = found(sources.get(command.source.casefold()), "source of light")
    require_room(len(lights) + 1, context.environment.limits.lights, "lights burning")
    bearer = _bearer(command.bearer, context)
    light = Light(context.environment.new_id(), source.name, source.turns, source.turns, bearer)
    return Decision([_changed(context, "kindled", [light], lights=(*lights, light))])


@decides
def hand_light(command: m.HandLight, context: Context) -> Decision:
    lights = {light.id: light for light in context.table.clock.lights}
    light = found(lights.get(command.light), "light")
    light = lights[light.id] = replace(light, bearer=_bearer(command.bearer, context))
    return Decision([_changed(context, "handed", [light], lights=tuple(lights.values()))])


@decides
def douse(command: m.Douse, context: Context) -> Decision:
    lights = {light.id: light for light in context.table.clock.lights}
    doused = found(lights.pop(command.light, None), "light")
    return Decision([_changed(context, "doused", [doused], lights=tuple(lights.values()))])


@decides
def set_timer(command: m.SetTimer, context: Context) -> Decision:
    timers = context.table.clock.timers
    require_room(len(timers) + 1, context.environment.limits.lights, "timers running")
    timer = Timer(context.environment.new_id(), command.name, command.turns, command.turns)
    return Decision([_changed(context, "timer_set", [], [timer], timers=(*timers, timer))])


@decides
def stop_timer(command: m.StopTimer, context: Context) -> Decision:
    timers = {timer.id: timer for timer in context.table.clock.timers}
    stopped = found(timers.pop(command.timer, None), "timer")
    left = tuple(timers.values())
    return Decision([_changed(context, "timer_stopped", [], [stopped], timers=left)])


@folds
def _clock_set(fact: facts.ClockSet, table: Table, record: Record) -> None:
    rewind, table.rewind = table.rewind, Rewind(table.clock, table.rolled_to_turn)
    table.clock = fact.clock
    if fact.change == "reset":
        table.rolled_to_turn, table.alerts = 0, []
    elif fact.change == "undone" and rewind:
        table.rewind = None
        table.rolled_to_turn = max(table.rolled_to_turn, rewind.rolled_to_turn)
    else:
        table.rolled_to_turn = max(table.rolled_to_turn, fact.clock.turn)


@folds
def _thrown(fact: facts.Thrown, table: Table, record: Record) -> None:
    if fact.alert:
        table.alerts = [*table.alerts, record][-_ALERTS_KEPT:]


def _changed(
    context: Context,
    change: ClockChange,
    about_lights: Sequence[Light],
    about_timers: Sequence[Timer] = (),
    **fields: Any,
) -> facts.ClockSet:
    bearers = (context.table.characters.get(light.bearer or "") for light in about_lights)
    return facts.ClockSet(
        replace(context.table.clock, undoable=change, **fields),
        change,
        lights=tuple(light.name for light in about_lights),
        bearers=tuple(
            context.name_for(each) if each and not each.npc else None for each in bearers
        ),
        timers=tuple(timer.name for timer in about_timers),
    )


def _a_turn_later(running: Sequence[Countdown]) -> tuple[Countdown, ...]:
    return tuple(replace(each, left=each.left - 1) for each in running if each.left > 1)


def _bearer(id: str | None, context: Context) -> str | None:
    if id and (character := context.character(id)).npc:
        words = f"bearer: everyone sees the lights, and {character.name} is not in the party"
        raise RefusedError("invalid", words, field="bearer")
    return id
