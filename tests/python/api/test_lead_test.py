"""`cm.lead_test` on a user's own frame, and the conventional analysis beside it."""

from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.tsa.api import VAR

import content_market as cm
from content_market.leads import frames
from content_market.leads.impulse import PanelVar

START = datetime(2024, 1, 1)


@pytest.fixture(autouse=True)
def fewer_posts(monkeypatch):
    monkeypatch.setattr(frames, "MOST_POSTS", 20_000)


def events(seed=0, answers=0.0, hours=3):
    """Two groups come to 600 stories in no order, and `b` answers some of the posts of `a`."""
    rng = np.random.default_rng(seed)
    story = np.arange(600).repeat(8)
    time = rng.uniform(0, 40 * 24, 600)[story] + rng.exponential(4, len(story))
    user = rng.integers(100, size=len(time))
    parents = np.flatnonzero((user < 50) & (rng.random(len(time)) < answers))
    story, user = np.append(story, story[parents]), np.append(user, user[parents] + 50)
    time = np.append(time, time[parents] + rng.exponential(hours, len(parents)))
    return pl.DataFrame({"story": story, "user": user, "hours": time}).select(
        "story",
        time=START + pl.duration(seconds=(pl.col("hours") * 3600).cast(int)),
        group=pl.when(pl.col("user") < 50).then(pl.lit("a")).otherwise(pl.lit("b")),
        user=pl.format("user {}", "user"),
        topic=pl.format("topic {}", pl.col("story") % 6),
    )


def daily(frame):
    return frame.group_by(pl.col("time").dt.date().alias("date"), "group", "topic").len("count")


def quickly(frame, **options):
    return cm.lead_test(frame, **{"cause": "a", "effect": "b"} | options, run_controls=False)


def test_planted_answers_are_found_with_their_delay_and_their_direction():
    lead = cm.lead_test(events(answers=0.5), cause="a", effect="b")
    assert (lead.verdict, lead.pattern) == ("supported", "ahead")
    assert lead.lead_hours_low < 3 < lead.lead_hours_high
    assert lead.answer.startswith("“a” leads “b” by about")
    assert sorted(lead.topics["label"]) == [f"topic {number}" for number in range(6)]
    after, before = (lead.curve.filter(lag_hours=hours)["estimate"].item() for hours in (3, -3))
    assert after > before
    reverse = quickly(events(answers=0.5), cause="b", effect="a")
    assert (reverse.pattern, reverse.lead_hours) == ("behind", pytest.approx(-lead.lead_hours))


def test_only_the_controls_can_rule_a_lead_out():
    options = {"cause": "a", "effect": "b", "lead_of_interest": 2}
    lead, quick = cm.lead_test(events(1), **options), quickly(events(1), **options)
    assert (lead.verdict, quick.verdict) == ("not_supported", "too_little_data")
    assert (quick.p_value, quick.pattern) == (lead.p_value, "together")
    assert quick.controls.is_empty()
    assert "controls were not run" in quick.caveat


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_neither_the_order_of_rows_nor_the_kind_of_frame_matters(seed):
    frame = events(seed, answers=0.1)
    other = frame.sample(fraction=1, shuffle=True, seed=seed).to_pandas()
    other = other.astype({"group": "category"}).rename(columns=str.title).set_index("Time")
    assert quickly(other).to_csv() == quickly(frame).to_csv()


def test_counts_and_shares_by_the_day_show_a_lead_of_a_day():
    frame = events(answers=0.0)
    late = frame.filter(group="a").with_columns(pl.col("time") + timedelta(1), group=pl.lit("b"))
    counts = daily(pl.concat([frame, late]))
    shares = counts.with_columns(share=pl.col("count") / pl.sum("count").over("date", "group"))
    for lead in (quickly(counts), quickly(shares.drop("count"))):
        assert (lead.pattern, lead.lead_hours) == ("ahead", 24)


def test_retweets_of_the_other_group_are_no_lead():
    frame = events()
    echoes = frame.filter(group="a").with_columns(
        pl.col("time") + timedelta(1), group=pl.lit("b"), parent_group=pl.lit("a")
    )
    both = pl.concat([frame, echoes], how="diagonal")
    assert quickly(both.drop("parent_group")).pattern == "ahead"
    assert quickly(both).p_value == quickly(frame).p_value


def test_only_the_span_that_both_groups_cover_is_tested():
    joined = START + timedelta(20)
    frame = events().filter((pl.col("group") == "a") | (pl.col("time") >= joined))
    first = frame.filter(group="b")["time"].min()
    assert quickly(frame).cause_posts == len(frame.filter(pl.col("time") >= first, group="a"))


def test_a_count_that_is_unknown_for_one_group_is_left_out_for_both():
    counts = daily(events()).pivot("group", values="count").fill_null(0)
    counts = counts.unpivot(["a", "b"], index=["date", "topic"], variable_name="group")
    is_gap = pl.col("date").is_between(date(2024, 1, 10), date(2024, 1, 14))
    gappy = counts.with_columns(count=pl.when(~is_gap | (pl.col("group") == "a")).then("value"))
    assert quickly(gappy).cause_posts == counts.filter(~is_gap, group="a")["value"].sum()


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda f: f.drop("group"), {}, "no column `group`.*Its columns are: story, time"),
        (lambda f: f, {"effect": "c"}, "No row has the `group` 'c'. The groups are: a and b"),
        (lambda f: f, {"effect": "a"}, "two different groups"),
        (lambda f: f.with_columns(time=1), {}, "must hold dates or times"),
        (lambda f: f.with_columns(time=pl.lit("01/02/2024")), {}, "written as 2020-10-31"),
        (lambda f: f.with_columns(pl.col("time").shift()), {}, "`time` is empty in 1 of"),
        (lambda f: f.with_columns(share=12.5), {}, "divide percentages by 100"),
        (lambda f: f.with_columns(count=-1), {}, "`count` holds -1"),
        (lambda f: f.with_columns(count=0), {}, "nothing to test"),
        (lambda f: f.with_columns(count=1, share=1), {}, "Drop one"),
        (lambda f: f.to_dicts(), {}, "Polars or pandas frame"),
        (lambda f: f, {"reach": "soon"}, "`reach` cannot be 'soon'"),
        (lambda f: f, {"reach": "60d"}, "two thirds of that span"),
        (lambda f: f, {"significance": 5}, "`significance` cannot be"),
        (
            lambda f: f.filter((pl.col("group") == "a") == (pl.col("time").dt.month() == 1)),
            {},
            "same span",
        ),
    ],
)
def test_a_frame_that_cannot_be_tested_gets_a_reason(change, options, message):
    with pytest.raises(cm.UserError, match=message):
        quickly(change(events()), **options)


def planted_var(topics, buckets):
    """The second series takes up half of the first's last value. Each topic has its own level."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(2, topics, buckets))
    for bucket in range(1, buckets):
        values[..., bucket] += np.array([[0.5, 0], [0.5, 0]]) @ values[..., bucket - 1]
    return values + 5 * rng.normal(size=(1, topics, 1))


def test_the_var_of_one_topic_is_statsmodels_own():
    values = planted_var(1, 300)
    theirs, ours = VAR(values[:, 0].T).fit(3), PanelVar(values, 3)
    responses = ours.responses(10, 0.05, np.random.default_rng(0))
    assert responses[0] == pytest.approx(theirs.irf(10).cum_effects)
    errors = theirs.irf(10).cum_effect_stderr()
    assert (responses[2] - responses[1])[1:] == pytest.approx(2 * 1.96 * errors[1:], rel=0.15)
    assert ours.p_value(1) == pytest.approx(theirs.test_causality(0, 1).pvalue, abs=0.002)


def test_the_panel_var_recovers_a_planted_response_across_gaps():
    values = planted_var(30, 300)
    values[..., 100:110] = np.nan
    estimate, low, high = PanelVar(values, 2).responses(20, 0.01, np.random.default_rng(0))[:, -1]
    # Half, and then half of that, and so on, is 1. Nothing comes back.
    assert low[1, 0] < 1 < high[1, 0]
    assert estimate[:, 1] == pytest.approx([0, 1], abs=0.06)


def test_the_var_is_labelled_and_shown_to_fire_on_random_splits():
    response = quickly(events()).impulse_response(lags=4, horizon=6)
    assert "conventional analysis" in repr(response)
    assert response.responses["hours"].to_list() == [0, 6, 12, 18, 24, 30, 36] * 2
    # Both halves of any split meet the same stories.
    assert response.splits == 20
    assert response.splits_fired >= 15
    assert f"fired in {response.splits_fired} of 20" in response._repr_html_()


def test_the_two_methods_disagree_on_the_agenda_of_2013(shared_data, monkeypatch):
    monkeypatch.undo()
    folder = shared_data / "agenda-2013"
    political = pd.read_csv(folder / "topics.csv").query("is_political")["topic"]
    shares = pd.read_parquet(folder / "shares.parquet")
    lead = quickly(
        shares[shares["topic"].isin(political)],
        cause="democratic_supporters",
        effect="democrats_in_congress",
    )
    response = lead.impulse_response(lags=7)
    forward, backward = response.responses.filter(hours=15 * 24)["estimate"]
    # Barberá and others (2019) find that legislators follow more than they lead.
    assert forward > 1.5 * backward > 0
    assert (lead.pattern, response.splits) == ("behind", 0)
