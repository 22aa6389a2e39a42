"""Rolling for a call: from its seal, from the server's dice, or with real ones."""

from collections.abc import Sequence

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.fields import Secrecy
from tableside_rules import Check, DiceSource, Result, given_dice, sealed_dice

from .. import facts
from ..state import Call
from .base import Context, Decision, decides, found
from .blows import roll_blow
from .verdicts import consequences


@decides
def roll(command: m.Roll, context: Context) -> Decision:
    call = context.call(command.call)
    target = waiting_target(call, command.character, context)
    if command.faces is not None:
        dice = _entered_dice(command.faces, target.terms, call.secrecy, context)
        rolled = _roll(
            call.called,
            call.secrecy,
            target,
            dice,
            context.referee,
            damage_dice=context.environment.dice,
            entered=True,
        )
        if len(rolled.faces) < len(command.faces):
            raise RefusedError("invalid", f"faces: too many, this roll has {len(rolled.faces)}")
    elif command.nonce and target.seed and not context.referee:
        dice = sealed_dice(target.seed, bytes.fromhex(command.nonce))
        rolled = _roll(call.called, call.secrecy, target, dice, proxy=False, nonce=command.nonce)
    else:
        rolled = _roll(call.called, call.secrecy, target, context.environment.dice, context.referee)
    return Decision(consequences(call, context, rolled))


def waiting_target(call: Call, character: str, context: Context) -> facts.Target:
    """The part of a character who has yet to roll, and for whom the sender may act."""
    sheet = context.own_character(character)
    target = call.target(character)
    if target is None:
        raise RefusedError("forbidden", f"{sheet.name} was not called to roll this check")
    if character not in call.waiting:
        why = "has already rolled" if character in call.rolls() else "is no longer called to roll"
        raise RefusedError("conflict", f"{target.name} {why}")
    return target


def finished_roll(call: Call, character: str) -> tuple[facts.Target, Result]:
    target = found(call.target(character), "character in that call")
    result = call.results().get(character)
    if result is None:
        raise RefusedError("conflict", f"{target.name} has not rolled")
    return target, result


def roll_now(called: facts.Called, context: Context) -> list[facts.Rolled]:
    """The server's rolls for everyone in a new call."""
    dice = context.environment.dice
    return [_roll(called, called.secrecy, each, dice, proxy=True) for each in called.targets]


def _entered_dice(
    faces: Sequence[int], terms: Check, secrecy: Secrecy, context: Context
) -> DiceSource:
    if not context.referee:
        if not context.table.settings.physical_dice:
            raise RefusedError("forbidden", "this table does not allow physical dice")
        # Decided before the faces are looked at: a complaint about their number would tell it.
        if secrecy == "blind" or (secrecy == "hidden" and terms.dice_tell_difficulty):
            raise RefusedError(
                "forbidden", "the dice of this check are secret, so the server rolls"
            )
    return given_dice(faces)


def _roll(
    called: facts.Called,
    secrecy: Secrecy,
    target: facts.Target,
    dice: DiceSource,
    proxy: bool,
    *,
    damage_dice: DiceSource | None = None,
    entered: bool = False,
    nonce: str | None = None,
) -> facts.Rolled:
    result = target.terms.roll(dice)
    strike = called.strikes.get(target.character)
    return facts.Rolled(
        call=called.call,
        label=called.label,
        secrecy=secrecy,
        character=target.character,
        name=target.name,
        terms=target.terms,
        faces=result.faces,
        total=result.total,
        success=result.success,
        proxy=proxy,
        entered=entered,
        nonce=nonce,
        seed=target.seed if nonce else None,
        blow=roll_blow(strike, damage_dice or dice) if strike else None,
    )
