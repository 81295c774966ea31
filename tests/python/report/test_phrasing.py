import pytest

from content_market.common.phrasing import duration, percent, rate
from content_market.report.features import in_words


def test_small_percentages_keep_a_decimal():
    assert [percent(0.123), percent(-0.0456), percent(0.5, "+")] == ["12%", "−4.6%", "+50%"]


def test_durations_and_rates_are_in_units_that_can_be_pictured():
    assert list(map(duration, [0.25, 1, 13.4, 72])) == [
        "15 minutes",
        "1 hour",
        "13 hours",
        "3 days",
    ]
    assert rate(0.031, "answer", "posts") == "4 answers for each 100 posts"
    assert rate(0.007, "answer", "posts") == "7 answers for each 1,000 posts"


@pytest.mark.parametrize(
    ("kind", "feature", "phrase"),
    [
        ("characters", "⟦rea", "opens with “really”"),
        ("characters", "xq", "has the letters “xq”"),
        ("characters", "!!⟧", "ends with “!!”"),
        ("words", "so ,", "has “so,”"),
        ("shape", "AA", "has two capitals in a row"),
        ("shape", "⟦Aa, 00", "opens with a capitalised word, then “,”, then a number"),
        ("parts of speech", "the NNS", "has “the”, then a noun"),
    ],
)
def test_a_feature_of_style_is_put_in_words(kind, feature, phrase):
    assert in_words(kind, feature, "Really so, then!!") == phrase
