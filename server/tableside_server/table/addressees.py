"""Whom `/w NAME words` is for.

Players choose these names, so no name may win over another: it could divert their whispers. Part of
a word is never enough, or "/w Ann" would reach Annabel once Ann had left.
"""

import re
from collections.abc import Iterable

import attrs

from tableside_protocol import RefusedError
from tableside_protocol.messages import Seat

from ..words.base import listed
from .namesakes import characters_told_apart, told_apart, unaccented
from .records import REFEREE
from .state import Table

_TO_REFEREE = re.compile(r'["\[]?(gm|dm|referee)["\]]?[,:]?\s+', re.IGNORECASE)
_AFTER_NAME = re.compile(r"[,:]?\s+(?=\S)")
_FIRST_WORD = re.compile(r"(\S+?)([,:]?)\s+(?=\S)")
_PRONOUN = re.compile(r"I\b")
_TITLE = re.compile(
    r"(the|sir|ser|dame|lord|lady|brother|sister|father|mother|friar|master|mistress|captain|"
    r"king|queen|prince|princess|old|young|big|little|saint|st|dr|mr|mrs|ms)\.?"
)
"""First words that tell no one apart, since the one who is meant may not be here."""
_NAMES_LISTED = 5


@attrs.frozen
class _Person:
    """A seat or a player character. One who is retired or has no player has no `seat`."""

    name: str
    shown: str
    seat: str | None

    def starts_with(self, words: list[str]) -> bool:
        return _words(self.name)[: len(words)] == words

    def resembles(self, word: str) -> bool:
        """Near enough to suggest, but never to send to."""
        return any(each.startswith(unaccented(word)) for each in unaccented(self.name).split())


def addressee(line: str, table: Table) -> tuple[Seat, str]:
    """Split `NAME words`, where NAME is a whole name, perhaps in quotes, or its first word."""
    if to_referee := _TO_REFEREE.match(line):
        return table.seats[REFEREE], line[to_referee.end() :]
    people = _people(table)
    meant, end = _by_whole_name(line, people) or _by_first_word(line, people)
    seats = {each.seat for each in meant}
    if len(seats) > 1:
        raise RefusedError(
            "invalid", f"that could be more than one person ({_names(meant)}): pick from the list"
        )
    if (seat := seats.pop()) is None:
        raise RefusedError("not_found", f"no player here has {_names(meant)} in play")
    return table.seats[seat], line[end:]


def _people(table: Table) -> list[_Person]:
    party = [each for each in table.characters.values() if not each.npc]
    shown = told_apart(table.seats.values()) | characters_told_apart(party)
    return [
        *(_Person(each.name, shown[each.id], each.id) for each in table.seats.values()),
        *(_Person(c.name, shown[c.id], None if c.retired else c.seat) for c in party),
    ]


def _by_whole_name(line: str, people: list[_Person]) -> tuple[list[_Person], int] | None:
    named, end = [], 0
    for person in people:
        for spelling in (person.name, f'"{person.name}"', f"[{person.name}]"):
            typed = line[: len(spelling)].casefold() == spelling.casefold()
            if person.seat and typed and (gap := _AFTER_NAME.match(line, len(spelling))):
                named.append(person)
                end = max(end, gap.end())
    if not named:
        return None
    # "/w Ann Marie hello" may be for Ann Marie Smith, so it must not go to Ann.
    further = _words(line)[: len(line[:end].split()) + 1]
    return [*named, *(each for each in people if each.starts_with(further))], end


def _by_first_word(line: str, people: list[_Person]) -> tuple[list[_Person], int]:
    first = _FIRST_WORD.match(line)
    if not first:
        raise _no_one([])
    word, rest = first[1].casefold(), line[first.end() :]
    meant = [each for each in people if each.starts_with([word])]
    # "/w Sir Aldric hello" is not for Sir Brand.
    more_name = _TITLE.fullmatch(word) or rest[0].isupper() or rest[0].isdigit()
    goes_on = more_name and not (first[2] or _PRONOUN.match(rest))
    two_words = _words(line)[:2]
    if not meant or (goes_on and not any(each.starts_with(two_words) for each in meant)):
        near = [each for each in people if each.seat and each.resembles(word)]
        if any(each.seat for each in meant) and not _TITLE.fullmatch(word):
            raise RefusedError(
                "not_found",
                f"write a whole name, such as {_names(near)}, or a comma after {first[1]}",
            )
        raise _no_one(near)
    return meant, first.end()


def _no_one(near: list[_Person]) -> RefusedError:
    hint = f", such as {_names(near)}" if near else ""
    return RefusedError("not_found", f"write /w, the name of someone here{hint}, then your words")


def _names(people: Iterable[_Person]) -> str:
    names = [*dict.fromkeys(each.shown for each in people)]
    return listed([*names[:_NAMES_LISTED], "others"] if len(names) > _NAMES_LISTED else names)


def _words(text: str) -> list[str]:
    return [word.rstrip(",:") for word in text.casefold().split()]
