"""Texts with known topics. Each set is a frame of `text` and `label`, in an order of no meaning."""

import gzip
import hashlib
import html

import duckdb
import polars as pl
from benchmarks.harness import DATA

from content_market.common.markup import RETWEET_PREFIX, decoded
from content_market.encoders import Vectors, open_vectors
from content_market.encoders.community import embed_community
from content_market.settings import Settings
from content_market.topics.naming import for_clustering

_LINK = r"https?://\S+"
_TAG = r"#\w+"


def congress_texts() -> pl.DataFrame:
    """The distinct texts that Congress wrote itself, without links."""
    posts = pl.read_parquet(DATA / "congress-2020" / "posts.parquet")
    texts = posts.filter(pl.col("retweet_user_id").is_null())["text"]
    texts = pl.Series("text", [html.unescape(text) for text in texts])
    return _distinct(texts.str.replace_all(_LINK, " ").to_frame())


def congress_tags(first: int, last: int) -> pl.DataFrame:
    """Posts with exactly one of the hashtags ranked `first` to `last`, with that one taken out."""
    posts = congress_texts().with_columns(
        tags=pl.col("text").str.to_lowercase().str.extract_all(_TAG).list.unique()
    )
    counts = posts["tags"].explode().drop_nulls().value_counts()
    ranked = counts.sort("count", "tags", descending=[True, False])["tags"]
    chosen = pl.col("tags").list.set_intersection(ranked[first - 1 : last].to_list())
    posts = posts.filter(chosen.list.len() == 1).select("text", label=chosen.list.first())
    return _distinct(
        pl.concat(
            group.with_columns(pl.col("text").str.replace_all(rf"(?i){tag}\b", " "))
            for (tag,), group in posts.group_by("label")
        )
    )


def tweet89() -> pl.DataFrame:
    """2,472 tweets in 89 narrow topics, repeated texts included."""
    return _shuffled(pl.read_csv(DATA / "topics" / "tweet89.csv", infer_schema=False))


def crises() -> pl.DataFrame:
    """Distinct tweets in several languages, each about one of 13 crises."""
    posts = pl.read_csv(DATA / "topics" / "crises.csv", infer_schema=False)
    text = decoded(pl.col("text")).str.replace(RETWEET_PREFIX, "").str.replace_all(_LINK, " ")
    return _distinct(posts.select(text, label="crisis"))


def events2012() -> pl.DataFrame:
    """The tweets of one day that were judged to be about an event with three or more of them."""
    folder = DATA / "events2012"
    judged = pl.read_csv(
        folder / "events.rel.gz", separator=" ", has_header=False, new_columns=["label", "id"]
    ).unique("id", keep="last")
    # The last field, the tweet, holds bare commas.
    lines = gzip.decompress((folder / "clusters.csv.gz").read_bytes()).decode().split("\n")
    fields = pl.Series(lines).str.splitn(",", 7).struct.unnest()
    tweets = fields.select(
        id=pl.nth(2).cast(pl.Int64, strict=False), text=pl.nth(6).str.replace_all(_LINK, " ")
    )
    tweets = _distinct(tweets.join(judged, on="id").select("text", pl.col("label").cast(str)))
    return tweets.filter(pl.len().over("label") >= 3)


def embedded(posts: pl.DataFrame, settings: Settings) -> tuple[Vectors, pl.DataFrame]:
    """Embed each distinct text as a build does, and give each post its `text_id`."""
    texts = (
        duckdb.connect()
        .register("posts", posts)
        .sql(
            """
        select text, md5(text) as text_hash, count(*) as posts, null::varchar as lang,
            row_number() over (order by text_hash) - 1 as text_id
        from posts group by text order by text_id
        """,
        )
    )
    # Only given vectors are read from the posts.
    vectors = open_vectors(embed_community(texts, texts, settings)["path"].item())
    return for_clustering(vectors, texts), posts.join(
        texts.select("text, text_id").pl(), "text", maintain_order="left"
    )


def _distinct(posts: pl.DataFrame) -> pl.DataFrame:
    posts = posts.with_columns(pl.col("text").str.replace_all(r"\s+", " ").str.strip_chars())
    posts = posts.filter(pl.col("text").str.contains(r"\w")).sort(pl.all())
    return _shuffled(posts.unique("text", keep="first", maintain_order=True))


def _shuffled(posts: pl.DataFrame) -> pl.DataFrame:
    """In the order of a build, which goes by each text's hash."""
    hashes = pl.Series([hashlib.md5(text.encode()).hexdigest() for text in posts["text"]])
    return posts.sort(hashes, pl.all())
