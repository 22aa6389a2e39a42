"""Matching and telling apart characters, or seats, that share a name."""

import re
from collections import Counter
from collections.abc import Collection
from unicodedata import normalize

from msgspec.structs import replace

from tableside_protocol.messages import Character, Seat

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters and signs that do not decompose into the plain ones that people type for them.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-"}
)


def unaccented(text: str) -> str:
    """In lower case and without accents, for finding what was loosely typed."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", normalize("NFKD", text).casefold()).translate(_PLAIN)


def plain_name(name: str) -> str:
    """The same for a name in any letter case or spacing, however its accents were typed."""
    return " ".join(normalize("NFKC", name).casefold().split())


def told_apart(peers: Collection[Character] | Collection[Seat]) -> dict[str, str]:
    """Each one's name by id, as "Guard (2)" where several have it. The pages number them alike."""
    names = {each.id: each.name for each in peers}
    if len(set(names.values())) == len(names):
        return names
    shared, places = Counter(names.values()), Counter[str]()
    for id, name in names.items():
        if shared[name] > 1:
            places[name] += 1
            names[id] = f"{name} ({places[name]})"
    return names


def characters_told_apart(peers: Collection[Character]) -> dict[str, str]:
    """Only those in play are numbered. A retired one with a namesake is "Guard (retired)"."""
    names = told_apart([each for each in peers if not each.retired])
    if retired := [each for each in peers if each.retired]:
        shared = Counter(each.name for each in peers)
        marked = [
            replace(c, name=f"{c.name} (retired)") if shared[c.name] > 1 else c for c in retired
        ]
        names |= told_apart(marked)
    return names
