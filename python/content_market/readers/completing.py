"""Completes each post from what other records of the input say about it, its user or its parent."""

import polars as pl

from content_market.readers.names import CARRIED, KINDS, PROFILE, TOPIC_OPENED

_USER_IDS = ["user_id", *(f"{kind}_user_id" for kind in KINDS)]
_POST_IDS = ["post_id", *(f"{kind}_id" for kind in KINDS)]


def completed(posts: pl.LazyFrame) -> pl.LazyFrame | None:
    """The completed records, or None where there is nothing to add, as in most inputs."""
    problem = pl.col("problem")
    needs = {
        _with_one_id_a_user: pl.col("other_user_id").is_not_null(),
        _with_edits_joined: pl.col("edit_of").is_not_null(),
        _with_carried_parents: problem.is_in([CARRIED, PROFILE]),
        _without_topic_replies: problem == TOPIC_OPENED,
    }
    found = posts.select(need.any().alias(step.__name__) for step, need in needs.items())
    steps = [
        step for step, is_needed in zip(needs, found.collect().row(0), strict=True) if is_needed
    ]
    for step in steps:
        posts = step(posts)
    return posts if steps else None


def _with_one_id_a_user(posts: pl.LazyFrame) -> pl.LazyFrame:
    """Newer Mastodon accounts have a number in some addresses, and their name in others."""
    pairs = posts.drop_nulls("other_user_id").group_by("other_user_id").agg(pl.min("user_id"))
    return _replaced(posts, _USER_IDS, pairs)


def _with_edits_joined(posts: pl.LazyFrame) -> pl.LazyFrame:
    """X gives each version of a post an id. They become copies of the earliest that is here."""
    edits = posts.drop_nulls("edit_of").select("post_id", "edit_of")
    firsts = posts.join(edits, left_on="post_id", right_on="edit_of", how="semi")
    versions = pl.concat([edits, firsts.select("post_id", edit_of="post_id")]).unique("post_id")
    earliest = pl.col("post_id").sort_by(pl.col("post_id").str.len_bytes(), "post_id").first()
    pairs = versions.select("post_id", earliest=earliest.over("edit_of"))
    version = pl.when(pl.col("edit_of") != pl.col("post_id")).then("post_id")
    revision = pl.coalesce("revision", version.cast(pl.Int64, strict=False))
    return _replaced(posts.with_columns(revision=revision), _POST_IDS, pairs)


def _with_carried_parents(posts: pl.LazyFrame) -> pl.LazyFrame:
    """Parents and profiles that were saved beside the posts lend their authors, texts and names."""
    problem = pl.col("problem")
    parents = (
        posts.filter(problem == CARRIED)
        .group_by(parent="post_id")
        .agg(author=pl.min("user_id"), words=pl.max("text"))
    )
    names = posts.filter(problem == PROFILE).group_by("user_id").agg(name=pl.min("username"))
    link = pl.coalesce(_POST_IDS[1:])
    is_kind = {kind: pl.col(f"{kind}_id") == link for kind in KINDS}
    return (
        posts.filter(problem.ne_missing(PROFILE))
        .with_columns(parent=link)
        .join(parents, on="parent", how="left", maintain_order="left")
        .join(names, on="user_id", how="left", maintain_order="left")
        .with_columns(
            *(
                pl.coalesce(f"{kind}_user_id", pl.when(is_kind[kind]).then("author"))
                for kind in KINDS
            ),
            pl.coalesce("username", "name"),
            pl.coalesce("parent_text", pl.when(pl.col("words") != "").then("words")),
        )
        .drop("parent", "author", "words", "name")
    )


def _without_topic_replies(posts: pl.LazyFrame) -> pl.LazyFrame:
    """In a Telegram group with topics, every message replies to the notice that opened its own."""
    opened = posts.filter(problem=TOPIC_OPENED).select("post_id").collect().to_series()
    return posts.with_columns(pl.when(~pl.col("reply_id").is_in(opened.implode())).then("reply_id"))


def _replaced(posts: pl.LazyFrame, names: list[str], pairs: pl.LazyFrame) -> pl.LazyFrame:
    old, new = pairs.collect().get_columns()
    return posts.with_columns(pl.col(names).replace(old, new))
