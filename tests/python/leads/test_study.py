"""From the posts of a community, through the project's SQL, to its verdicts in words."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import false_discovery_control

from content_market.leads import find_leads
from content_market.leads.variants import Variants
from content_market.leads.wording import SENTENCES, word_answers
from content_market.settings.leads import LeadSettings
from content_market.simulation import World, h2, simulate
from sql_models import Models

WORLD = World(
    days=90,
    topics=8,
    core=4,
    periphery=60,
    outside_retweets=(5, 5),
    whims=(0, 0, 1, 0),
    leads=(h2([2, 5], 1.0),),
)
CORE = [str(1_000_001 + number) for number in range(WORLD.core)]
BUCKET, BUCKETS = timedelta(hours=6), WORLD.days * 4
OVERLAY = 8


def member_posts(world=WORLD):
    posts = simulate(world).posts.filter(pl.col("reply_id").is_null())
    is_member = pl.col("retweet_user_id").is_in(posts["user_id"].implode())
    return posts.select(
        "user_id",
        "created_at",
        post_id="id",
        topic_id="topic",
        local_at="created_at",
        local_day=pl.col("created_at").dt.date(),
        is_written=pl.col("retweet_user_id").is_null(),
        is_demand=pl.col("retweet_user_id").is_not_null(),
        retweeted_member_id=pl.when(is_member).then("retweet_user_id"),
        parent_post_id="retweet_id",
        text_id=pl.coalesce("retweet_id", "id").cast(pl.Int64),
    )


POSTS = member_posts()


def models(posts, missing=(), **settings):
    """Users rank by their ids, and every other one is on the left. `groups` lists ids."""
    number = pl.col("user_id").cast(pl.Int64) - 1_000_000
    users = POSTS.select("user_id").unique()
    start, end = WORLD.start, WORLD.start + BUCKETS * BUCKET
    starts = pl.datetime_range(start, end, BUCKET, closed="left", eager=True)
    topics = posts.select("post_id", "topic_id")
    overlaid = topics.filter(topic_id=2).with_columns(topic_id=pl.lit(OVERLAY, pl.Int32))
    given = {
        "int_member_posts": posts,
        "int_text_stories": pl.DataFrame(schema={"text_id": pl.Int64, "story_id": pl.Int32}),
        "int_members": users.with_columns(
            is_core=number <= WORLD.core, core_rank=number, role_outside_core=pl.lit("periphery")
        ),
        "int_compared_groups": users.with_columns(
            user_group=pl.when(number % 2 == 0).then(pl.lit("left")).otherwise(pl.lit("right"))
        ),
        "int_named_groups": pl.DataFrame(
            [(name, user) for name, ids in settings.get("groups", {}).items() for user in ids],
            {"user_group": pl.String, "user_id": pl.String},
            orient="row",
        ),
        "int_member_retweets": posts.drop_nulls("retweeted_member_id").select(
            "created_at", retweeter="user_id", author="retweeted_member_id", post="parent_post_id"
        ),
        "int_member_activity": posts.group_by("user_id").agg(
            written=pl.col("is_written").sum(), retweets=pl.col("is_demand").sum()
        ),
        "int_study": pl.DataFrame(
            {"started_at": [start], "ended_at": end, "bucket_seconds": BUCKET.seconds, "lags": 8}
        ).with_columns(reach_seconds=8 * BUCKET.seconds),
        "int_buckets": pl.DataFrame({"local_start": starts}).with_columns(
            bucket=pl.int_range(pl.len(), dtype=pl.Int32),
            bucket_start="local_start",
            local_end=pl.col("local_start") + BUCKET,
            missing_reason=pl.when(pl.int_range(pl.len()).is_in(missing)).then(pl.lit("outage")),
        ),
        "int_text_topics": posts.select(
            "text_id",
            half=pl.col("topic_id") // 2,
            double=pl.lit(None, pl.Int32),
            other_seed="topic_id",
        ).unique(),
        "int_post_topics": pl.concat(
            [topics.with_columns(is_overlay=False), overlaid.with_columns(is_overlay=True)]
        ),
        "int_described_topics": pl.DataFrame(
            {"topic_id": np.arange(-1, OVERLAY + 1, dtype=np.int32)}
        ).with_columns(
            label=pl.format("topic {}", "topic_id"), is_overlay=pl.col("topic_id") == OVERLAY
        ),
        "int_event_peaks": pl.DataFrame({"peak_at": [start + timedelta(days=9.5)], "posts": 50}),
        "int_troll_accounts": users.with_columns(is_flagged=number == 9),
    }
    return Models(given, **settings)


def study(built, where=True):
    pairs = built["int_variant_pairs"].join(built["int_variants"], on="variant").filter(where)
    names = ("int_lead_posts", "int_variant_groups", "int_variant_buckets")
    variants = Variants(*(built[name] for name in names))
    topics = built["int_lead_topics"]
    found = find_leads(pairs, variants, topics, built.settings)
    return found | {"pairs": word_answers(found["pairs"], found["topics"], topics, built.settings)}


IS_MAIN_H2 = (pl.col("variant") == "main") & (
    pl.col("cause").is_in(["core_demand", "producer_supply"])
    & pl.col("effect").is_in(["core_demand", "producer_supply"])
)


def h2_row(found, variant="main"):
    return found["pairs"].filter(hypothesis="H2", variant=variant).row(0, named=True)


@pytest.fixture(scope="module")
def found():
    analyses = ["market", "events", "troll_style"]
    settings = {"troll_labels": __file__, "compare_by": "side", "lead_of_interest": 0.5}
    return study(models(POSTS, analyses=analyses, **settings))


def test_the_answer_gives_the_hours_and_names_the_topics_with_the_lead(found):
    answer = h2_row(found)
    assert (answer["verdict"], answer["pattern"]) == ("supported", "ahead")
    assert answer["answer"].startswith("Core demand leads producer supply by about")
    assert set(answer["leading_topics"].split(" and ")) == {"“topic 2”", "“topic 5”"}
    # The simulated lead is spread evenly over a day.
    assert 12 / 3 < answer["lead_hours"] < 12 * 3


def test_q_values_correct_over_all_pairs_and_topics_of_a_family(found):
    for table in ("pairs", "topics"):
        for family in ("main", "comparison"):
            tests = found[table].filter(family=family).drop_nulls("p_value")
            expected = false_discovery_control(tests["p_value"])
            assert tests["q_value"].to_numpy() == pytest.approx(expected)


def test_the_scores_follow_from_the_topics_p_values(found):
    topics = found["topics"].filter(pl.col("topic_id") != OVERLAY, hypothesis="H2")
    scores = 1 - topics["p_value"].to_numpy()
    assert h2_row(found)["mean_score"] == pytest.approx(scores.mean())
    assert h2_row(found)["norm_score"] == pytest.approx(np.linalg.norm(scores) / np.sqrt(8))


def test_an_overlay_topic_is_tested_like_the_topic_that_it_copies(found):
    columns = ["p_value", "estimate", "textbook_p_value"]
    published = found["topics"].filter(pl.col("family") != "account")
    copy, original = (published.filter(topic_id=topic) for topic in (OVERLAY, 2))
    assert set(copy["family"]) == {"main", "comparison"}
    assert_frame_equal(copy[columns], original[columns], rel_tol=1e-6)
    assert h2_row(found)["topics_tested"] == 8


def test_a_no_is_given_only_where_the_controls_were_found(found):
    key = ["variant", "cause", "effect"]
    controls = found["controls"].filter(pl.col("control") != "random_splits")
    pairs = controls.group_by(key).agg(pl.col("is_passed").all()).join(found["pairs"], on=key)
    nulls = pairs.filter(pl.col("verdict") != "supported", topics_significant=0)
    assert set(nulls["verdict"]) == {"not_supported", "too_little_data"}
    assert (nulls["is_passed"] == (nulls["verdict"] == "not_supported")).all()
    assert not nulls.filter(pattern="together")["answer"].str.contains("No sign").any()


def direct_count(variant):
    """The posts of H1's cause and effect, then H2's, counted without the project's SQL."""
    posts, core = POSTS, CORE
    name, _, number = variant.rpartition("_")
    midpoint, days = WORLD.start + BUCKETS * BUCKET / 2, []
    if name == "core_size":
        core = [str(1_000_001 + place) for place in range(int(number))]
    if variant == "early_core":
        early = posts.filter(pl.col("created_at") < midpoint).drop_nulls("retweeted_member_id")
        author = "retweeted_member_id"
        votes = early.unique(["user_id", "parent_post_id"]).with_columns(
            vote=1 / pl.len().over(author, "user_id")
        )
        logs = votes.group_by(author, "parent_post_id").agg(pl.col("vote").sum().log1p())
        vote = pl.col("vote").sort(descending=True).slice(1)
        core = (
            logs.group_by(author).agg(vote.sum() + vote.max()).top_k(4, by="vote")[author].to_list()
        )
        posts = posts.filter(pl.col("created_at") >= midpoint)
    if variant == "without_busiest_days":
        days = (
            posts.group_by("local_day")
            .len()
            .sort("len", "local_day", descending=[True, False])[:5, 0]
        )
    if variant == "without_event_days":
        days = [(WORLD.start + timedelta(days=9)).date()]
    gone = {"leave_out": lambda: CORE[int(number) - 1], "without_flagged": lambda: "1000009"}
    gone = gone.get(name, str)()
    posts = posts.filter(~pl.col("local_day").is_in(list(days)), pl.col("user_id") != gone)
    observed, counts = set(posts["post_id"]), [0, 0, 0, 0]
    for post in posts.iter_rows(named=True):
        author, is_core = post["retweeted_member_id"], post["user_id"] in core
        if author and variant == "only_outside_retweets":
            continue
        if post["is_written"] or variant == "retweets_are_supply":
            counts[1 if is_core else 3] += 1
        is_echo = author not in (None, gone) and (author in core) != is_core
        is_kept = (is_core or variant == "with_echo") and post["parent_post_id"] in observed
        if post["is_demand"] and (not is_echo or is_kept):
            counts[2 if is_core else 0] += 1
    return counts


def test_every_check_has_the_posts_of_a_direct_count(found):
    checks = (
        found["pairs"]
        .drop_nulls("hypothesis")
        .sort("hypothesis")
        .partition_by("variant", as_dict=True)
    )
    assert len(checks) == 22
    for (variant,), rows in checks.items():
        counts = rows.select("cause_posts", "effect_posts").to_numpy().ravel().tolist()
        assert counts == direct_count(variant), variant


def test_a_check_that_changes_nothing_does_not_count_as_passed(found):
    checks = found["pairs"].filter(hypothesis="H2", family="robustness")
    idle = checks.filter(pl.col("changes_verdict").is_null())
    assert set(idle["variant"]) == {"other_seed_topics", "with_echo"}
    assert f" {len(checks) - 2} robustness checks" in h2_row(found)["robustness"]


def test_a_lead_that_could_be_chance_among_the_pairs_is_not_announced(found):
    leads = found["pairs"].filter(pl.col("hypothesis").is_null(), verdict="supported")
    is_hedged = leads["answer"].str.contains("could be chance")
    assert set(is_hedged) == {True, False}
    assert (is_hedged == (leads["q_value"] >= 0.05)).all()


def test_what_unobserved_buckets_hold_and_the_order_of_rows_do_not_matter():
    in_outage = ((pl.col("created_at") - WORLD.start) / BUCKET).is_between(100, 130, closed="left")
    cut = POSTS.filter(~in_outage).sample(fraction=1, shuffle=True, seed=0)
    whole, cut = (study(models(posts, list(range(100, 130))), IS_MAIN_H2) for posts in (POSTS, cut))
    assert_frame_equal(whole["curves"], cut["curves"], check_exact=True)
    assert whole["pairs"]["p_value"].to_list() == cut["pairs"]["p_value"].to_list()


def test_a_retweet_that_names_no_parent_is_tied_to_it_by_its_words():
    named, unnamed = (
        models(posts)["int_lead_posts"]
        for posts in (POSTS, POSTS.with_columns(parent_post_id=pl.lit(None, pl.String)))
    )
    assert named["echo_delay"].count() == POSTS["retweeted_member_id"].count()
    assert_frame_equal(unnamed, named)


def test_each_untested_topic_says_why():
    is_cause = pl.col("user_id").is_in(CORE) & pl.col("is_demand")
    place = pl.int_range(pl.len()).over("topic_id", is_cause)
    is_lost = (pl.col("topic_id") == 0) | ((pl.col("topic_id") == 1) & (place >= 9))
    topics = study(models(POSTS.filter(~(is_cause & is_lost))), IS_MAIN_H2)["topics"]
    topics = topics.filter(hypothesis="H2").head(3)
    assert topics["status"].to_list() == ["empty", "too_sparse", "tested"]
    assert topics["p_value"].is_null().to_list() == [True, True, False]


def test_with_no_retweets_the_verdict_blames_the_retweets():
    answer = h2_row(study(models(POSTS.filter("is_written")), IS_MAIN_H2))
    assert (answer["verdict"], answer["p_value"]) == ("too_little_data", None)
    assert answer["caveat"].startswith("Core demand has 0 posts")
    assert "retweets" in answer["caveat"]


def test_few_posts_are_too_little_data_and_never_a_no():
    posts = member_posts(replace(WORLD, leads=())).gather_every(25)
    assert h2_row(study(models(posts), IS_MAIN_H2))["verdict"] == "too_little_data"


def test_a_lead_names_any_clearer_one_over_the_same_effect(found):
    pairs, topics = found["pairs"].drop(SENTENCES), models(POSTS)["int_lead_topics"]
    rival = pairs.filter(variant="main", hypothesis="H2").with_columns(
        cause=pl.lit("core_supply"), hypothesis=pl.lit(None, pl.String), p_value=1e-99
    )
    key = ["variant", "cause", "effect"]
    pairs = pl.concat([pairs.join(rival, on=key, how="anti"), rival])
    worded = word_answers(pairs, found["topics"], topics, LeadSettings())
    assert "The lead of core supply over producer supply" in h2_row({"pairs": worded})["caveat"]
    assert "The lead of" not in h2_row(found)["caveat"]


OTHERS = sorted(set(POSTS["user_id"]) - set(CORE))
GROUPS = {"hubs": CORE, "crowd": OTHERS, "few": OTHERS[:20], "many": OTHERS[20:]}
HYPOTHESES = {"twin": "hubs.demand -> crowd.supply", "idle": "few.supply -> many.supply"}


@pytest.fixture(scope="module")
def asked():
    built = models(POSTS, groups=GROUPS, hypotheses=HYPOTHESES)
    return study(built, pl.col("family") != "account")


def test_a_named_hypothesis_gets_the_evidence_and_the_checks(asked):
    twin = asked["pairs"].filter(hypothesis="twin", variant="main").row(0, named=True)
    assert (twin["cause"], twin["effect"]) == ("hubs_demand", "crowd_supply")
    assert twin["answer"].startswith("Demand by “hubs” leads supply by “crowd” by about")
    assert set(twin["leading_topics"].split(" and ")) == {"“topic 2”", "“topic 5”"}
    assert "robustness checks" in twin["robustness"]
    for table in ("topics", "curves", "controls", "episodes"):
        assert set(asked[table]["hypothesis"]) == {"H1", "H2", *HYPOTHESES, None}


def test_a_named_group_is_checked_without_each_of_its_busiest_accounts(asked):
    checks = asked["pairs"].filter(hypothesis="idle")
    assert not {"core_size", "early_core"} & set(checks["check_name"])
    written = POSTS.filter("is_written", pl.col("user_id").is_in(GROUPS["few"]))["user_id"]
    left_out = checks.filter(left_out_group="few")
    assert checks.filter(check_name="leave_out").height == 2 * left_out.height == 6
    assert left_out["cause_posts"].to_list() == [(written != u).sum() for u in left_out["user_id"]]


def test_stated_hypotheses_are_corrected_among_themselves(asked):
    for table in ("pairs", "topics"):
        tests = asked[table].filter(pl.col("hypothesis").is_in(list(HYPOTHESES)), variant="main")
        expected = false_discovery_control(tests["p_value"])
        assert tests["q_value"].to_numpy() == pytest.approx(expected)
