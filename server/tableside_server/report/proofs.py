"""Checks a whole log: each opening against its seal, and against all that was said before it."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias, TypeVar

import msgspec
from attrs import define, field

from tableside_rules import Outcome

from ..words import outcome
from . import claims
from .conclusions import check_conclusion, check_group
from .openings import BrokenProofError, check_call, check_dice, check_label, require

Standing: TypeAlias = Literal["proved", "sealed", "unproved", "failed"]
_Claim = TypeVar("_Claim", bound=msgspec.Struct)

_STANDINGS: dict[str, Standing] = {"opened": "proved", "sealed": "sealed", "unproved": "unproved"}
_FIXED_BY_CALL = ("label", "attempt", "terms_seal", "characters", "by")
_FIXED_BY_ROLL = ("name", "label", "proxy", "entered", "nonce")
_FIXED_IF_SHOWN = ("success", "dice", "sides", "dropped", "total", "odds", "text")
_SHOWN_WITH_THE_RULE = ("rule", "rule_name", "ability", "verdict", "opponents")


@define
class _History:
    """What the log has said so far about one call."""

    call: claims.Call | None = None
    rolls: dict[str, claims.Roll] = field(factory=dict)
    rulings: dict[str, set[Outcome | None]] = field(factory=dict)
    """What each roll's latest ruling may be: a blind one does not say."""
    before_void: dict[str, set[Outcome | None]] = field(factory=dict)
    broken: bool = False


@define
class Audit:
    """Give `observe` a log's wire events, oldest first, as any one role sees them.

    A log may start anywhere, such as at an evening. A roll whose seals were published before that
    is checked as far as it can be and counts as unproved: a seal shown afterwards binds no one.
    """

    _histories: dict[str, _History] = field(init=False, factory=dict)
    _standings: dict[tuple[str, str], Standing] = field(init=False, factory=dict)
    _cut_off: set[tuple[str, str]] = field(init=False, factory=set)
    _seed_seals: set[str] = field(init=False, factory=set)
    _whole: bool = field(init=False, default=False)

    @property
    def counts(self) -> Counter[Standing]:
        return Counter(
            "failed" if call in self._histories and self._histories[call].broken else standing
            for (call, _), standing in self._standings.items()
        )

    @property
    def cut_off(self) -> int:
        """How many rolls are unproved only because the log starts after their call."""
        return len(self._cut_off)

    def observe(self, event: dict[str, Any]) -> None:
        """Raises `BrokenProofError`, after which the audit can go on with the next event."""
        match event["kind"]:
            case "settings_changed":
                self._whole |= event.get("changed") == []
            case "called":
                self._take(event, claims.Call, self._called)
            case "rolled":
                self._take(event, claims.Roll, self._rolled)
            case "revealed":
                self._take(event, claims.Reveal, self._revealed)
            case "overruled" | "voided":
                self._ruled(_read(event, claims.Ruling), void=event["kind"] == "voided")
            case "unvoided":
                self._take(event, claims.Unvoiding, _unvoided)
            case "concluded":
                self._take(event, claims.Conclusion, self._concluded)
            case "dice_rolled" | "dice_revealed":
                roll = _read(event, claims.FreeRoll)
                self._standings["", roll.roll] = "unproved"
                require(roll.proof == "unproved", "free dice have no proof, but these claim one")

    def _take(
        self, event: dict[str, Any], shape: type[_Claim], check: Callable[[_Claim, _History], None]
    ) -> None:
        history = self._histories.setdefault(str(event.get("call")), _History())
        # One contradiction is enough: what follows from it would only repeat it.
        if history.broken:
            return
        try:
            check(_read(event, shape), history)
        except BrokenProofError as error:
            history.broken = True
            about = ", ".join(str(event[key]) for key in ("name", "label") if key in event)
            raise BrokenProofError(f"{about}: {error}") from None

    def _called(self, call: claims.Call, history: _History) -> None:
        require(
            history.call is None and not history.rolls, "the call comes twice, or after its roll"
        )
        history.call = call
        require(bool(call.terms_seal) == (call.secrecy != "secret"), "its seals do not fit it")
        check_call(call)
        check_group(call)
        for seal in filter(None, (roller.seed_seal for roller in call.rollers)):
            require(seal not in self._seed_seals, "a seed is used again")
            self._seed_seals.add(seal)

    def _rolled(self, roll: claims.Roll, history: _History) -> None:
        self._count(roll, sealed_before=history.call is not None)
        require(roll.character not in history.rolls, "the roll comes twice")
        history.rolls[roll.character] = roll
        require(history.call or not self._whole, "its call is missing")
        _check_roll(roll, history.call)

    def _ruled(self, ruling: claims.Ruling, *, void: bool) -> None:
        said: set[Outcome | None] = {"void"}
        if not void:
            said = {"success", "failure"} if ruling.success is None else {outcome(ruling.success)}
        history = self._histories.setdefault(ruling.call, _History())
        if void and history.call:
            history.before_void[ruling.character] = history.rulings.get(ruling.character, {None})
        history.rulings[ruling.character] = said

    def _concluded(self, conclusion: claims.Conclusion, history: _History) -> None:
        require(history.call or not self._whole, "its call is missing")
        if history.call:
            # Whoever is told a verdict knows every ruling, so each set has one member.
            rulings = {id: next(iter(ruling)) for id, ruling in history.rulings.items()}
            check_conclusion(conclusion, history.call, history.rolls, rulings)

    def _revealed(self, reveal: claims.Reveal, history: _History) -> None:
        called, history.call = history.call, reveal
        require(reveal.secrecy == "open", "a revealed call must be open")
        require(bool(reveal.terms_seal) == (reveal.was != "secret"), "its seals do not fit it")
        require(called or reveal.was == "secret" or not self._whole, "its call is missing")
        if called:
            _compare_calls(called, reveal)
        check_call(reveal)
        check_group(reveal)
        listed = [roll.character for roll in reveal.rolls]
        require(len(set(listed)) == len(listed), "a roll comes twice")
        require(history.rolls.keys() <= set(listed), "a roll that was made is left out")
        for roll in reveal.rolls:
            self._count(roll, sealed_before=called is not None)
            earlier = history.rolls.get(roll.character)
            require(earlier or not called, f"the roll of {roll.name} was never made")
            _check_roll(roll, reveal)
            if earlier:
                _compare(earlier, roll, _FIXED_BY_ROLL, _FIXED_IF_SHOWN)
                rulings = history.rulings.get(roll.character, {None})
                require(roll.ruling in rulings, f"the ruling on {roll.name} is not the one made")
            history.rulings[roll.character] = {roll.ruling}
            history.rolls[roll.character] = roll

    def _count(self, roll: claims.Roll, *, sealed_before: bool) -> None:
        key = (roll.call, roll.character)
        self._standings[key] = _STANDINGS[roll.proof] if sealed_before else "unproved"
        if not sealed_before and roll.proof != "unproved":
            self._cut_off.add(key)


def _unvoided(unvoiding: claims.Unvoiding, history: _History) -> None:
    character = unvoiding.character
    require(not history.call or history.rulings.get(character) == {"void"}, "it was not void")
    restored = history.before_void.pop(character, {None, "success", "failure"})
    if unvoiding.ruling is not msgspec.UNSET:
        require(unvoiding.ruling in restored, "the ruling is not the one before the void")
        restored = {unvoiding.ruling}
    history.rulings[character] = restored


def _read(event: dict[str, Any], shape: type[_Claim]) -> _Claim:
    try:
        return msgspec.convert(event, shape)
    except msgspec.ValidationError as error:
        raise BrokenProofError(f"not a valid `{event['kind']}` event: {error}") from None


def _check_roll(roll: claims.Roll, call: claims.Call | None) -> None:
    check_label(roll)
    if call is None:
        return
    roller = next((each for each in call.rollers if each.character == roll.character), None)
    if roller is None:
        raise BrokenProofError("this character was not called")
    _compare(call, roll, ("call", "label", "secrecy"))
    _compare(roller, roll, ("name",))
    check_dice(roll, roller)


def _compare_calls(called: claims.Call, reveal: claims.Reveal) -> None:
    require(called.secrecy == reveal.was != "open", f"the call was {called.secrecy} before")
    _compare(called, reveal, _FIXED_BY_CALL, ("check", "group"))
    if called.rule is not None:
        _compare(called, reveal, _SHOWN_WITH_THE_RULE)
    for before, after in zip(called.rollers, reveal.rollers, strict=False):
        _compare(before, after, ("name", "seed_seal"), ("terms", "odds"))


def _compare(
    earlier: object, later: object, always: Iterable[str], if_shown: Iterable[str] = ()
) -> None:
    shown = [name for name in if_shown if getattr(earlier, name) is not None]
    for name in (*always, *shown):
        same = getattr(earlier, name) == getattr(later, name)
        require(same, f"`{name}` is not what an earlier event said")
