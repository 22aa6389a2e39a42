import json

import pytest
from click.testing import CliRunner

from tableside_server.cli.odds_dice import dice


def run(*arguments):
    return CliRunner().invoke(dice, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["3d6"], {"min": 3, "max": 18, "mean": "21/2", "rest": "0/1"}),
        (["2d6", "+", "1"], {"min": 3, "max": 13, "mean": "8/1"}),
        (["1d20 / 2 + 10"], {"min": "21/2", "max": 20, "mean": "61/4"}),
        (["--", "-1d2"], {"min": -2, "max": -1, "chances": {"-2": "1/2", "-1": "1/2"}}),
        (["3d6!"], {"min": 3, "max": None, "mean": None, "limit_mean": "63/5"}),
        (["--dialect", "foundry", "1d10r1"], {"min": 1, "mean": "119/20"}),
        (["--dialect", "roll20", "1d10r1"], {"min": 2, "mean": "6/1"}),
    ],
)
def test_json(arguments, expected):
    printed = json.loads(run("--json", *arguments).stdout)
    assert {key: printed[key] for key in expected} == expected


def test_the_chart_has_a_bar_for_each_total():
    lines = run("2d6").stdout.splitlines()
    assert lines[:2] == ["2d6: 2 dice of 6 sides", "Lowest 2, highest 12, mean 7"]
    assert lines[8].split() == ["7", "16.67%", "█" * 40]
    assert len(lines) == 3 + 11


def test_a_wide_chart_shares_bars_and_still_adds_up():
    rows = [line.split() for line in run("20d100").stdout.splitlines()[3:]]
    assert len(rows) <= 40
    assert (rows[0][0], rows[-1][2]) == ("20", "2000")
    assert sum(float(row[3].strip("<%")) for row in rows) == pytest.approx(100, abs=0.2)


@pytest.mark.parametrize("text", ["1d6!", "1d6!-1d6!", "300d6!"])
def test_an_unbounded_chart_says_what_it_leaves_out(text):
    output = run(text).stdout
    assert "no highest total" in output
    assert "Any other total" in output


def test_a_label_is_not_markup():
    output = run("1d2[/bold]+1[:smile:\u202e]").stdout
    assert "1d2[/bold]+1[:smile:\ufffd]" in output


@pytest.mark.parametrize(
    ("text", "words"),
    [("1d10r1", "two readings"), ("1000d1000", "too much work"), ("1d6\x1b[2J", "control")],
)
def test_a_refusal_is_one_line_on_standard_error(text, words):
    result = run("--json", "--", text)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert words in line


def test_a_near_certainty_is_not_printed_as_one():
    printed = run("1d100000>=2").stdout
    assert ("<0.01%" in printed, ">99.99%" in printed) == (True, True)
