"""The log as a file. A file is its head, an entry for each event, and its tail."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

import attrs

from tableside_protocol import messages as m
from tableside_protocol.codecs import JSON

from ..text import spreadsheet_safe
from . import markdown, page
from .columns import Columns, columns_of

# JSON allows these as they are, but some readers would end the line at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


@attrs.frozen
class Format:
    head: Callable[[str], str]
    entry: Callable[[m.Event], str]
    tail: str = ""
    link: Callable[[str, str], str] = lambda entry, cursor: entry
    """Marks an entry that follows the one at a cursor, with other evenings' events left out."""


def _time(event: m.Event) -> str:
    return f"{datetime.fromtimestamp(event.at / 1000, UTC):%Y-%m-%d %H:%M:%S}"


def _json_line(event: m.Event) -> str:
    line = JSON.encode(event).decode()
    return _LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def _json_link(line: str, cursor: str) -> str:
    return line.removesuffix("}\n") + f',"follows":"{cursor}"}}\n'


def _csv_row(cells: Iterable[object]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(spreadsheet_safe(c) if isinstance(c, str) else c for c in cells)
    return row.getvalue()


def _csv_head(title: str) -> str:
    # Without a byte order mark, Excel takes the file for the local code page.
    return "\ufeff" + _csv_row(["time_utc", *attrs.fields_dict(Columns), "text"])


def _csv_entry(event: m.Event) -> str:
    columns = columns_of(event)
    cells = attrs.asdict(columns, recurse=False) | {"dice": " ".join(map(str, columns.dice))}
    return _csv_row([_time(event), *cells.values(), event.words])


def _markdown_entry(event: m.Event) -> str:
    if isinstance(event, m.EveningStarted):
        return f"\n## {markdown.escape(event.evening.name)}\n\n"
    # What follows an evening's end must not read as part of it.
    rule = "\n---\n\n" if isinstance(event, m.EveningEnded) else ""
    return f"- `{_time(event)}` {markdown.escape(event.words)}\n{rule}"


FORMATS: dict[str, Format] = {
    "jsonl": Format(lambda title: "", _json_line, link=_json_link),
    "csv": Format(_csv_head, _csv_entry),
    "md": Format(
        lambda title: f"# {markdown.escape(title)}\n\nTimes are UTC.\n\n", _markdown_entry
    ),
    "html": Format(page.head, lambda event: page.entry(event, _time(event)), page.TAIL),
}
