"""Calls, their rolls, and rulings on them."""

from collections.abc import Sequence
from functools import lru_cache

from tableside_protocol import messages as m
from tableside_rules import ABILITIES, Check

from .base import describes, listed, outcome, percent
from .encounters import blow_in_words

_RULES = {
    "pool": "d6 pool",
    "d6": "d6 Principle",
    "target5": "Target 5",
    "d20": "d20",
    "door": "forcing a door",
}
_VERDICTS = {
    None: "",
    "any": "one must pass",
    "half": "half must pass",
    "all": "all must pass",
    "contest": "a contest",
}
_RULINGS = {
    None: "",
    "success": ", overruled to success",
    "failure": ", overruled to failure",
    "void": ", struck out as void",
}


def _call(event: m.BlindCalled | m.OpenCalled, rollers: Sequence[str], *details: str) -> str:
    secrecy = "" if event.secrecy == "open" else event.secrecy
    attempt = f"attempt {event.attempt}" if event.attempt > 1 else ""
    said = ", ".join(filter(None, [*details, secrecy, attempt]))
    return f"{event.label}{f' ({said})' if said else ''}, for {_sides(event, rollers)}"


def _sides(event: m.BlindCalled | m.OpenCalled, rollers: Sequence[str]) -> str:
    """`rollers` are the words for each of the event's rollers, in order."""
    if any(roller.character.startswith(m.FOE_PREFIX) for roller in event.rollers):
        return listed(dict.fromkeys(rollers))  # A foe has a roller for each of its attacks.
    opponents = event.opponents if isinstance(event, m.HiddenCalled | m.OpenCalled) else ()
    ours: list[str] = []
    theirs: list[str] = []
    for roller, words in zip(event.rollers, rollers, strict=True):
        (theirs if roller.character in opponents else ours).append(words)
    return " against ".join(listed(side) for side in (ours, theirs) if side)


def _rule(event: m.HiddenCalled | m.OpenCalled) -> str:
    name = event.rule_name or _RULES.get(event.rule, event.rule)
    if event.ability:
        return f"{name} {'with' if event.rule_name else 'on'} {ABILITIES[event.ability]}"
    return "" if name == event.label else name


@lru_cache(maxsize=1024)
def _terms(terms: Check) -> str:
    dice = f"{terms.dice}d{terms.sides}{' exploding' if terms.explode else ''}"
    dice += f", {terms.keep} of two," if terms.keep else ""
    aim = f"{'to reach' if terms.roll_high else 'within'} {terms.base}"
    return ", ".join(filter(None, [terms.difficulty, f"{dice} {aim}", *map(str, terms.modifiers)]))


def _open_call(event: m.OpenCalled, caveat: str = "") -> str:
    rollers = [f"{r.name} ({_terms(r.terms)}: {percent(r.odds)})" for r in event.rollers]
    whose = " for the first side" if event.verdict == "contest" else ""
    odds = f": {percent(event.group)}{whose}{caveat}" if event.group else ""
    return _call(event, rollers, _rule(event), _VERDICTS[event.verdict] + odds)


@describes
def _blind_called(event: m.BlindCalled) -> str:
    return "Check: " + _call(event, [roller.name for roller in event.rollers])


@describes
def _hidden_called(event: m.HiddenCalled) -> str:
    names = [roller.name for roller in event.rollers]
    return "Check: " + _call(event, names, _rule(event), _VERDICTS[event.verdict])


@describes
def _open_called(event: m.OpenCalled) -> str:
    return "Check: " + _open_call(event)


@describes
def _referee_called(event: m.RefereeCalled) -> str:
    left_out = f". Left out: {listed(each.name for each in event.lacking)}" if event.lacking else ""
    return _open_called(event) + left_out + (f". Note: {event.note}" if event.note else "")


def _how(roll: m.BlindRolled | m.RevealedRoll) -> list[str]:
    return ["rolled by the referee"] * roll.proxy + ["real dice, typed in"] * roll.entered


def _aside(remarks: Sequence[str]) -> str:
    return f" ({', '.join(remarks)})" if remarks else ""


def _attack(roll: m.HiddenRolled | m.RevealedRoll, blow: m.Blow, dice: str) -> str:
    typed = " (real dice, typed in)" * roll.entered
    for_a_player = roll.proxy and not roll.character.startswith(m.FOE_PREFIX)
    # A revealed blow keeps the damage that was rolled, for the proof, even if none was dealt.
    ruling = roll.ruling if isinstance(roll, m.RevealedRoll) else None
    undone = {"failure": f"misses {blow.target}", "void": f"attacks {blow.target}"}
    deed = undone.get(ruling or "") or blow_in_words(blow)
    remarks = [each for each in (blow.weapon, "rolled by the referee" * for_a_player) if each]
    return f"{roll.name}{_aside(remarks)} {deed}" + (f". To hit{typed}: {dice}" * bool(dice))


def _roll(event: m.BlindRolled, result: str) -> str:
    if isinstance(event, m.HiddenRolled) and event.blow:
        return _attack(event, event.blow, result if isinstance(event, m.HiddenDieRolled) else "")
    remarks: list[str] = [] if event.secrecy == "open" else [event.secrecy]
    if event.proxy or event.entered:
        remarks += _how(event)
    return f"{event.name}, {event.label}{_aside(remarks)}: {result}"


@describes
def _blind_rolled(event: m.BlindRolled) -> str:
    return _roll(event, "rolled")


@describes
def _hidden_rolled(event: m.HiddenRolled) -> str:
    return _roll(event, outcome(event.success))


@describes
def _hidden_die_rolled(event: m.HiddenDieRolled) -> str:
    faces = " + ".join(str(face) for at, face in enumerate(event.dice) if at not in event.dropped)
    return _roll(event, f"{faces} on the d{event.sides}, {outcome(event.success)}")


@describes
def _open_rolled(event: m.OpenRolled) -> str:
    return _roll(event, event.text)


def revealed_roll(roll: m.RevealedRoll) -> str:
    if roll.blow:
        return _attack(roll, roll.blow, roll.text) + _RULINGS[roll.ruling]
    return f"{roll.name}{_aside(_how(roll))}: {roll.text}{_RULINGS[roll.ruling]}"


def revealed_terms(event: m.Revealed) -> str:
    counting = len(event.waiting) + sum(roll.ruling != "void" for roll in event.rolls)
    return "Revealed: " + _open_call(event, " as called" if counting < len(event.rollers) else "")


@describes
def _revealed(event: m.Revealed) -> str:
    return ". ".join([revealed_terms(event), *map(revealed_roll, event.rolls)])


@describes
def _cancelled(event: m.Cancelled) -> str:
    if event.excused:
        return f"{event.label}: {listed(event.names)} need not roll"
    count = len(event.characters)
    return f"The referee stopped waiting for {count} roll{'s' * (count != 1)} of “{event.label}”."


@describes
def _voided(event: m.Voided) -> str:
    return f"The referee struck out {event.name}'s roll for “{event.label}”: void."


@describes
def _unvoided(event: m.Unvoided | m.BlindUnvoided) -> str:
    ruling = event.ruling if isinstance(event, m.Unvoided) else None
    stays = f": it stays overruled to {ruling}" if ruling else ""
    return f"The referee took back the void on {event.name}'s roll for “{event.label}”{stays}."


@describes
def _blind_overruled(event: m.BlindOverruled) -> str:
    return f"The referee overruled {event.name}'s roll for “{event.label}”."


@describes
def _overruled(event: m.Overruled) -> str:
    ruling = blow_in_words(event.blow) if event.blow else outcome(event.success)
    return f"The referee overruled {event.name}'s roll for “{event.label}”: {ruling}."
