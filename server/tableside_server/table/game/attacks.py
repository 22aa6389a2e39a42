"""Attacks and morale checks. Each is a call under one of the table's rules."""

from itertools import cycle

from msgspec.structs import replace

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_rules import Ability, Check, Modifier, RuleError, ability_modifier

from ...fight_dice import damage_by_attack
from .base import Context, Decision, decides, require_room
from .blows import strike_with
from .calls import announce, open_call
from .dice import variables_of
from .foes import foe_in
from .rolls import roll_now
from .terms import in_play

_ATTACKS_IN_A_CALL = 40
_ANY_WEAPON = m.Weapon(name="Weapon")
"""In B/X every weapon does 1d6, unless the table says otherwise."""


@decides
def attack(command: m.Attack, context: Context) -> Decision:
    character = in_play(context.own_character(command.character).id, context)
    foe, weapon = _fighting(command.foe, context), _weapon(character, command.weapon)
    ability: Ability = "dex" if weapon.missile else "str"
    bonuses = [(weapon.name, weapon.bonus), ("circumstances", command.modifier)]
    check = m.DefinedCheck(
        id="attack",
        against=foe.armour_class,
        ability=ability if ability in character.scores else None,
        modifiers=tuple(m.GivenModifier(name, value) for name, value in bonuses if value),
    )
    terms = check.terms(character, m.Adjustment(), context.table.settings)
    try:
        strike = strike_with(
            weapon.damage,
            context,
            foe=foe.id,
            target=foe.name,
            weapon=weapon.name,
            bonus=_strength_bonus(character, weapon),
            variables=variables_of(character, context),
        )
    except RuleError as error:
        raise RuleError(f"the damage of {weapon.name}: {error}") from None
    means = "Attack" if weapon is _ANY_WEAPON else weapon.name
    label = f"{means} against {foe.name}{_aside(command.modifier)}"
    rollers = [(character.id, context.name_for(character), terms)]
    called = open_call(context, label, "hidden", check, rollers, by_seat=True)
    called = replace(called, strikes={character.id: strike})
    return Decision(announce(called, context), {"call": called.call})


@decides
def foes_attack(command: m.FoesAttack, context: Context) -> Decision:
    foe = _fighting(command.foe, context)
    number, damages = command.number or foe.number, damage_by_attack(foe.damage, foe.attacks)
    if number > foe.number:
        raise RefusedError("invalid", f"number: only {foe.number} are fighting", field="number")
    require_room(number * len(damages), _ATTACKS_IN_A_CALL, "attacks at once: let fewer attack")
    targets = [in_play(id, context) for id in command.targets][:number]
    names = context.names_of(list({each.id: each for each in targets}.values()))
    if lacking := dict.fromkeys(names[each.id] for each in targets if each.armour_class is None):
        raise RefusedError("invalid", f"no armour class is on the sheet of {', '.join(lacking)}")

    rule, modifiers = context.table.settings.rule("attack"), _circumstances(command.modifier)
    ready = {text: strike_with(text, context, foe=foe.id, target="") for text in set(damages)}
    rollers: list[tuple[str, str, Check]] = []
    strikes = {}
    for attacker, target in zip(range(1, number + 1), cycle(targets), strict=False):
        name = f"{foe.name} {attacker}" if number > 1 else foe.name
        terms = rule.check(foe.attack, against=target.armour_class, modifiers=modifiers)
        for damage in damages:
            id = f"{foe.id}-{len(rollers) + 1}"
            rollers.append((id, name, terms))
            strikes[id] = replace(ready[damage], target=names[target.id])
    called = open_call(
        context, f"Attack by {foe.name}", "hidden", m.DefinedCheck(id="attack"), rollers
    )
    called = replace(called, strikes=strikes)
    return Decision([called, *roll_now(called, context)], {"call": called.call})


@decides
def check_morale(command: m.CheckMorale, context: Context) -> Decision:
    foe = foe_in(context, command.foe)
    if foe.morale is None:
        raise RefusedError("invalid", f"there is no morale score for {foe.name}")
    rule = context.table.settings.rule("morale")
    terms = rule.check(foe.morale, modifiers=_circumstances(command.modifier))
    rollers = [(foe.id, foe.name, terms)]
    called = open_call(context, rule.name, "secret", m.DefinedCheck(id="morale"), rollers)
    return Decision(announce(called, context), {"call": called.call})


def _fighting(id: str, context: Context) -> m.RefereeFoe:
    foe = foe_in(context, id)
    if not foe.number:
        raise RefusedError("conflict", f"{foe.name}: none are left fighting")
    return foe


def _weapon(character: m.Character, name: str | None) -> m.Weapon:
    if name is None:
        return _ANY_WEAPON
    if named := [each for each in character.weapons if each.name.casefold() == name.casefold()]:
        return next((each for each in named if each.name == name), named[0])
    raise RefusedError("not_found", f"{character.name} has no weapon called “{name}”")


def _strength_bonus(character: m.Character, weapon: m.Weapon) -> int:
    """Strength adds to damage in melee, unless the weapon's dice already count it."""
    strength = character.scores.get("str")
    counted = "str" in weapon.damage.casefold().partition("@")[2]
    return ability_modifier(strength) if strength and not (weapon.missile or counted) else 0


def _circumstances(modifier: int) -> list[Modifier]:
    return [Modifier("circumstances", modifier)] if modifier else []


def _aside(modifier: int) -> str:
    return f" ({modifier:+})" if modifier else ""
