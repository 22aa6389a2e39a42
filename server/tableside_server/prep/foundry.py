"""Foundry VTT's RollTables, alone, in an adventure, or a line each in a `.db` pack.

| Versions | A result's words | A result that is another table |
|---|---|---|
| up to 9 | `text` | `collection`, `resultId` |
| 10 to 12 | `text` | `documentCollection`, `documentId` |
| 13 on | `name`, `description` | `documentUuid` |
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

from .dice import evenly, implied_by, spelled
from .fit import fits, problems_of
from .found import Findings, FoundTable, PrepError, Problem, Row
from .links import link_text
from .markup import from_foundry
from .ranges import written

Document: TypeAlias = Mapping[str, Any]

_DEEPEST = 6


def read_foundry(documents: list[Any]) -> Findings:
    # In a pack, a later line with the same id replaces or deletes the earlier one.
    tables: dict[object, Document] = {}
    for place, document in enumerate(_documents(documents)):
        tables[_text(document, "_id") or place] = document
    names = {id: _text(table, "name") for id, table in tables.items()}
    findings = Findings()
    for document in tables.values():
        label = from_foundry(_text(document, "name")) or f"Table {len(findings.tables) + 1}"
        if document.get("results"):
            findings.add(_table(label, document, names))
        elif not document.get("$$deleted"):
            findings.left_out.append(f"“{label}” has no results.")
    return findings


def _documents(value: Any, depth: int = 0) -> Iterator[Document]:
    if isinstance(value, dict) and (isinstance(value.get("results"), list) or "$$deleted" in value):
        yield value
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        for each in value.values() if isinstance(value, dict) else value:
            yield from _documents(each, depth + 1)


def _table(label: str, document: Document, names: Mapping[object, str]) -> FoundTable:
    results = document["results"]
    for number, result in enumerate(results, 1):
        if not isinstance(result, dict):
            raise PrepError(
                f"“{label}”, result {number}: the file has only its id. "
                "In Foundry, right-click the table and choose Export Data"
            )
    formula = spelled(_text(document, "formula"))
    ranges, problems = _ranges(label, results, has_formula=bool(formula))
    rows = tuple(
        Row(low, high, _words(result, names) or "—")
        for (low, high), result in zip(ranges, results, strict=True)
    )
    rows = tuple(sorted(rows, key=lambda row: row.low))
    dice = formula or implied_by(rows)
    if not formula or (dice[0] == "d" and not fits(dice, rows)):
        # Foundry has no d66, and rolls one even die for a table with no formula.
        even = evenly(rows[0].low, max(row.high for row in rows))
        dice = even if fits(even, rows) else dice
    if blank := [written(row.low, row.high) for row in rows if row.text == "—"]:
        problems.append(Problem("notice", f"There is no text for {', '.join(blank[:9])}."))
    if document.get("replacement") is False:
        problems.append(Problem("notice", "In Foundry no result comes twice. Here any can."))
    return FoundTable(
        label,
        dice,
        rows,
        (*problems_of(dice, rows), *problems),
        note=link_text(from_foundry(_text(document, "description"))),
        anchors=tuple(filter(None, [_text(document, "_id")])),
    )


def _ranges(
    label: str, results: list[Document], *, has_formula: bool
) -> tuple[list[tuple[int, int]], list[Problem]]:
    given = [_range(result.get("range")) for result in results]
    ranges = [each for each in given if each]
    whole = len(ranges) == len(results)
    tiled = all(before[1] + 1 == after[0] for before, after in pairwise(sorted(ranges)))
    if whole and (has_formula or tiled):
        return ranges, []
    # As Foundry's own "Normalize" does.
    weighted, reached = [], 0
    for number, result in enumerate(results, 1):
        weight = _whole(result.get("weight") or 1)
        if weight is None or weight < 1:
            raise PrepError(f"“{label}”, result {number}: it has no usable range or weight")
        weighted.append((reached + 1, reached := reached + weight))
    why = "It has no formula" if whole else "Some results have no range"
    return weighted, [Problem("notice", f"{why}, so the rows are numbered by their weights.")]


def _range(given: Any) -> tuple[int, int] | None:
    ends = [_whole(end) for end in given] if isinstance(given, list) else []
    known = [end for end in ends if end is not None]
    return (min(known), max(known)) if known and len(known) == len(ends) <= 2 else None


def _whole(number: Any) -> int | None:
    try:
        return int(float(number)) if float(number).is_integer() else None
    except (TypeError, ValueError, OverflowError):
        return None


def _words(result: Document, names: Mapping[object, str]) -> str:
    name = from_foundry(_text(result, "name"))
    rest = from_foundry(_text(result, "description") or _text(result, "text"))
    uuid = _text(result, "documentUuid")
    id = uuid.rpartition(".")[2] or _text(result, "documentId") or _text(result, "resultId")
    kind = uuid or _text(result, "documentCollection") or _text(result, "collection")
    is_document = result.get("type") not in (0, "0", "text", None)
    if is_document and ("RollTable" in kind or id in names):
        title = (name or rest or names.get(id, id)).translate(str.maketrans("[]|", "()/"))
        return f"[[@{id}|{title}]]" + (f" {rest}" if name and rest not in ("", name) else "")
    return f"{name}: {rest}" if name and rest and not rest.startswith(name) else rest or name


def _text(document: Document, key: str) -> str:
    value = document.get(key)
    text = str(value).strip() if isinstance(value, str | int | float) else ""
    return text.encode(errors="ignore").decode()  # JSON can hold half of a surrogate pair.
