"""Runs the watchlists over the posts: their alerts, and what they should add."""

from datetime import datetime

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.progress import progress_bar
from content_market.common.words import cut
from content_market.events.alerts import Alert, handle, handles, matched, open_alerts
from content_market.events.watchlists import Watchlist, folded, spellings

_BATCH_POSTS = 50_000
_SAMPLE_POSTS = 50_000
_SUGGESTIONS = 20
_TIME = pl.Datetime("us")
_ALERTS = pl.Schema(
    {
        "watchlist": pl.String(),
        "opening_post_id": pl.String(),
        "place": pl.String(),
        "incident": pl.String(),
        "state": pl.String(),
        "confirmed_at": _TIME,
        "official_post_id": pl.String(),
        "official_at": _TIME,
    }
)
_POSTS = {"watchlist": pl.String, "opening_post_id": pl.String, "post_id": pl.String}
_EARLY = {"alert": pl.Int64, "post_id": pl.String, "minutes_ahead": pl.Float64}
_SUGGESTED = {
    "watchlist": pl.String,
    "kind": pl.String,
    "term": pl.String,
    "incidents": pl.Int64,
    "posts": pl.Int64,
    "lift": pl.Float64,
    "median_minutes_ahead": pl.Float64,
}


def watch(
    posts: DuckDBPyRelation, watchlists: list[Watchlist], now: datetime
) -> dict[str, pl.DataFrame]:
    """The `alerts`, their `posts` and the `suggestions`, as they stand `now`, at the last post."""
    alert_rows, post_rows = [], []
    suggestions = [pl.DataFrame(schema=_SUGGESTED)]
    for watchlist in watchlists:
        reports = _matching(posts, watchlist, pl.col("is_report"))
        alerts = open_alerts(reports.iter_rows(named=True), watchlist)
        for alert in alerts:
            key = (watchlist.name, alert.opening["post_id"])
            alert_rows.append((*key, *_summary(alert, watchlist, now)))
            post_rows += [(*key, report["post_id"]) for report in alert.reports]
        if reported := [alert for alert in alerts if alert.official]:
            suggestions.append(
                _suggestions(_early_posts(reported, posts, watchlist), posts, watchlist)
            )
    return {
        "alerts": pl.DataFrame(alert_rows, _ALERTS, orient="row"),
        "posts": pl.DataFrame(post_rows, _POSTS, orient="row"),
        "suggestions": pl.concat(suggestions, how="vertical_relaxed"),
    }


def _matching(posts: DuckDBPyRelation, watchlist: Watchlist, is_wanted: pl.Expr) -> pl.DataFrame:
    kept = [matched(posts.limit(0).pl(), watchlist)]
    with progress_bar(f"Watching {watchlist.name}", total=len(posts), unit="posts") as bar:
        for batch in posts.to_arrow_reader(_BATCH_POSTS):
            kept.append(matched(pl.DataFrame(batch), watchlist).filter(is_wanted))
            bar.update(len(batch))
    return pl.concat(kept).sort("created_at", "post_id")


def _summary(alert: Alert, watchlist: Watchlist, now: datetime) -> tuple[object, ...]:
    return (
        alert.place,
        next((kind for report in alert.reports for kind in report["kinds"]), None),
        alert.state(now, watchlist),
        alert.confirmation and alert.confirmation["created_at"],
        alert.official and alert.official["post_id"],
        alert.official and alert.official["created_at"],
    )


def _early_posts(
    alerts: list[Alert], posts: DuckDBPyRelation, watchlist: Watchlist
) -> pl.DataFrame:
    """What the alerts' searches find before their official reports, with or without a keyword."""
    tags = sorted({tag for alert in alerts for tag in alert.opening["tags"]})
    is_linked = pl.col("tags").list.eval(pl.element().is_in(tags)).list.any()
    is_placed = (pl.col("places").list.len() > 0) | pl.col("is_in_box")
    searched = _matching(posts, watchlist, ~pl.col("is_official") & (is_linked | is_placed))
    early = []
    for number, alert in enumerate(alerts):
        official_at = (alert.official or alert.opening)["created_at"]
        is_before = pl.col("created_at").is_between(
            official_at - watchlist.official_window, official_at, closed="left"
        )
        early += [
            (number, post["post_id"], (official_at - post["created_at"]).total_seconds() / 60)
            for post in searched.filter(is_before).iter_rows(named=True)
            if alert.finds(post, watchlist)
        ]
    return pl.DataFrame(early, _EARLY, orient="row").join(searched, on="post_id")


def _suggestions(
    early: pl.DataFrame, posts: DuckDBPyRelation, watchlist: Watchlist
) -> pl.DataFrame:
    """The terms that the watchlist lacks, and that early posts use more often than others do."""
    term = pl.col("term")
    sample = posts.order("md5(post_id)").limit(_SAMPLE_POSTS).pl()
    usual = _terms(sample).group_by(term).agg(usual=pl.len())
    known = " ".join([*spellings(watchlist.keywords), *spellings(watchlist.places)]).split()
    is_known = (
        pl.when(term.str.starts_with("@"))
        .then(term.is_in(handles(watchlist.accounts + watchlist.official_accounts)))
        .otherwise(folded(term).str.strip_chars().is_in(known))
    )
    found = (
        _terms(early)
        .filter(~is_known)
        .group_by(term)
        .agg(
            incidents=pl.col("alert").n_unique(),
            posts=pl.col("post_id").n_unique(),
            median_minutes_ahead=pl.col("minutes_ahead").median(),
        )
    )
    usual_share = pl.col("usual").fill_null(1) / len(sample)
    found = found.join(usual, on="term", how="left").with_columns(
        watchlist=pl.lit(watchlist.name),
        kind=term.str.head(1).replace_strict({"#": "hashtag", "@": "account"}, default="word"),
        lift=pl.col("posts") / early["post_id"].n_unique() / usual_share,
    )
    best = found.filter(pl.col("lift") > 1).sort(pl.col("incidents") * -pl.col("lift").log(), term)
    return best.group_by("kind").head(_SUGGESTIONS).select(*_SUGGESTED)


def _terms(posts: pl.DataFrame) -> pl.DataFrame:
    """A row for each of a post's words, hashtags and mentions, and for its author."""
    words = cut(posts["clean_text"]).filter(pl.col("is_content") | pl.col("word").str.contains("@"))
    author = pl.coalesce(handle("username"), handle("user_id"))
    authors = posts.select(word=author).with_row_index("row")
    terms = pl.concat([words.select("row", "word"), authors]).unique().sort("row", "word")
    return posts[terms["row"]].with_columns(term=terms["word"])
