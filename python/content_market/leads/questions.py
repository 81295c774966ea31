"""One question, about a frame or about a finished build, as the inputs of the build's own test."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import polars as pl

from content_market.common.errors import UserError
from content_market.common.phrasing import duration, listed
from content_market.leads.frames import Tallies
from content_market.leads.inputs import Inputs
from content_market.leads.pair import HOUR
from content_market.leads.series import Series

ASKED = "asked"
# As in a build, the reach is about eight buckets. Counts keep their own step, if it is not tiny.
_USUAL_LAGS, _MOST_LAGS = 8, 48
# Topics times buckets, for each of which the test holds a few hundred numbers.
_MOST_CELLS = 500_000
_MOST_NAMED = 12
_PLAIN_TOPIC = {"positions": pl.lit(None, pl.List(pl.Int32)), "is_overlay": pl.lit(False)}


def about_frame(
    tallies: Tallies, labels: pl.DataFrame, names: tuple[str, str], reach: int, seed: int
) -> Inputs:
    """Does the first of `names` lead the second? `reach` is in seconds."""
    if tallies.span < 1.5 * reach or reach < tallies.step:
        raise UserError(
            f"The two groups overlap for {duration(tallies.span / HOUR)}, in steps of "
            f"{duration(tallies.step / HOUR)}. A `reach` of {duration(reach / HOUR)} must be at "
            "least a step, and at most two thirds of that span."
            if tallies.span > 2 * tallies.step
            else "The two groups do not cover the same span of time, so neither can be first."
        )
    pair = tallies.pair(seed)
    is_stepped = reach <= _MOST_LAGS * tallies.step
    width = tallies.step * (1 if is_stepped else reach // _USUAL_LAGS // tallies.step)
    start = tallies.rows["time"].to_numpy().min()
    start -= 0 if is_stepped else start % width // tallies.step * tallies.step
    buckets = int(tallies.rows["time"].to_numpy().max() - start) // width + 1
    if buckets * len(labels) > _MOST_CELLS:
        raise UserError(
            f"{len(labels):,} topics over {buckets:,} periods of {duration(width / HOUR)} are too "
            "many. Name narrow topics `story`, and group them by `topic`, or lengthen the `reach`."
        )
    side = pl.col("is_effect").cast(pl.Int32)
    posts = tallies.rows[pair.position].select(
        *("account", "echo_delay"),
        position=pl.int_range(pl.len(), dtype=pl.Int32),
        local_second="time",
        bucket=(pl.col("time") - start) // width,
        is_written=True,
        is_demand=False,
        stratum=side,
        parent_stratum=pl.when("is_echo").then(1 - side),
        parent_bucket=0,
        story="story" if pair.has_stories else pl.lit(None, pl.Int32),
        main_topic="topic",
    )
    variant = {
        "variant": "main",
        "family": "main",
        "topic_set": "main",
        "period_seconds": pair.step,
    }
    variant |= {"bucket_seconds": width, "lags": -(-reach // width), "reach_seconds": reach}
    variant |= {"retweets_are_supply": False, "drops_retweets_of_members": False}
    variant |= {"drops_controls": True}
    starts = (start + width * np.arange(buckets)) * 1000
    return Inputs(
        variants=pl.DataFrame([variant]),
        variant_pairs=_both_ways({name: Series(name, "supply") for name in names}, keeps_echo=True),
        variant_groups=_two_groups(names),
        variant_buckets=pl.DataFrame(
            {"variant": "main", "bucket": np.arange(buckets), "is_observed": True}
            | {"local_start": starts.astype("datetime64[ms]")}
        ),
        lead_posts=posts,
        lead_topics=labels.with_columns(**_PLAIN_TOPIC),
    )


def about_groups(built: Inputs, sides: dict[str, Series], members: pl.DataFrame) -> Inputs:
    """Does the first of `sides` lead the second? `members` has each `user_group` and `account`."""
    first, second = sides.values()
    names = [first.group, second.group]
    side = dict(members.select("account", pl.col("user_group") != first.group).rows())
    strata = {
        f"{whose}stratum": pl.col(f"{whose}account").replace_strict(
            side, default=None, return_dtype=pl.Int32
        )
        for whose in ("", "parent_")
    }
    return replace(
        built,
        variants=built.variants.filter(variant="main"),
        variant_pairs=_both_ways(
            sides, keeps_echo="core_demand" in sides and first.group != second.group
        ),
        variant_groups=_two_groups(names),
        variant_buckets=built.variant_buckets.filter(variant="main"),
        lead_posts=built.lead_posts.with_columns(**strata),
    )


def members_in(built: Inputs, variant: str) -> pl.DataFrame:
    """The `user_group` of each `account` that posts or is retweeted."""
    parents = built.lead_posts.select(account="parent_account", stratum="parent_stratum")
    accounts = pl.concat([built.lead_posts.select("account", "stratum"), parents]).unique()
    groups = built.variant_groups.filter(variant=variant).cast({"stratum": pl.Int32})
    return groups.join(accounts, on="stratum").select("user_group", "account")


def within_span(
    asked: Inputs, since: datetime | None, until: datetime | None, *, has_own_reach: bool
) -> Inputs:
    """In the whole buckets between two times in UTC. The reach shrinks as a build's would."""
    seconds, reach = asked.variants.select("bucket_seconds", "reach_seconds").row(0)
    start = pl.col("bucket_start")
    end = start.shift(-1).fill_null(start + timedelta(seconds=seconds)) - timedelta(seconds=1)
    is_inside = (start >= (since or datetime.min)) & (end <= (until or datetime.max))
    buckets = asked.variant_buckets.sort("bucket")
    inside = buckets.select(is_inside.sum()).item()
    if not inside:
        first, last = buckets["bucket_start"].gather([0, -1])
        raise UserError(
            f"`since` and `until` leave no whole bucket of the build, which runs from "
            f"{first:%Y-%m-%d} to {last:%Y-%m-%d}."
        )
    asked = replace(asked, variant_buckets=buckets.with_columns(pl.col("is_observed") & is_inside))
    return asked if has_own_reach else with_reach(asked, min(reach, max(inside // 3, 1) * seconds))


def with_reach(asked: Inputs, seconds: int) -> Inputs:
    return replace(asked, variants=asked.variants.with_columns(reach_seconds=seconds))


def within_topics(asked: Inputs, wanted: Sequence[int | str]) -> Inputs:
    """Topics go by label or by id. An overlay topic takes its posts from the others."""
    known = asked.lead_topics.sort("topic_id")
    ids: dict[Any, int] = {topic_id: topic_id for topic_id in known["topic_id"]}
    ids |= {label.casefold(): topic_id for topic_id, label in known["topic_id", "label"].rows()}
    keys = [each.casefold() if isinstance(each, str) else each for each in wanted]
    if unknown := [each for each, key in zip(wanted, keys, strict=True) if key not in ids]:
        labels = listed([f"“{label}”" for label in known["label"]], _MOST_NAMED)
        raise UserError(f"No topic has the label or id {unknown[0]!r}. The topics are: {labels}.")
    if not keys:
        raise UserError("`topics` is empty. Name some, or leave it out to test them all.")
    chosen = known.filter(pl.col("topic_id").is_in([ids[key] for key in keys]))
    topic = pl.when(pl.col("main_topic").is_in(chosen["topic_id"].implode())).then("main_topic")
    for topic_id, positions in chosen.drop_nulls("positions")["topic_id", "positions"].rows():
        is_inside = pl.col("position").is_in(positions)
        topic = pl.when(is_inside).then(pl.lit(topic_id, pl.Int32)).otherwise(topic)  # type: ignore[assignment]
    return replace(
        asked,
        lead_posts=asked.lead_posts.with_columns(main_topic=topic),
        lead_topics=chosen.with_columns(**_PLAIN_TOPIC),
    )


def without_controls(asked: Inputs) -> Inputs:
    return replace(asked, variant_pairs=asked.variant_pairs.with_columns(has_controls=False))


def _two_groups(names: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame({"variant": "main", "stratum": [0, 1], "user_group": list(names)})


def _both_ways(sides: dict[str, Series], *, keeps_echo: bool) -> pl.DataFrame:
    """The reverse is tested too, as it tells `behind` from `together`."""
    first, second = sides.items()
    rows = [
        {"variant": "main", "cause": cause, "effect": effect, "keeps_echo": keeps_echo}
        | {"hypothesis": hypothesis, "is_own_hypothesis": hypothesis is not None}
        | {"has_controls": hypothesis is not None}
        | {"cause_group": causes.group, "cause_measure": causes.measure}
        | {"effect_group": effects.group, "effect_measure": effects.measure}
        for hypothesis, (cause, causes), (effect, effects) in (
            (ASKED, first, second),
            (None, second, first),
        )
    ]
    return pl.DataFrame(rows)
