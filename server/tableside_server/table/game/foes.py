"""Putting up foes, and the rounds of an encounter."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Any, Literal

from msgspec import UNSET
from msgspec.structs import asdict, replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_rules import RuleError

from ...fight_dice import damage_by_attack, refuse_range, require_foes_damage
from .. import facts
from ..records import Record
from ..state import Table
from .base import Context, Decision, decides, folds, require_room
from .calls import stop_waiting
from .dice import read_dice, throw

_KINDS_OF_FOE = 12
_MOST_OF_A_KIND = 100
_PUT_UP_KEPT = 100


@decides
def add_foes(command: m.AddFoes, context: Context) -> Decision:
    if command.roll in context.table.put_up:
        raise RefusedError("conflict", "those monsters have already been put up")
    foes = list(context.table.foes)
    require_room(len(foes) + len(command.foes), _KINDS_OF_FOE, "kinds of foe in an encounter")
    for place, given in enumerate(command.foes):
        fields: dict[str, Any] = asdict(given) | {
            "id": m.FOE_PREFIX + context.environment.new_id(),
            "name": _unique(given.name, foes),
            "number": _number(given.number, f"foes[{place}].number", context),
        }
        foes.append(_checked(m.RefereeFoe(**fields), f"foes[{place}].", context))
    added = tuple(foes[-len(command.foes) :])
    fact = facts.FoesSet("added", (*foes,), added, command.roll)
    return Decision([fact], {"foes": [foe.id for foe in added]})


@decides
def edit_foe(command: m.EditFoe, context: Context) -> Decision:
    before, foes = foe_in(context, command.foe), context.table.foes
    given = {name: getattr(command, name, UNSET) for name in m.Foe.__struct_fields__}
    foe = replace(before, **{name: value for name, value in given.items() if value is not UNSET})
    name = _unique(foe.name, [other for other in foes if other is not before])
    number = min(max(foe.number - command.fallen, 0), _MOST_OF_A_KIND)
    foe = _checked(replace(foe, name=name, number=number), "", context)
    if foe == before:
        return Decision([])
    now = tuple(foe if each is before else each for each in foes)
    noticeable = (foe.name, foe.number) != (before.name, before.number)
    return Decision([facts.FoesSet("changed" if noticeable else "adjusted", now, (foe,))])


@decides
def remove_foe(command: m.RemoveFoe, context: Context) -> Decision:
    foe = foe_in(context, command.foe)
    others = tuple(each for each in context.table.foes if each is not foe)
    return Decision([*_call_off_attacks([foe], context), facts.FoesSet("removed", others, (foe,))])


@decides
def end_encounter(command: m.EndEncounter, context: Context) -> Decision:
    table = context.table
    if not (table.foes or table.initiative):
        raise RefusedError("conflict", "no encounter is running")
    if command.foes is not None and any(foe.id not in command.foes for foe in table.foes):
        raise RefusedError("conflict", "new foes have been put up since, so the fight goes on")
    return Decision(
        [*_call_off_attacks(table.foes, context), facts.FoesSet("ended", (), table.foes)]
    )


def _call_off_attacks(foes: Iterable[m.RefereeFoe], context: Context) -> list[facts.AnyFact]:
    """An attack whose roll never came must not wait for it once its foe is gone."""
    gone = {foe.id for foe in foes}
    return [
        fact
        for call in context.table.calls.values()
        if any(strike.foe in gone for strike in call.called.strikes.values())
        for fact in stop_waiting(call, context)
    ]


@decides
def next_round(command: m.NextRound, context: Context) -> Decision:
    last = context.table.initiative
    round = last.round + 1 if last else 1
    if command.round not in (None, round):
        now = f"it is round {last.round} by now" if last else "that fight is over"
        raise RefusedError("conflict", f"{now}, so round {command.round} was not rolled")

    def roll(given: int | None, before: m.SideRoll | None) -> m.SideRoll:
        modifier = given if given is not None else before.modifier if before else 0
        face = context.environment.dice(6)
        return m.SideRoll(face, modifier, face + modifier)

    party = roll(command.party, last.party if last else None)
    foes = roll(command.foes, last.foes if last else None)
    first: Literal["party", "foes", "both"] = "both"
    if party.total != foes.total:
        first = "party" if party.total > foes.total else "foes"
    return Decision([facts.RoundBegan(m.Initiative(round, party, foes, first))])


def foe_in(context: Context, id: str) -> m.RefereeFoe:
    if foe := next((foe for foe in context.table.foes if foe.id == id), None):
        return foe
    raise RefusedError("not_found", "that foe is not in the fight now")


def _checked(foe: m.RefereeFoe, path: str, context: Context) -> m.RefereeFoe:
    """Better to hear of a slip now than in the middle of the fight."""
    try:
        require_foes_damage(foe.damage, context.table.settings.dialect)
    except RuleError as error:
        raise RefusedError("invalid", f"{path}damage: {error}", field=f"{path}damage") from None
    return replace(foe, attacks=len(damage_by_attack(foe.damage, foe.attacks)))


def _number(given: int | str, path: str, context: Context) -> int:
    if isinstance(given, int):
        return given
    try:
        refuse_range(given)
        total = throw(read_dice(given, context, {}, _KINDS_OF_FOE), context).total
        if not isinstance(total, int) or total > _MOST_OF_A_KIND:
            raise RuleError(f"“{given}” gave {total}, not a whole number up to {_MOST_OF_A_KIND}")
    except RuleError as error:
        raise RefusedError("invalid", f"{path}: {error}", field=path) from None
    return max(total, 1)


def _unique(name: str, others: Sequence[m.RefereeFoe]) -> str:
    """Namesakes get letters, since "Rats (2)" is how a table says that there are two."""
    taken = {foe.name for foe in others}
    names = [name, *(f"{name} {letter}" for letter in ascii_uppercase[1:])]
    return next(each for each in names if each not in taken)


@folds
def _foes_set(fact: facts.FoesSet, table: Table, record: Record) -> None:
    table.foes = fact.foes
    if fact.roll:
        table.put_up = [*table.put_up, fact.roll][-_PUT_UP_KEPT:]
    if fact.change == "ended":
        table.initiative = None


@folds
def _round_began(fact: facts.RoundBegan, table: Table, record: Record) -> None:
    table.initiative = fact.initiative
