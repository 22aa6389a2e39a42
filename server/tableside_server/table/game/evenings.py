"""Starting and ending evenings."""

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.messages import Evening

from .. import facts
from ..records import Record
from ..spans import Span
from ..state import Table
from .base import Context, Decision, decides, folds
from .calls import stop_waiting


@decides
def start_evening(command: m.StartEvening, context: Context) -> Decision:
    running = context.table.evening
    if running and command.unless_running:
        raise RefusedError("conflict", f"“{running.name}” has already begun")
    started = facts.EveningStarted(Evening(context.environment.new_id(), command.name))
    ended = [facts.EveningEnded(running)] if running else []
    return Decision([*_cancel_calls(command, context), *ended, started])


@decides
def end_evening(command: m.EndEvening, context: Context) -> Decision:
    if context.table.evening is None:
        raise RefusedError("conflict", "no evening is running")
    if command.evening not in (None, context.table.evening.id):
        raise RefusedError("conflict", "that evening is over, and another has begun")
    return Decision([*_cancel_calls(command, context), facts.EveningEnded(context.table.evening)])


def _cancel_calls(command: m.StartEvening | m.EndEvening, context: Context) -> list[facts.AnyFact]:
    calls = context.table.calls.values() if command.cancel_calls else ()
    return [fact for call in calls for fact in stop_waiting(call, context)]


@folds
def _evening_started(fact: facts.EveningStarted, table: Table, record: Record) -> None:
    table.evening, table.latest_evening = fact.evening, Span(after=record.seq - 1)
    table.public_figures, table.referee_figures = m.Figures(), m.Figures()


@folds
def _evening_ended(fact: facts.EveningEnded, table: Table, record: Record) -> None:
    table.evening = None
    table.roster = m.Roster(table.roster.groups)
    table.latest_evening &= Span(before=record.seq + 1)
