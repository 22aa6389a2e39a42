"""`tableside export` and `tableside verify`, against a real server."""

import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from tableside_server.cli.export import export
from tableside_server.cli.verify import verify
from tableside_server.report.formats import FORMATS
from tests.support.campaign import AWKWARD_NAMES, NOTE, ROLES, SECRET_LABEL, events_in
from tests.support.postgres import free_port
from tests.support.server import tableside

HONEST = "20 proved, 2 still sealed, 6 unproved\n"


def download(link, format="jsonl", *options):
    result = CliRunner().invoke(export, [link, "--format", format, *options])
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode()


def verified(content):
    return CliRunner().invoke(verify, ["-"], input=content)


def assert_refused(result, cause):
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_an_export_verifies_from_the_command_line(campaign, tmp_path):
    file = tmp_path / "log.jsonl"
    assert tableside("export", campaign.links["ann"], "-o", file).returncode == 0
    done = tableside("verify", file)
    assert (done.returncode, done.stdout) == (0, HONEST)


def test_the_players_link_gives_the_public_log_and_takes_no_seat(campaign):
    assert events_in(download(campaign.links["players"])) == campaign.logs["spectator"]
    for role in ROLES:
        assert events_in(download(campaign.links[role])) == campaign.logs[role]


@pytest.mark.parametrize("format", FORMATS)
def test_secrets_are_only_in_the_referees_export(campaign, format):
    for role in ROLES:
        text = download(campaign.links[role], format)
        assert (NOTE in text, SECRET_LABEL in text) == (role == "referee",) * 2
        assert ("I lever the lid" in text) == (role != "spectator")
        assert not any(link.split("#")[1] in text for link in campaign.links.values())


def test_csv_has_a_row_an_event_and_no_formula(campaign):
    text = download(campaign.links["ann"], "csv")
    assert text.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text[1:], newline="")))
    assert [row["kind"] for row in rows] == [event["kind"] for event in campaign.logs["ann"]]
    said = [row["name"] for row in rows if row["kind"] == "said"]
    assert said[:6] == ["Пётр", "Éowyn", "竜🎲", "<b>x</b>", "'=1+1", "'@everyone"]
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())
    rolls = {row["label"]: row for row in rows if row["kind"] == "rolled"}
    figures = ("dice", "total", "outcome", "chance")
    assert [rolls["Typed"][name] for name in figures] == ["4 2 5", "11", "success", "0.740741"]
    assert [rolls["Kept blind"][name] for name in figures] == [""] * 4
    assert {row["secrecy"] for row in rows if row["kind"] == "dice_revealed"} == {"public"}


def test_markdown_is_escaped_and_keeps_an_event_to_a_line(campaign):
    lines = download(campaign.links["ann"], "md").splitlines()
    assert [line for line in lines if line and not line.startswith("- `")] == [
        "# The Barrow",
        "Times are UTC.",
        "## First night",
        "---",
        "## Second night",
        "---",
    ]
    assert any(line.endswith(r"\<b\>x\</b\>: \<b\>x\</b\> says") for line in lines)


def test_html_keeps_names_as_text_and_refers_to_nothing(campaign):
    attributes, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, pairs: attributes.update(dict(pairs))
    parser.handle_data = texts.append
    page = download(campaign.links["ann"], "html")
    parser.feed(page)
    assert all(f"{name}: {name} says" in texts for name in AWKWARD_NAMES)
    assert not attributes & {"src", "href"}
    assert "<script" not in page
    assert page.endswith("</html>\n")
    assert "<b>" not in FORMATS["html"].head("</title><b>")


def test_an_evening_is_exported_with_its_later_reveals_and_no_other_evenings(campaign):
    first, second = (
        verified(download(campaign.links["ann"], "jsonl", "--evening", name))
        for name in ("First night", "second NIGHT")
    )
    assert (first.exit_code, second.exit_code) == (0, 0)
    assert first.stdout.startswith("19 proved, 2 still sealed")
    assert second.stdout.startswith("1 proved, 0 still sealed, 2 unproved\nThis is only a part")


def test_export_refuses_in_one_line(campaign, server):
    for arguments, cause in [
        ([server.url], "has no key"),
        (["table#key"], "starts with http"),
        ([server.link("a" * 43)], "link"),
        ([f"http://127.0.0.1:{free_port()}/#key"], "no Tableside server answers"),
        ([campaign.links["ann"], "--evening", "Third"], "'First night', 'Second night'"),
    ]:
        assert_refused(CliRunner().invoke(export, arguments), cause)


def test_a_failed_proof_is_named_by_its_line(campaign):
    log = list(campaign.logs["spectator"])
    at = next(at for at, event in enumerate(log) if event["kind"] == "rolled")
    log[at] = log[at] | {"total": 99}
    result = verified("\n".join(map(json.dumps, log)))
    assert result.stdout.startswith(f"FAILED, line {at + 1}: Borin, open pool: `total` is 99")
    assert "19 proved" in result.stdout
    assert_refused(result, "1 proof fails")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_verify_reads_a_file_as_windows_saves_it(campaign, encoding):
    text = download(campaign.links["spectator"]).replace("\n", "\r\n\r\n")
    assert verified(text.encode(encoding)).stdout == HONEST


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"time_utc,kind\n", "line 1 is not a whole JSON object"),
        (b'{"kind": "said"}\n{"kind": "rol', "line 2 is not a whole JSON object"),
        (b'{"kind": ' + b"[" * 100_000, "line 1 is not a whole JSON object"),
        (b'{"name": "Borin"}', "line 1 is not an event"),
        (b'{"kind": "\xe9"}', "not Unicode"),
        (b'{"kind": "rolled"}', "1 proof fails"),
    ],
    ids=["empty", "csv", "cut", "deep", "other", "code page", "hollow"],
)
def test_verify_refuses_what_is_no_export(content, cause):
    assert_refused(verified(content), cause)


def test_an_evening_is_headed_by_its_name_alone_which_may_be_a_date(campaign):
    page = download(campaign.links["referee"], "html")
    headings = re.findall("<h2>(.*?)</h2>", page)
    assert headings
    assert not any("<time" in each for each in headings)
