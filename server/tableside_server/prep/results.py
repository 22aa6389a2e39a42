"""What in a row's text is run when the row comes up: dice, and other tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from attrs import frozen
from msgspec.structs import replace

from tableside_protocol.messages import Band, SavedTable

from .found import MAX_ROW_LENGTH
from .stat_line import attack_spans

LINK = re.compile(r"\[\[([^\[\]]{1,300})\]\]")

_DIE = r"\d{0,3}d(?:\d{1,6}|%)"
_DICE = rf"{_DIE}(?: ?[-+] ?{_DIE}| ?[-+x×*] ?\d{{1,3}}(?:,?\d{{3}})?(?![\dd]))*"
# What is counted may open with a quote, a link or a figure, but "1d6 1-3 orcs" is a table in a row.
_COUNTED = r"[\"“‘'«„]?[^\W\d]|\[\[|\d[\d,]{0,8}(?:[- ]?[^\W\d]|['’′\"”])"
_RUN = re.compile(
    r"\[\[(?P<bracketed>[^\[\]]{1,300})\]\]"
    # In "NA 1d8 (5d8)" the second dice are for a lair.
    rf"|(?<=\()(?<!d\d \()(?<!d\d\d \()(?P<aside>{_DICE})(?=\))"
    rf"|(?:^|(?<= and )|(?<= with )|(?<= \+ ))(?P<count>{_DICE})(?= (?:{_COUNTED})|$)",
    re.IGNORECASE,
)
_LIKE_DICE = re.compile(r"[\s({]*(?:(?:floor|ceil|round|max|min)\(\s*)?\d*d(?:\d|%|f\b)", re.I)
_WORD = re.compile(r" [^\W\d]{3,}(?![\w(])")
_SUM = re.compile(r"[\d\s()]+[-+*/x×].*\dd\d.*|\d+", re.IGNORECASE)


@frozen
class Part:
    """The stretch of a row from `start` to `end`, which is dice or else the name of a table."""

    start: int
    end: int
    text: str
    is_dice: bool


def parts_of(text: str) -> Iterator[Part]:
    """`[[2d4]] rats`, `Rats (2d4)`, `2d4 rats and 1d3 cats`, and `[[Treasure]]`.

    Other dice, as in "bites for 1d6" or "Att 1 × bite (1d6)", are left until they are needed.
    """
    in_attacks = {at for span in attack_spans(text) for at in span}
    for match in _RUN.finditer(text):
        if match.start() in in_attacks and not match["bracketed"]:
            continue
        inner = match["bracketed"] or match[0]
        yield Part(*match.span(), inner.strip(), not match["bracketed"] or is_dice(inner))


def is_dice(bracketed: str) -> bool:
    """`2d4 x 10` is dice, and `d6 Rumours` is a table's name."""
    notation = bracketed.partition("#")[0]
    return bool(_LIKE_DICE.match(notation) or _SUM.fullmatch(notation)) and not _WORD.search(
        notation
    )


def tables_named(texts: Iterable[str]) -> tuple[str, ...]:
    """The tables that these rows can roll, each once."""
    bracketed = dict.fromkeys(LINK.findall(" [ ".join(texts)))
    return tuple(dict.fromkeys(as_name(each) for each in bracketed if not is_dice(each)))


def as_name(label: str) -> str:
    """Names are compared without regard to case, spacing or brackets."""
    return " ".join(label.replace("[", "").replace("]", "").casefold().split())


def link_to(label: str) -> str:
    return f"[[{label.replace('[', '').replace(']', '')}]]"


def renaming(labels: Mapping[str, str]) -> Callable[[SavedTable], SavedTable]:
    """From old labels and new ones, what makes a table's rows follow."""
    links = {as_name(old): link_to(new) for old, new in labels.items()}

    def follow(band: Band) -> Band:
        label = LINK.sub(lambda link: links.get(as_name(link[1]), link[0]), band.label)
        return band if label == band.label else replace(band, label=label[:MAX_ROW_LENGTH])

    return lambda table: replace(table, bands=tuple(map(follow, table.bands))) if links else table
