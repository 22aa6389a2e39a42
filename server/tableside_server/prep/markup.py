"""Markdown, HTML, Obsidian's links and Foundry's enrichers, reduced to their text.

Two things survive, because a row runs them: dice as `[[2d4]]`, and links as `[[Treasure]]`.
`links.py` later keeps the links that lead to a table, and reduces the others.
"""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .dice import named_in

_MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")
_MAY_BE_MARKDOWN = re.compile(r"[*_`\\]|~~|\]\(|<\w+:")
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(])")
_INLINE_TAGS = (
    "a|abbr|b|big|cite|code|del|em|font|i|img|ins|kbd|mark|s|small|span|strike|strong|sub|sup|u"
)
_BLOCK_TAGS = (
    "article|aside|blockquote|br|caption|center|dd|details|div|dl|dt|figure|figcaption|footer|"
    "h[1-6]|header|hr|li|ol|p|pre|script|section|style|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
_MAY_BE_HTML = re.compile(rf"</?(?:{_INLINE_TAGS}|{_BLOCK_TAGS})[\s/>]|<!--|&#?\w+;", re.IGNORECASE)
_ENRICHER = re.compile(
    r"(?:@[A-Za-z]+|&(?:amp;)?Reference)\[((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,300})\]"
    r"(?:\{([^{}]{0,300})\})?"
)
_ROLL_COMMAND = re.compile(
    r"\[\[/(\w+) ?((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,300})\]\](?:\{([^{}]{0,300})\})?"
)
_ROLL20_TABLE = re.compile(r"\[\[\s?1?t\[([^\[\]]{1,200})\]\s?\]\]")
_OBSIDIAN_ROLLER = re.compile(r"`dice(?:[+-]|-mod)?:\s?([^`]{1,300})`")
_BRACKETED = re.compile(r"!?(\[\[[^\[\]]{1,300}\]\])(?:\{[^{}]{0,300}\})?")
_FOOTNOTE = re.compile(r"\[\^\w{1,20}\]|%%.{0,500}?%%|==(?=\w)|(?<=\w)==(?!\w)")
_INVISIBLE = re.compile("\x1b\\[[\\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff\ud800-\udfff]")
# Stand-ins from the private use area, for what Markdown must not touch.
_HELD, _STAR = "\ue000", "\ue001"


def from_markdown(text: str) -> str:
    if "`dice" in text:
        text = _OBSIDIAN_ROLLER.sub(_obsidian_roll, text)
    text = _FOOTNOTE.sub("", _without_enrichers(text))
    if _MAY_BE_MARKDOWN.search(text):
        held = iter(_BRACKETED.findall(text))
        text = _TIMES.sub(_STAR, _BRACKETED.sub(_HELD, text))
        text = "".join(_words(_MARKDOWN.parseInline(text)))
        text = re.sub(_HELD, lambda _: next(held, ""), text).replace(_STAR, "*")
    return _without_html(text)


def from_foundry(text: str) -> str:
    return _without_html(_without_enrichers(text))


def feed_whole(parser: HTMLParser, html: str) -> None:
    # HTMLParser raises on a `<![section]>` that it does not know, but skips `<!section]>`.
    parser.feed(html.replace("<![", "<!"))
    parser.close()


def _words(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.children is not None:
            yield from _words(token.children)
        elif token.type in ("softbreak", "hardbreak"):
            yield " "
        else:
            yield token.content


def _obsidian_roll(roller: re.Match[str]) -> str:
    if link := re.search(r"\[\[[^\[\]]+\]\]", roller[1]):
        return link[0]
    if link := re.search(r"\]\(([^()]+)\)", roller[1]):
        return f"[[{link[1]}]]"
    return "[[" + re.split(r"\\?\|", roller[1])[0].strip() + "]]"


def _without_enrichers(text: str) -> str:
    if "[" not in text:
        return text
    text = _ROLL20_TABLE.sub(r"[[\1]]", _ROLL_COMMAND.sub(_command, text))
    return _BRACKETED.sub(r"\1", _ENRICHER.sub(_enriched, text))


def _command(command: re.Match[str]) -> str:
    """`[[/r 2d4 # rats]]{2d4 rats}` is dice. `[[/save dex 15]]` is only words."""
    name, body, label = command[1].lower(), command[2].partition("#")[0].strip(), command[3]
    if not re.fullmatch(r"(?:g|gm|b|blind|s|self|p|public)?r(?:oll)?", name):
        return label or f"{body} {name}".strip()
    dice = re.sub(r"\[[^\[\]]*\]", "", body).strip()
    if label and not named_in(label):
        return f"{label} ([[{dice}]])"
    for shown in re.findall(r"\d*d\d+(?: ?[-+x×*] ?\d+)*", label or "", re.IGNORECASE)[:1]:
        return label.replace(shown, f"[[{dice}]]", 1)
    return f"[[{dice}]]"


def _enriched(enricher: re.Match[str]) -> str:
    target, label = enricher[1], enricher[2]
    name = label or re.sub(r"^[\w.-]*\.", "", target)
    if "RollTable" in enricher[0].partition("]")[0]:
        return f"[[@{target.rpartition('.')[2]}|{name}]]"
    return name


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if re.fullmatch(_BLOCK_TAGS, tag):
            self.parts.append(" ")
        elif not re.fullmatch(_INLINE_TAGS, tag):
            self.parts.append(self.get_starttag_text() or "")  # A blank to fill, such as <name>.

    def handle_endtag(self, tag: str) -> None:
        if re.fullmatch(_BLOCK_TAGS, tag):
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.parts.append(data)


def _without_html(text: str) -> str:
    if _MAY_BE_HTML.search(text):
        parser = _Text()
        feed_whole(parser, text)
        text = "".join(parser.parts)
    return " ".join(_INVISIBLE.sub("", text).split())
