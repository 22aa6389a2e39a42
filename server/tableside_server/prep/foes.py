"""The foes that a rolled row speaks of: "5 goblins and an ogre", "Rats (7) · AC: 9 · ML: 5"."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tableside_protocol.messages import Foe

from ..armour import turned_round
from .stat_line import (
    DICE_OR_RANGE,
    as_dice,
    attack_spans,
    before_stats,
    count_after_stats,
    stats_in,
    thac0_by_hit_dice,
)

MOST_KINDS = 4
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {"a dozen": 12, "a pair of": 2, "a": 1, "an": 1, "the": 1} | {
    word: number for number, word in enumerate(_COUNTING.split(), 1)
}
_ANOTHER = re.compile(
    r"(?:,| and| with| plus| led by| riding| \+(?! \d+ or\b)|;) (?=\d+ |\d+[-–]\d+ |an? )",
    re.IGNORECASE,
)
_LEADING = re.compile(rf"(?:(\d{{1,4}})(?: ?[x×])?|({'|'.join(_WORDS)})) ", re.IGNORECASE)
# Older books give a range for the number appearing, and some give its dice after the name.
_VARIES = re.compile(
    rf"({DICE_OR_RANGE}) ((?:\D|\d\d?-?[^\W\d]).*)"
    rf"|([^\d(·,]+?),? \(?({DICE_OR_RANGE})\)?(?= ?(?:$|[,.;·(]))",
    re.IGNORECASE,
)
_TRAILING = re.compile(r"\((\d{1,4})\)|(?<![\d ])(?:\s*×|\s+x) ?(\d{1,4})\b", re.IGNORECASE)
_APPEARING = re.compile(
    r"(?:\b(?:na|no|num|number|qty|appearing)\b|#)(?!\.? ?(?:of )?at)\.?"
    r"(?:[^:·,\d]{0,14}:|(?: ?(?:app|enc)[a-z]*\.?)?) ?"
    rf"({DICE_OR_RANGE}|\d{{1,4}})",
    re.IGNORECASE,
)
_NO_CREATURE = re.compile(
    r"\d* ?(?:(?:[cesgp]p|coins|feet|ft)\b|(?:gold|silver|copper)(?: coins| pieces)?$|$)", re.I
)
# Players are told a foe's name, so it stops short of what the row goes on to say about it.
_AFTER_THE_NAME = re.compile(
    r"[(,.;:·—–×\[{|!?=<>→]|--|->| [-/](?: |$)| x\d|\b(?:AC|HD|ML)\b| (?:\w{3,}ing|\w{3,}ed|"
    r"with|in|on|at|from|who|that|which|"
    r"is|are|as|and|near|under)\b(?! ?\(\d+\)|$)"
)


def foes_in(text: str, prepared: Iterable[Foe], *, ascending: bool = False) -> tuple[Foe, ...]:
    """A foe that is prepared under its name brings its numbers. Those in the row win.

    With `ascending`, the table plays with ascending armour class and attack bonuses.
    """
    known = {_stem(foe.name): foe for foe in prepared}
    first, mark, columns = text[:1000].partition(" · ")
    groups = _groups(first)[:MOST_KINDS]
    groups[0] += mark + columns
    foes = [
        _foe(group.strip(), known, certain=not at, ascending=ascending)
        for at, group in enumerate(groups)
    ]
    return tuple(filter(None, foes))


def _groups(text: str) -> list[str]:
    """A piece for each kind of monster."""
    attacks, groups, start = attack_spans(text), [], 0
    for joint in _ANOTHER.finditer(text):
        if not any(joint.start() in span for span in attacks):
            groups.append(text[start : joint.start()])
            start = joint.end()
    return [*groups, text[start:]]


def _foe(row: str, known: Mapping[str, Foe], *, certain: bool, ascending: bool) -> Foe | None:
    text = before_stats(row).strip()
    number: int | str | None = None
    if varies := _VARIES.match(text):
        number, text = as_dice(varies[1] or varies[4]), varies[2] or varies[3]
    leading = None if varies else _LEADING.match(text)
    if leading:
        number = int(leading[1]) if leading[1] else _WORDS[leading[2].lower()]
        text = text[leading.end() :]
    counted = varies or (leading and leading[1])
    trailing = _APPEARING.search(row) or _TRAILING.search(text) or count_after_stats(row)
    if trailing and not counted:
        given = next(filter(None, trailing.groups()))
        number = int(given) if given.isdigit() else as_dice(given)
    name = " ".join(_AFTER_THE_NAME.split(text, 1)[0].split()[:5])
    foe = _known_as(name, known) or _known_as(re.split(r"[(,.;:·]", text)[0], known, opening=True)
    if foe is None:
        # "with a lantern" and "with 30 gp" are no foes.
        if _NO_CREATURE.match(name) or not (certain or counted):
            return None
        foe = Foe((name[0].upper() + name[1:])[:60])
        foe = replace(foe, attack=thac0_by_hit_dice(row) or foe.attack)
        if ascending:
            armour, attack = turned_round(foe.armour_class), turned_round(foe.attack)
            foe = replace(foe, armour_class=armour, attack=attack)
    stats = stats_in(row, ascending=ascending)
    if number is not None:
        stats["number"] = number if isinstance(number, str) else min(max(number, 1), 100)
    return replace(foe, **stats)


def _known_as(name: str, known: Mapping[str, Foe], *, opening: bool = False) -> Foe | None:
    """The longest run of words that names a prepared foe: "hungry giant rats" are giant rats."""
    words = _stem(name).split()[:8]
    for length in range(len(words), 0, -1):
        for start in range(1 if opening else len(words) - length + 1):
            if foe := known.get(" ".join(words[start : start + length])):
                return foe
    return None


def _stem(name: str) -> str:
    """The same for a singular and its plural."""
    name = re.sub(r"(?:ves|fe?)\b", "f", name.casefold()).replace("men ", "man ")
    name = re.sub(r"(?:ies|ie|y)\b", "i", re.sub(r"men\b", "man", name))
    return " ".join(re.sub(r"(?:e?s|e)\b", "", name).split())
