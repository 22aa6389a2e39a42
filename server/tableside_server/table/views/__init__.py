"""Who may see what. Every frame, page of history, statistic, export and webhook post starts here.

Each fact has one function, marked `@shown(to=AUDIENCE)`. The audience says who learns that the fact
happened, and the function what each of them is told. A view is built up from the fields that its
reader may have, never cut down from a fuller one. Its words are made from the view alone.
"""

from collections.abc import Callable

import attrs

from tableside_protocol.messages import Event, Figures, OpenCall, RefereeState, State, TableRolled

from ...dispatch import import_topics, require_all
from ...words import describe
from ..facts import FACT_TYPES, Fact
from ..records import REFEREE, Record, cursor_at
from ..state import Table
from .base import ALIKE, AUDIENCES, VIEWS, Readers
from .encounters import visible_foes

__all__ = [
    "Views",
    "audience",
    "bare_view",
    "completed",
    "figures_view",
    "shown_figures",
    "state_view",
    "view",
    "views_of",
]

_UPSETS_SHOWN = 5

import_topics(__name__)
require_all(VIEWS, FACT_TYPES, "mark a function `@shown`")


def audience(fact: Fact) -> Readers:
    return AUDIENCES[type(fact)](fact)


def view(record: Record, reader: str) -> Event | None:
    """The event that this reader gets for a record, if any."""
    event = bare_view(record, reader)
    return event and completed(event, record, reader)


def bare_view(record: Record, reader: str) -> Event | None:
    """The same without its cursor and words, which cost as much again. Enough for counting."""
    if record.readers is not None and reader not in record.readers:
        return None
    return VIEWS[type(record.fact)](record.fact, reader == REFEREE)


def completed(event: Event, record: Record, reader: str) -> Event:
    private = record.readers[reader] if record.readers else 0
    event.cursor = cursor_at(record.public, private, record.at)
    event.at = record.at
    event.words = describe(event)
    return event


@attrs.define
class Views:
    """A record with its two commonest views, which stay bare until someone reads them."""

    record: Record
    public: Event | None
    referee: Event | None

    def by(self, reader: str) -> Event | None:
        if reader != REFEREE and self.record.readers is not None:
            return view(self.record, reader)
        event = self.referee if reader == REFEREE else self.public
        return event if event is None or event.cursor else completed(event, self.record, reader)


def views_of(record: Record) -> Views:
    if record.readers is not None:
        return Views(record, None, bare_view(record, REFEREE))
    view = VIEWS[type(record.fact)]
    public = view(record.fact, False)
    return Views(record, public, public if view in ALIKE else view(record.fact, True))


def figures_view(table: Table, reader: str) -> Figures:
    return shown_figures(table.referee_figures if reader == REFEREE else table.public_figures)


def shown_figures(figures: Figures) -> Figures:
    return Figures(figures.characters, figures.faces, figures.unlikely[:_UPSETS_SHOWN])


def state_view(
    table: Table, reader: str, show: Callable[[Record, str], Event | None] = view
) -> State:
    """`show` gives the open calls' events, for a caller that has made them beforehand."""
    referee = reader == REFEREE
    calls = [
        OpenCall(id, call.called.label, call.secrecy, list(call.waiting), events)
        for id, call in table.calls.items()
        if (events := [event for record in call.records if (event := show(record, reader))])
    ]
    state = State(
        table=table.id,
        settings=table.settings,
        seats=list(table.seats.values()),
        characters=[each for each in table.characters.values() if referee or not each.npc],
        calls=calls,
        proposals=[each for each in table.proposals.values() if referee or each.seat == reader],
        clock=table.clock,
        evening=table.evening,
        seat_rolls=list(table.seat_rolls.get(reader, ())),
        foes=visible_foes(table.foes),
        initiative=table.initiative,
    )
    if not referee:
        return state
    common = {name: getattr(state, name) for name in State.__struct_fields__}
    common["foes"] = table.foes
    alerts = (view(record, reader) for record in table.alerts)
    return RefereeState(
        **common,
        prepared=dict(table.prepared),
        webhook=table.webhook.status,
        roster=table.roster,
        seat_requests=list(table.seat_requests.values()),
        library=table.library.edition,
        put_up=list(table.put_up),
        alerts=[event for event in alerts if isinstance(event, TableRolled)],
    )
