"""Calling a check, and calling it off."""

from collections.abc import Sequence

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.fields import Secrecy
from tableside_rules import Check, seal_seed, seal_terms

from .. import facts
from ..records import Record
from ..state import Call, Table
from .base import Context, Decision, decides, folds, require_room
from .proposals import waiting_proposal
from .rolls import finished_roll, roll_now, waiting_target
from .terms import in_play, line_up
from .verdicts import consequences

_SECRET_BYTES = 32
_OWN_CALLS_WAITING = 3
_WORDY = 500


@decides
def call(command: m.Call, context: Context) -> Decision:
    lineup, group = line_up(command, context), None
    if command.verdict:
        group = facts.Group(command.verdict, lineup.opponents, str(lineup.odds), command.headlines)
    rollers = [(each.character.id, each.name, each.terms) for each in lineup.entrants]
    called = replace(
        open_call(context, command.label, command.secrecy, command.check, rollers),
        note=command.note or "",
        lacking=tuple(lineup.lacking),
        group=group,
        on_success=(command.on_success or "").strip(),
        on_failure=(command.on_failure or "").strip(),
    )
    told = announce(called, context)
    if command.proposal is not None:
        proposal = waiting_proposal(command.proposal, context)
        # Its author must not learn of a secret call, so that leaves the proposal unanswered.
        if command.secrecy != "secret":
            told.append(facts.Answered(proposal, "called", ""))
    return Decision(told, {"call": called.call, "lacking": lineup.lacking})


@decides
def call_own(command: m.CallOwn, context: Context) -> Decision:
    character = in_play(context.own_character(command.character).id, context)
    settings = context.table.settings
    rule = command.check.rule_in(settings)
    terms = command.check.terms(character, m.Adjustment(), settings)
    secrecy: Secrecy = "blind" if command.blind or rule.secrecy in ("blind", "secret") else "open"
    rollers = [(character.id, context.name_for(character), terms)]
    called = open_call(context, rule.name, secrecy, command.check, rollers, by_seat=True)
    return Decision(announce(called, context), {"call": called.call})


@decides
def try_again(command: m.TryAgain, context: Context) -> Decision:
    earlier = context.call(command.call)
    first, (target, _) = earlier.called, finished_roll(earlier, command.character)
    for other in context.table.calls.values():
        if other.called.retries == first.call and target.character in other.waiting:
            raise RefusedError("conflict", f"{target.name} already has another attempt to roll")
    if target.character.startswith(m.FOE_PREFIX):
        raise RefusedError("invalid", "a foe gets no second attempt: roll for it afresh")
    character, secret = in_play(target.character, context), earlier.secrecy == "secret"
    # If this one alone is revealed, no number may tell of a secret attempt or NPC before it.
    name = target.name if character.npc and not secret else context.name_for(character)
    rollers = [(target.character, name, target.terms)]
    attempt = 1 if secret else first.attempt + 1
    called = replace(
        open_call(context, first.label, earlier.secrecy, first.check, rollers),
        note=first.note,
        attempt=attempt,
        retries=first.call,
        on_success=first.on_success,
        on_failure=first.on_failure,
        strikes={id: each for id, each in first.strikes.items() if id == target.character},
    )
    return Decision(announce(called, context), {"call": called.call})


@decides
def cancel(command: m.Cancel, context: Context) -> Decision:
    call = context.call(command.call)
    if command.character is not None:
        waiting_target(call, command.character, context)
    elif not call.waiting:
        raise RefusedError("conflict", "that call is over: no one has yet to roll")
    return Decision(stop_waiting(call, context, command.character))


def stop_waiting(call: Call, context: Context, excused: str | None = None) -> list[facts.AnyFact]:
    """Excuse one character from an open call, or call off all its remaining rolls."""
    characters = (excused,) if excused else (*call.waiting,)
    names = {target.character: target.name for target in call.called.targets}
    about = call.called.call, call.called.label, call.secrecy
    named = tuple(names[id] for id in characters)
    return consequences(call, context, facts.Cancelled(*about, characters, named, bool(excused)))


def open_call(
    context: Context,
    label: str,
    secrecy: Secrecy,
    check: m.AnyCheck,
    rollers: Sequence[tuple[str, str, Check]],
    *,
    by_seat: bool = False,
) -> facts.Called:
    """A call for each (id, name, terms), with fresh commitments unless it is secret.

    With `by_seat`, the sender calls it for a character of their own.
    """
    entropy, sealed = context.environment.entropy, secrecy != "secret"
    targets = []
    for character, name, terms in rollers:
        seed = entropy(_SECRET_BYTES) if sealed else None
        targets.append(
            facts.Target(character, name, terms, seed, seal_seed(seed) if seed else None)
        )
    salt = entropy(_SECRET_BYTES) if sealed else None
    return facts.Called(
        call=context.environment.new_id(),
        label=label,
        secrecy=secrecy,
        check=check,
        targets=tuple(targets),
        note="",
        salt=salt,
        terms_seal=seal_terms(salt, [(id, terms) for id, _, terms in rollers]) if salt else None,
        attempt=1,
        retries=None,
        seat=context.seat.id if by_seat else None,
        by=context.name_for(None) if by_seat else None,
    )


def announce(called: facts.Called, context: Context) -> list[facts.AnyFact]:
    """The facts that make a call, if there is room for it. A secret one is rolled at once."""
    if called.secrecy == "secret":
        return [called, *consequences(Call.of(called, []), context, *roll_now(called, context))]
    # Each seat's own calls are counted apart, so that players cannot use up the referee's room.
    limits = context.environment.limits
    calls = [call for call in context.table.calls.values() if call.called.seat == called.seat]
    if called.seat:
        own = sum(_can_roll(call, context) for call in calls)
        require_room(own + 1, _OWN_CALLS_WAITING, "of your own rolls waiting: roll one first")
    else:
        require_room(len(calls) + 1, limits.open_calls, "open calls: roll or cancel one first")
        rolls = len(called.targets)
        if calls:
            rolls = _weight(called) + sum(_weight(call.called) for call in calls)
        require_room(rolls, limits.open_rolls, "rolls in open calls: roll or cancel some first")
    return [called]


def _can_roll(call: Call, context: Context) -> bool:
    """False once the character has been handed to someone else."""
    sheets = (context.table.characters.get(id) for id in call.waiting)
    return context.referee or any(each and each.seat == context.seat.id for each in sheets)


def _weight(called: facts.Called) -> int:
    """Its rolls, each counted once more for every `_WORDY` characters that it repeats.

    Open calls are sent whole to everyone who joins, and this bounds their size.
    """
    told = max(len(called.on_success), len(called.on_failure))
    named = sum(len(each.name) + 15 for t in called.targets for each in t.terms.modifiers)
    rolls = len(called.targets)
    return rolls * (1 + (told + named // rolls) // _WORDY)


@folds
def _called(fact: facts.Called, table: Table, record: Record) -> None:
    table.calls[fact.call] = Call.of(fact, [record])


@folds
def _added_to_call(
    fact: facts.Rolled
    | facts.Ruled
    | facts.Cancelled
    | facts.Revealed
    | facts.Concluded
    | facts.Told,
    table: Table,
    record: Record,
) -> None:
    if call := table.calls.get(fact.subject):
        call.add(record)
        if not call.waiting:
            del table.calls[fact.subject]
