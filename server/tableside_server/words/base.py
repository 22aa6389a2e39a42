"""How an event's words are declared, and the phrases that topics share."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from tableside_protocol.messages import Event
from tableside_rules import Outcome

from ..dispatch import register

E = TypeVar("E", bound=Event)

DESCRIBERS: dict[type[Event], Callable[[Any], str]] = {}


def describes(describer: Callable[[E], str]) -> Callable[[E], str]:
    """Register a function for exactly the type of its `event`."""
    register(DESCRIBERS, describer, describer)
    return describer


def outcome(success: bool) -> Outcome:
    return "success" if success else "failure"


@lru_cache(maxsize=1024)
def percent(odds: str) -> str:
    """A fraction such as "20/27" as "74%". Only a certainty is 0% or 100%."""
    chance = Fraction(odds)
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    if Fraction(99, 100) < chance < 1:
        return "over 99%"
    # A half rounds up, as on the pages; formatting would round it to even.
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def listed(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} and {last}" if others else last
