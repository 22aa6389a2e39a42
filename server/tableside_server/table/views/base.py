"""How a view is declared, and the two commonest audiences."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from tableside_protocol.messages import Event

from ...dispatch import register
from ..facts import Fact
from ..records import REFEREE

Readers: TypeAlias = tuple[str, ...] | None
"""Who learns that a fact happened at all; None is everyone. The rest get no frame and no gap."""

F = TypeVar("F", bound=Fact)
View = Callable[[F, bool], Event]
"""From a fact, and whether the reader is a referee, to that reader's event."""

AUDIENCES: dict[type[Fact], Callable[[Any], Readers]] = {}
VIEWS: dict[type[Fact], View[Any]] = {}
ALIKE: set[View[Any]] = set()


def shown(*, to: Callable[[Any], Readers], alike: bool = False) -> Callable[[View[F]], View[F]]:
    """Register a view for the type of its `fact`. There is no default audience.

    With `alike`, referees share the public event, so that a large one is built only once.
    """

    def declare(view: View[F]) -> View[F]:
        if alike:
            ALIKE.add(view)
        register(AUDIENCES, view, to)
        register(VIEWS, view, view)
        return view

    return declare


def everyone(fact: Fact) -> Readers:
    return None


def referees(fact: Fact) -> Readers:
    return (REFEREE,)
