"""Players' proposals, and the referee's answers."""

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.messages import Proposal

from .. import facts
from ..records import Record
from ..state import Table
from .base import Context, Decision, decides, folds, require_room
from .terms import in_play


@decides
def propose(command: m.Propose, context: Context) -> Decision:
    seat = context.seat
    character = command.character and in_play(context.own_character(command.character).id, context)
    name = context.name_for(character or None)
    waiting = sum(proposal.seat == seat.id for proposal in context.table.proposals.values())
    require_room(
        waiting + 1, context.environment.limits.proposals, "unanswered proposals from one seat"
    )
    proposal = Proposal(
        context.environment.new_id(), seat.id, command.character, name, command.text
    )
    return Decision([facts.Proposed(proposal)], {"proposal": proposal.id})


def waiting_proposal(id: str, context: Context) -> Proposal:
    if id not in context.table.proposals:
        raise RefusedError("not_found", "that proposal no longer waits for an answer")
    return context.table.proposals[id]


@decides
def answer(command: m.Answer, context: Context) -> Decision:
    proposal = waiting_proposal(command.proposal, context)
    return Decision(
        [facts.Answered(proposal, "granted" if command.granted else "declined", command.reply)]
    )


@folds
def _proposed(fact: facts.Proposed, table: Table, record: Record) -> None:
    table.proposals[fact.proposal.id] = fact.proposal


@folds
def _answered(fact: facts.Answered, table: Table, record: Record) -> None:
    # In format 1, a proposal could be answered after its character had retired.
    table.proposals.pop(fact.proposal.id, None)
