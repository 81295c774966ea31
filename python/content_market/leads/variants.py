"""The posts as each variant counts them."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl

from content_market.leads.conditions import Conditions
from content_market.leads.outside import Outside
from content_market.leads.series import Contest, Series

Row = dict[str, Any]


@dataclass(frozen=True)
class Variants:
    """`int_lead_posts`, `int_variant_groups`, `int_variant_buckets` and the outside series."""

    posts: pl.DataFrame
    groups: pl.DataFrame
    buckets: pl.DataFrame
    outside: dict[str, Outside] = field(default_factory=dict)

    def is_observed(self, variant: str) -> pl.Series:
        return self.buckets.filter(variant=variant).sort("bucket")["is_observed"]

    def contest(self, pair: Row) -> Contest:
        """For a row of `int_variant_pairs`, with its variant's columns."""
        cause, effect = (
            Series(pair[f"{side}_group"], pair[f"{side}_measure"]) for side in ("cause", "effect")
        )
        names = pl.Enum(sorted({cause.group, effect.group}))
        members = self.groups.filter(
            pl.col("user_group").is_in(names.categories.to_list()), variant=pair["variant"]
        )
        # A check that changes the core can put an account on both sides. It is then on neither.
        groups = dict(members.unique("stratum", keep="none")["stratum", "user_group"].rows())
        strata = range(max(self.groups["stratum"], default=0) + 1)
        by_stratum = pl.Series([groups.get(stratum) for stratum in strata], dtype=pl.String)
        group_of = pl.lit(by_stratum.cast(names)).gather
        is_observed = pl.lit(self.is_observed(pair["variant"])).gather
        posts = self.posts.lazy().with_columns(
            time="local_second",
            group=group_of("stratum"),
            parent_group=group_of("parent_stratum"),
            is_supply=pl.col("is_written") | (pl.col("is_demand") & pair["retweets_are_supply"]),
            is_observed=is_observed("bucket"),
            echo_delay=pl.when(is_observed("parent_bucket")).then("echo_delay"),
            topic=f"{pair['topic_set']}_topic",
        )
        if pair["drops_retweets_of_members"]:
            posts = posts.filter(pl.col("is_written") | pl.col("parent_stratum").is_null())
        if not self.posts["story"].count():
            posts = posts.with_columns(story="topic")
        return Contest(posts, cause, effect, keeps_echo=pair["keeps_echo"])

    def conditions(self, pair: Row, controls: list[str]) -> Conditions:
        """A series is never its own control, nor is one by topic the control of one for all."""
        sides = [pair[side] for side in ("cause", "effect") if pair[f"{side}_measure"] == "outside"]
        outside = self.outside[sides[0]] if sides else None
        held = {
            name: self.outside[name]
            for name in sorted({*map(str.lower, controls)} - {*sides})
            if not pair["drops_controls"]
            and (not outside or outside.is_by_topic or not self.outside[name].is_by_topic)
        }
        is_seen = self._is_seen(outside, pair) if outside else np.empty(0, bool)
        is_effect = pair["effect_measure"] == "outside"
        return Conditions(outside, is_effect, is_seen, held, float(pair["reach_seconds"]))

    def _is_seen(self, outside: Outside, pair: Row) -> np.ndarray:
        """Whether each period lies wholly in observed buckets."""
        buckets = self.buckets.filter(variant=pair["variant"]).sort("bucket")
        starts = buckets["local_start"].dt.epoch("s").to_numpy()
        edges = np.append(starts, starts[-1] + pair["bucket_seconds"])
        missing = np.concatenate([[0, 1], ~buckets["is_observed"].to_numpy(), [1]]).cumsum()
        periods = outside.start + outside.step * np.arange(outside.values.shape[1])
        first, last = np.searchsorted(edges, [periods, periods + outside.step - 1], side="right")
        return missing[last + 1] == missing[first]

    def overlaid(self, contest: Contest, topic_id: int, positions: pl.Series) -> Contest:
        """With these posts taken out of their topics and stories, into an overlay topic."""
        is_inside = pl.col("position").is_in(positions.implode())
        topic = pl.when(is_inside).then(pl.lit(topic_id, pl.Int32)).otherwise("topic")
        story = 2 * (pl.col("story").fill_null(-1) + 1) + is_inside.cast(pl.Int32)
        story = story if self.posts["story"].count() else topic
        return replace(contest, posts=contest.posts.with_columns(topic=topic, story=story))
