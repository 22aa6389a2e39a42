"""How calls and their rolls are told, at each level of secrecy.

Each has a heading, which anyone who hears of it may know, and details, which are for referees
until it is open. Salts and seeds are for no one until then.
"""

from functools import lru_cache
from typing import TypeAlias, TypedDict

from msgspec import UNSET, UnsetType

from tableside_protocol import messages as m
from tableside_protocol.fields import Proof, Secrecy
from tableside_protocol.messages import AnyCheck
from tableside_rules import Ability, Check, Outcome
from tableside_rules.verdicts import Verdict

from .. import facts
from ..records import REFEREE
from .base import Readers, everyone, shown


def _everyone_unless_secret(
    fact: facts.Called | facts.Rolled | facts.Ruled | facts.Cancelled,
) -> Readers:
    return (REFEREE,) if fact.secrecy == "secret" else None


@shown(to=_everyone_unless_secret)
def called(fact: facts.Called, referee: bool) -> m.Event:
    heading = _call_heading(fact, fact.secrecy)
    if referee:
        return m.RefereeCalled(
            **heading,
            **_call_details(fact, fact.secrecy),
            note=fact.note,
            lacking=fact.lacking,
            headlines=fact.group.headlines if fact.group else None,
            on_success=fact.on_success,
            on_failure=fact.on_failure,
        )
    if fact.secrecy == "open":
        return m.OpenCalled(**heading, **_call_details(fact, "open"))
    rollers = tuple([m.Roller(t.character, t.name, t.seed_seal) for t in fact.targets])
    if fact.secrecy == "hidden":
        return m.HiddenCalled(**heading, **_call_rule(fact), rollers=rollers)
    return m.BlindCalled(**heading, rollers=rollers)


@shown(to=_everyone_unless_secret)
def rolled(fact: facts.Rolled, referee: bool) -> m.Event:
    heading = _roll_heading(fact, fact.secrecy)
    in_full = referee or fact.secrecy == "open"
    blow = _blow(fact.blow, hit=fact.success, in_full=in_full) if fact.blow else UNSET
    if in_full:
        details = _roll_details(fact, fact.secrecy)
        return m.OpenRolled(*heading, *details, success=fact.success, blow=blow)
    if fact.secrecy != "hidden":
        return m.BlindRolled(*heading)
    if fact.terms.dice_tell_difficulty:
        return m.HiddenRolled(*heading, success=fact.success, blow=blow)
    return m.HiddenDieRolled(
        *heading,
        success=fact.success,
        dice=fact.faces,
        sides=fact.terms.sides,
        dropped=fact.result.dropped,
        blow=blow,
    )


@shown(to=everyone, alike=True)
def revealed(fact: facts.Revealed, referee: bool) -> m.Event:
    rolls = [
        m.RevealedRoll(
            *_roll_heading(roll, "open"),
            roll.success,
            *_roll_details(roll, "open"),
            ruling=fact.rulings.get(roll.character),
            blow=_blow(roll.blow, hit=_hits(roll, fact.rulings.get(roll.character)), in_full=True),
        )
        for roll in fact.rolls
    ]
    return m.Revealed(
        **_call_heading(fact.called, "open"),
        **_call_details(fact.called, "open"),
        was=fact.called.secrecy,
        rolls=tuple(rolls),
        waiting=fact.waiting,
    )


@shown(to=_everyone_unless_secret)
def ruled(fact: facts.Ruled, referee: bool) -> m.Event:
    about = (fact.call, fact.character, fact.name, fact.label)
    knows_outcome = referee or fact.secrecy in ("open", "hidden")
    if fact.undoes_void:
        return m.Unvoided(*about, fact.ruling) if knows_outcome else m.BlindUnvoided(*about)
    if fact.ruling == "void":
        return m.Voided(*about)
    if knows_outcome:
        success, in_full = fact.ruling == "success", referee or fact.secrecy == "open"
        return m.Overruled(*about, success, _blow(fact.blow, hit=success, in_full=in_full))
    return m.BlindOverruled(*about)


@shown(to=_everyone_unless_secret)
def cancelled(fact: facts.Cancelled, referee: bool) -> m.Event:
    return m.Cancelled(fact.call, fact.label, fact.characters, fact.names, fact.excused)


def _hits(roll: facts.Rolled, ruling: Outcome | None) -> bool:
    return roll.success or ruling == "success"


def _blow(blow: m.Blow | None, *, hit: bool, in_full: bool) -> m.Blow | UnsetType:
    """A miss shows no damage, and a foe's dice would tell what it can do."""
    if blow is None:
        return UNSET
    if not hit:
        return m.Blow(blow.foe, blow.target, blow.weapon)
    if in_full or blow.weapon is not None:
        return blow
    return m.Blow(blow.foe, blow.target, blow.weapon, blow.damage)


@lru_cache(maxsize=1024)
def _odds(terms: Check) -> str:
    return str(terms.odds)


class _CallHeading(TypedDict):
    call: str
    label: str
    secrecy: Secrecy
    attempt: int
    terms_seal: str | None
    characters: tuple[str, ...]
    by: str | None


def _call_heading(fact: facts.Called, secrecy: Secrecy) -> _CallHeading:
    return {
        "call": fact.call,
        "label": fact.label,
        "secrecy": secrecy,
        "attempt": fact.attempt,
        "terms_seal": fact.terms_seal,
        "characters": tuple([target.character for target in fact.targets]),
        "by": fact.by,
    }


class _CallRule(TypedDict):
    rule: str
    rule_name: str | None
    ability: Ability | None
    verdict: Verdict | None
    opponents: tuple[str, ...]


def _call_rule(fact: facts.Called) -> _CallRule:
    """What a hidden call shows beyond its heading."""
    terms, group = fact.targets[0].terms, fact.group
    return {
        "rule": terms.rule,
        "rule_name": terms.name,
        "ability": terms.ability,
        "verdict": group.verdict if group else None,
        "opponents": group.opponents if group else (),
    }


class _CallDetails(_CallRule):
    group: str | None
    check: AnyCheck
    rollers: tuple[m.OpenRoller, ...]
    salt: str | None


def _call_details(fact: facts.Called, secrecy: Secrecy) -> _CallDetails:
    rollers = [
        m.OpenRoller(t.character, t.name, t.seed_seal, t.terms, _odds(t.terms))
        for t in fact.targets
    ]
    return {
        **_call_rule(fact),
        "group": fact.group.odds if fact.group else None,
        "check": fact.check,
        "rollers": tuple(rollers),
        "salt": fact.salt.hex() if fact.salt and secrecy == "open" else None,
    }


# Tuples, in the order of the events' fields: most events are rolls, and keywords are slower.
_RollHeading: TypeAlias = tuple[str, str, str, str, Secrecy, bool, bool, Proof, str | None]
_RollDetails: TypeAlias = tuple[tuple[int, ...], int, tuple[int, ...], int, str, str, str | None]


def _roll_heading(fact: facts.Rolled, secrecy: Secrecy) -> _RollHeading:
    proof: Proof = "unproved" if not fact.seed else "opened" if secrecy == "open" else "sealed"
    about = fact.call, fact.character, fact.name, fact.label
    return *about, secrecy, fact.proxy, fact.entered, proof, fact.nonce


def _roll_details(fact: facts.Rolled, secrecy: Secrecy) -> _RollDetails:
    result, terms = fact.result, fact.terms
    seed = fact.seed.hex() if fact.seed and secrecy == "open" else None
    return fact.faces, terms.sides, result.dropped, fact.total, _odds(terms), str(result), seed
