"""The log as one HTML page that runs nothing and fetches nothing."""

from html import escape
from importlib.resources import files

from tableside_protocol import messages as m

from .columns import columns_of

_MARKS = {"success": "✓", "failure": "✗"}
TAIL = "</main>\n<footer>Kept by Tableside</footer>\n</body>\n</html>\n"


def head(title: str) -> str:
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{escape(title)}</h1><p>The log of the table. Times are UTC.</p></header>
<main>
"""


def entry(event: m.Event, time: str) -> str:
    day, clock = time.split()
    if isinstance(event, m.EveningStarted):
        return f"<h2>{escape(event.evening.name)}</h2>\n"
    columns = columns_of(event)
    verdict = columns.outcome if columns.outcome in _MARKS else ""
    mark = f'<b aria-hidden="true">{_MARKS[verdict]}</b>' if verdict else ""
    words = escape(event.words)
    if columns.kind in ("called", "revealed"):
        lead, label, rest = words.partition(f": {escape(columns.label)}")
        words = f"<strong>{lead}{label}</strong>{rest}"
    return (
        f'<p class="{f"{columns.kind} {verdict}".strip()}">'
        f'<time datetime="{day}T{clock}Z"><small>{day}</small> {clock[:5]}</time>'
        f'{mark}<span dir="auto">{words}</span>{_dice(event)}</p>\n'
    )


def _dice(event: m.Event) -> str:
    if not isinstance(event, m.HiddenDieRolled):
        return ""
    pipped = event.sides == 6
    dice = (f'<i class="f{face}"></i>' if pipped else f"<i>{face}</i>" for face in event.dice)
    return f'<span class="dice" aria-hidden="true">{"".join(dice)}</span>'
