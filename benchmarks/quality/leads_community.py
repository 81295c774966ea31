"""A real community's posts, from a finished build, and ways to put a known truth into them."""

import hashlib
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import duckdb
import numpy as np
import polars as pl
from benchmarks.quality.leads_frames import lead_between

from content_market import Lead
from content_market.encoders import Vectors, open_vectors
from content_market.leads.pair import DAY, HOUR
from content_market.leads.series import Contest, Series
from content_market.topics.stored import stored_partition
from content_market.topics.stories import Stories

# Answers are drawn from this many written posts and as many retweets, and from all of the core's.
ANSWERED_POSTS = 30_000
_POSTS = """
    select
        position, local_second as time, account, main_topic as topic, is_written as is_supply,
        is_demand, echo_delay, text_id, clean_text, is_core, user_id, retweeted_member_id
    from int_lead_posts
    join (select post_id, user_id, is_core, retweeted_member_id from int_member_posts)
        using (post_id)
    join (select post_id, text_id, clean_text from int_posts) using (post_id)
    semi join (from int_buckets where missing_reason is null) using (bucket)
    where main_topic is not null
    order by position
"""


@dataclass(frozen=True)
class Community:
    """`answers` has the topic and the story of some texts without a third of their words."""

    posts: pl.DataFrame
    users: pl.DataFrame
    answers: pl.DataFrame
    reach: float

    @classmethod
    def read(cls, output: Path, weeks: int | None = None, seed: int = 0) -> Self:
        """The first `weeks` of a build, with stories fitted to them."""
        with duckdb.connect(output / ".work" / "work.duckdb", read_only=True) as work:
            posts, users = work.sql(_POSTS).pl(), work.table("dim_users").pl()
            vectors = open_vectors(work.table("int_vectors").pl()["path"].item())
            reach = work.sql("select reach_seconds from int_study").fetchall()[0][0]
        if weeks:
            posts = posts.filter(pl.col("time") < pl.col("time").min() + weeks * 7 * DAY)
        answered, shortened = _shortened(posts, vectors)
        topics = stored_partition(output).place(shortened)[0]

        texts, answers, first = [], [], 0
        for own in posts.select("topic", "text_id").unique().sort("topic").partition_by("topic"):
            stories = Stories.of(vectors, own["text_id"].to_numpy(), seed)
            texts.append(
                own.with_columns(story=first + stories.place(vectors.take(own["text_id"])))
            )
            is_here = topics == own["topic"][0]
            story = first + stories.place(shortened[is_here])
            answers.append(
                answered.filter(is_here).with_columns(topic=own["topic"][0], story=story)
            )
            first += len(stories.centres)
        small = {"topic": pl.Int32, "story": pl.Int32}
        posts = posts.drop("clean_text").join(
            pl.concat(texts).cast(pl.Schema(small)), on=["topic", "text_id"], maintain_order="left"
        )
        return cls(posts, users, pl.concat(answers).cast(pl.Schema(small)), float(reach))

    def grouped(self, groups: pl.Series) -> Self:
        """With a group for each of `users`."""
        named = (self.users["user_id"], groups)
        posts = self.posts.with_columns(
            group=pl.col("user_id").replace_strict(*named),
            parent_group=pl.col("retweeted_member_id").replace_strict(*named, default=None),
        )
        return replace(self, posts=posts)

    def moved(self, group: str, hours: float) -> Self:
        shift = (pl.col("group") == group) * round(hours * HOUR)
        return replace(self, posts=self.posts.with_columns(pl.col("time") + shift))

    def answers_to(
        self, cause: Series, effect: Series, share: float, hours: float, rng: np.random.Generator
    ) -> pl.DataFrame:
        """The effect's answers to this share of the cause's posts, `hours` later on average."""
        causes = self.posts.filter(cause.holds)
        known = causes.drop("topic", "story").join(
            self.answers, on="text_id", maintain_order="left"
        )
        count = round(share * len(causes))
        return (
            known[np.resize(rng.permutation(len(known)), count)]
            .with_columns(
                time=pl.col("time") + rng.exponential(hours * HOUR, count).astype(np.int64),
                account=rng.choice(self.posts.filter(effect.holds)["account"].to_numpy(), count),
                group=pl.lit(effect.group),
                parent_group=pl.lit(None, pl.String),
                is_supply=True,
                is_demand=False,
            )
            .filter(pl.col("time") <= self.posts["time"].max())
        )

    def with_posts(self, *more: pl.DataFrame) -> Self:
        return replace(self, posts=pl.concat([self.posts, *more], how="diagonal"))

    def lead(self, cause: Series, effect: Series) -> Lead:
        return lead_between(self.posts, cause, effect, self.reach)

    def contest(self, cause: Series, effect: Series) -> Contest:
        posts = self.posts.sort("time", maintain_order=True).lazy().with_columns(is_observed=True)
        return Contest(posts, cause, effect, keeps_echo=Series("core", "demand") in (cause, effect))


def _shortened(posts: pl.DataFrame, vectors: Vectors) -> tuple[pl.DataFrame, np.ndarray]:
    """The `text_id` of the posts that may be answered, and the answers' vectors."""
    is_drawn = pl.col("text_id").rank("dense").over("is_demand") <= ANSWERED_POSTS
    texts = posts.filter(is_drawn | pl.col("is_core")).unique("text_id").sort("text_id")
    # Embedding takes a minute, so it is kept for as long as the texts' own vectors stay the same.
    key = hashlib.sha256(vectors.take(texts["text_id"]).tobytes()).hexdigest()[:16]
    kept = Path(tempfile.gettempdir(), f"content_market_answers_{key}.npy")
    if not kept.exists():
        rng = np.random.default_rng(0)
        shortened = [
            " ".join(np.delete(words, rng.permutation(len(words))[: round(len(words) / 3)]))
            for words in map(str.split, texts["clean_text"])
        ]
        np.save(kept, vectors.embed(shortened))
    return texts.select("text_id"), np.load(kept)
