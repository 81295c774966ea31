"""`cm.lead_test` of two series among a community's posts, counted as a build counts them."""

from datetime import timedelta

import polars as pl

import content_market as cm
from content_market.leads.series import Series


def lead_between(posts: pl.DataFrame, cause: Series, effect: Series, reach: float) -> cm.Lead:
    """`posts` has times in seconds, and the columns that a `Series` reads."""
    names = ["_".join(series) for series in (cause, effect)]
    # Only the core's retweets of others are kept, as in `int_variant_pairs`.
    keeps_echo = Series("core", "demand") in (cause, effect) and cause.group != effect.group
    frame = posts.filter(cause.holds | effect.holds).select(
        "topic",
        "story",
        user="account",
        time=pl.from_epoch("time"),
        group=pl.when(cause.holds).then(pl.lit(names[0])).otherwise(pl.lit(names[1])),
        parent_group=pl.col("parent_group") + "_supply",
        parent_time=pl.when(keeps_echo).then(pl.from_epoch(pl.col("time") - pl.col("echo_delay"))),
    )
    return cm.lead_test(
        frame, cause=names[0], effect=names[1], reach=timedelta(seconds=reach), run_controls=False
    )
