"""A build's distinct texts, with the topics and issues that hold them."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import duckdb
import polars as pl

from content_market.common.errors import UserError
from content_market.common.markup import LINK, RETWEET_PREFIX, decoded
from content_market.common.workspace import MARKET
from content_market.report import Market

# A text has one topic, and any number of the analyst's issues. Each is a column of the sheet.
TOPIC, ISSUES = "topic", "issues"
NO_TOPIC = -1

_TOPICS = f"""
    select topic_id, label, found_label, top_terms,
        if(kind in ('phrase', 'keywords'), '{ISSUES}', '{TOPIC}') as question
    from dim_topics
    where topic_id != {NO_TOPIC} and (kind in ('phrase', 'keywords') or not is_overlay)
    order by lower(label), topic_id
"""
_TEXTS = rf"""
    with held as (
        select post_id, list_sort(list(distinct topic_id)) as topic_ids
        from bridge_post_topics semi join ({_TOPICS}) using (topic_id) group by post_id
    ),
    worded as (
        select post_id, story_id, coalesce(topic_ids, []) as topic_ids, trim(regexp_replace(
            regexp_replace(regexp_replace(text, ?, ''), ?, ' ', 'g'), '\s+', ' ', 'g'
        )) as words
        from fct_posts left join held using (post_id)
        where kind != 'retweet' or parent_post_id is null
            or parent_post_id not in (select post_id from fct_posts where text is not null)
    )
    select min(post_id) as post_id, words as text, topic_ids, min(story_id) as story_id
    from worded where regexp_matches(words, '[\pL\pN]') group by words, topic_ids order by post_id
"""


@dataclass(frozen=True)
class Population:
    """`texts` has each text's first `post_id`, its `topic_ids`, `story_id` and `stratum`.

    A text's stratum is its rarest issue or, with none, its topic. So strata do not overlap.
    """

    texts: pl.DataFrame
    topics: pl.DataFrame
    stories: pl.DataFrame

    @classmethod
    def of(cls, output: Path) -> Self:
        path = output / MARKET
        if not path.is_file():
            raise UserError(f"There is no {MARKET} in {output}. Name a build's output.")
        try:
            with duckdb.connect(path, read_only=True) as connection:
                market = Market(connection)
                if not market.has("dim_topics", "bridge_post_topics", "dim_stories"):
                    raise UserError(
                        f"{path} lacks topics or stories. Build again, with `market` in `analyses`."
                    )
                texts, topics = market.query(_TEXTS, RETWEET_PREFIX, LINK), market.query(_TOPICS)
                stories = market.query("select story_id, label from dim_stories")
        except duckdb.Error as error:
            raise UserError(f"{path} could not be read: {error}") from None
        if texts.is_empty() or topics.is_empty():
            raise UserError(f"No post in {path} has both words and a topic. Check the build.")
        texts = texts.with_columns(decoded(pl.col("text")), stratum=_strata(texts, topics))
        return cls(texts, topics, stories)

    @property
    def questions(self) -> list[str]:
        return [name for name in (TOPIC, ISSUES) if name in self.topics["question"]]

    @cached_property
    def fingerprint(self) -> str:
        """Changes when any text changes its topics, and so would have had another chance."""
        placed = self.texts.select("post_id", "topic_ids", "stratum").write_ndjson()
        return hashlib.sha256(placed.encode()).hexdigest()[:16]

    def digest(self, *parts: object) -> str:
        """Hexadecimal digits that depend on the parts and on this population alone."""
        return hashlib.sha256("|".join(map(str, (self.fingerprint, *parts))).encode()).hexdigest()

    def digests(self, *parts: object) -> pl.Series:
        """For each text, `digest` of these parts and its post."""
        return pl.Series([self.digest(*parts, post_id)[:12] for post_id in self.texts["post_id"]])

    @cached_property
    def items(self) -> pl.Series:
        """Each text's code in a sheet. It tells a coder nothing, and fits no other topics."""
        return ("p" + self.digests("item")).alias("item")


def _strata(texts: pl.DataFrame, topics: pl.DataFrame) -> pl.Series:
    held = texts.select("post_id", topic_id="topic_ids").explode("topic_id")
    first = (
        held.join(topics, on="topic_id")
        .sort(pl.col("question") == TOPIC, pl.len().over("topic_id"), "topic_id")
        .unique("post_id", keep="first")
    )
    return texts.join(first, on="post_id", how="left", maintain_order="left")["topic_id"].fill_null(
        NO_TOPIC
    )
