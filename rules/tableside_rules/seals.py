"""Commitments to a call's terms and seeds, and the dice that a seed and a nonce give.

docs/secrecy.md states these bytes for other implementations. Stored seals depend on them.
"""

import hmac
import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import partial
from hashlib import sha256
from itertools import count
from operator import attrgetter

from .check import Check, Modifier
from .errors import RuleError
from .sources import DiceSource

_FIRST_VERSION = (
    *("rule", "ability", "score", "difficulty", "asked", "dice", "sides", "explode", "base"),
    *("modifiers", "roll_high", "naturals"),
)
_first_fields = attrgetter(*_FIRST_VERSION)
_later_fields = attrgetter(*(f.name for f in fields(Check) if f.name not in _FIRST_VERSION))
_NO_LATER_FIELDS = (None,) * (len(fields(Check)) - len(_FIRST_VERSION))


def _given_fields(value: Check | Modifier) -> dict[str, object]:
    named = ((field.name, getattr(value, field.name)) for field in fields(value))
    return {name: given for name, given in named if given is not None}


_encoder = partial(
    json.JSONEncoder, ensure_ascii=False, check_circular=False, separators=(",", ":")
)
_by_position = _encoder(default=attrgetter("name", "value")).encode
_by_name = _encoder(default=_given_fields, sort_keys=True).encode


def seal_terms(salt: bytes, terms: Iterable[tuple[str, Check]]) -> str:
    """Commit to each character's check, given as (character id, check) in the call's order.

    Version 1 lists twelve fields. Terms that use any other get version 2, which seals them all.
    """
    terms = list(terms)
    if any(_later_fields(check) != _NO_LATER_FIELDS for _, check in terms):
        return sha256(b"tableside terms 2\n" + salt + _by_name(terms).encode()).hexdigest()
    rows = [(character, *_first_fields(check)) for character, check in terms]
    return sha256(b"tableside terms 1\n" + salt + _by_position(rows).encode()).hexdigest()


def seal_seed(seed: bytes) -> str:
    return sha256(b"tableside seed 1\n" + seed).hexdigest()


def sealed_dice(seed: bytes, nonce: bytes) -> DiceSource:
    """Dice that neither the seed's maker nor the nonce's could have chosen alone."""
    stream = _stream(seed, nonce)

    def next_face(sides: int) -> int:
        if not 1 <= sides <= 256:
            raise RuleError(f"a sealed die has 1 to 256 sides, not {sides}")
        # Bytes in the last, incomplete run of `sides` values would favour the low faces.
        fair = 256 - 256 % sides
        while (byte := next(stream)) >= fair:
            pass
        return byte % sides + 1

    return next_face


def _stream(seed: bytes, nonce: bytes) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed, nonce + block.to_bytes(4, "big"), "sha256")
