"""Notation from other dice programs means the same here, or the player is told how to write it."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from tableside_rules import given_dice
from tableside_rules.notation import DiceError, character_variables, odds, parse

CASES = json.loads(Path(__file__).with_name("other-programs.json").read_text("utf-8"))["entries"]
# What each warning or refusal must offer. The test then rolls that.
OFFERED = {
    "6#3d6": ("[[3d6]]", "[[3d6]]"),
    "6 3d6": ("[[3d6]]", "[[3d6]]"),
    "1d20+2 adv": ("2d20kh1+2", "2d20kh1+2"),
    "4d6 drop lowest": ("4d6dl1", "4d6dl1"),
    "2d6 e": ("2d6xo", "2d6xo"),
    "3d10 t7": ("3d10count>=7", "3d10count>=7"),
    "3d6 ! wisdom": ("write #", "3d6 # wisdom"),
    "1d6r!=5": ("rr<>5", "1d6rr<>5"),
}


def told(text, dialect="common", variables=None):
    try:
        return " ".join(parse(text, dialect, variables).warnings)
    except DiceError as refusal:
        return str(refusal)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"])
def test_a_case_has_its_values_or_is_told_the_spelling_that_has(case):
    text, dialect = case["input"], case["dialect"]
    if text in OFFERED:
        assert case["or_say_so"]
        offer, mended = OFFERED[text]
        assert offer in told(text, dialect)
        text = mended
    result = odds(parse(text, dialect))
    assert [result.min, result.max, result.mean] == [
        Fraction(case[name]) for name in ("min", "max", "mean")
    ]


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("d20 DIS", "2d20kl1"),
        ("1d20+2 stealth with advantage", "2d20kh1+2"),
        ("1d20 (disadvantage)", "2d20kl1"),
        ("2d6+1 adv", "{2d6, 2d6}kh1+1"),
        ("5d6 drop the lowest 2", "5d6dl2"),
        ("4d6, drop highest", "4d6dh1"),
        ("4d6 keep 3", "4d6kh3"),
        ("4d6 keep the 3 highest", "4d6kh3"),
        ("4d6 best 3", "4d6kh3"),
        ("2d20 take lowest", "2d20kl1"),
        ("2d6 ie", "2d6!"),
        ("2d6 ie5", "2d6!>=5"),
        ("2d6e6", "2d6xo>=6"),
        ("2d6+1 exploding", "2d6!+1"),
        ("5d10 t8 f1", "5d10count>=8f<=1"),
        ("4d6 ir2", "4d6rr<=2"),
        ("4d6 reroll 1s", "4d6ro1"),
        ("1d8 plus 2", "1d8 + 2"),
        ("1d20+1 vs 15", "1d20+1 >= 15"),
    ],
)
def test_words_that_others_roll_are_answered_with_a_spelling_that_rolls(text, spelling):
    assert re.search(r"write (.*?)\.?$", told(text))[1] == spelling
    assert parse(spelling).warnings == ()


@pytest.mark.parametrize(
    "comment",
    ["keep watch", "drop the torch", "elf", "e-mail", "disarm", "vs 3 orcs", "best shot", "# adv"],
)
def test_ordinary_words_get_no_warning(comment):
    assert parse(f"1d20 {comment}").warnings == ()


@pytest.mark.parametrize("text", ["1d20+2 adv", "4d6 drop lowest", "6#3d6", "20 # 1d20 attack"])
def test_a_comment_with_a_warning_still_changes_nothing(text):
    expression = parse(text)
    assert "is not rolled" in expression.warnings[0]
    assert expression.root == parse(expression.text).root


@pytest.mark.parametrize("text", ["3d10 t7", "6 3d6", "2d6 q3", "1d6 2", "1d8 d6", "1dc"])
def test_no_refusal_advises_turning_notation_into_a_comment(text):
    with pytest.raises(DiceError) as refusal:
        parse(text)
    assert "#" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("(1d6/2)d6", [3, 4, 5], 9),
        ("(1d6/4)d6", [1], 0),
        ("(1d4-2)d6", [1], 0),
        ("(3/2)d6", [1, 2], 3),
        ("d666", [1, 2, 3], 123),
        ("3d6count>=1f1", [1, 2, 1], 1),
        ("3d6-H+1", [6, 2, 3], 6),
        ("2d6ma4", [6, 2], 6),
    ],
)
def test_rolls_and_odds_agree(text, faces, total):
    expression = parse(text)
    assert expression.roll(given_dice(faces)).total == total
    assert total in odds(expression).chances


def test_a_rounded_count_has_exact_odds():
    assert odds(parse("(1d6/2)d6")).mean == 7


@pytest.mark.parametrize(
    ("dialect", "text", "words"),
    [
        ("foundry", "3d6>4", "Foundry ignores"),
        ("common", "3d6>4", "as in Foundry it is ignored"),
        ("foundry", "1dc", "1d2-1"),
        ("foundry", "sqrt(1d6)", "is no function"),
        ("roll20", "1d6<3f1", "counts 0"),
        ("roll20", "1d20+?{Bonus}", "write its answer"),
    ],
)
def test_what_differs_is_named(dialect, text, words):
    assert words in told(text, dialect)


@pytest.mark.parametrize("variables", [{}, {"reaction": 0}, character_variables({"dex": 9})])
def test_a_missing_score_is_named(variables):
    assert told("1d6+@str_mod", variables=variables) == (
        '"@str_mod" needs a character with a score in Strength'
    )


def test_a_missing_armour_class_is_named():
    assert told("1d20>=@ac", variables=character_variables({"dex": 9})) == (
        '"@ac" needs a character with an armour class'
    )


def test_a_misspelt_name_is_offered_one_that_works():
    assert "try @dex_mod" in told("@dexmod", variables=character_variables({"dex": 9}))


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\u2028", " "])
@pytest.mark.parametrize("second", ["/w gm I palm the key", "/gmr 1d6 # palm", "/r 1d8"])
def test_a_second_message_never_becomes_a_comment(gap, second):
    with pytest.raises(DiceError, match="a line of its own"):
        parse(f"/r 1d20 # open{gap}{second}")
