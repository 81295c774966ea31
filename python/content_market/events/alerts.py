"""Opens an alert for each reported incident, and confirms it or lets it expire."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import polars as pl

from content_market.common.markup import HASHTAG, MENTION
from content_market.events.watchlists import Watchlist, folded, spellings

_METERS_PER_DEGREE = 111_195

Post = dict[str, Any]


@dataclass
class Alert:
    """One incident. `reports` are the posts that match the watchlist and tell of it."""

    reports: list[Post] = field(default_factory=list)
    confirmation: Post | None = None
    official: Post | None = None

    @property
    def opening(self) -> Post:
        return self.reports[0]

    @property
    def place(self) -> str:
        post = self.opening
        return (
            next(iter(post["places"]), None) or f"{post['latitude']:.4f}, {post['longitude']:.4f}"
        )

    def add(self, report: Post, watchlist: Watchlist) -> None:
        self.reports.append(report)
        is_in_time = report["created_at"] - self.opening["created_at"] <= watchlist.maturing_window
        if is_in_time and report["user_id"] != self.opening["user_id"]:
            self.confirmation = self.confirmation or report
        if report["is_official"]:
            self.official = self.official or report

    def takes(self, report: Post, watchlist: Watchlist) -> bool:
        """Whether the report tells of this incident, and comes while the alert still listens."""
        kinds = self.opening["kinds"]
        if kinds and report["kinds"] and not set(kinds) & set(report["kinds"]):
            return False
        last = self.reports[-1] if self.confirmation else self.opening
        is_awaited = report["is_official"] and not self.official
        return self.finds(report, watchlist) and (
            report["created_at"] - last["created_at"] <= watchlist.maturing_window
            or (
                is_awaited
                and report["created_at"] - self.opening["created_at"] <= watchlist.official_window
            )
        )

    def finds(self, post: Post, watchlist: Watchlist) -> bool:
        """Whether the post is about this place. Failing that, a hashtag or mention tells."""
        opening = self.opening
        if opening["places"] and post["places"]:
            return bool(set(opening["places"]) & set(post["places"]))
        if opening["is_in_box"] and post["is_in_box"]:
            return _meters(opening, post) <= watchlist.radius_meters
        return bool(set(opening["tags"]) & set(post["tags"]))

    def state(self, now: datetime, watchlist: Watchlist) -> str:
        if self.confirmation:
            return "confirmed"
        is_ripe = now - self.opening["created_at"] > watchlist.maturing_window
        return "expired" if is_ripe else "open"


def matched(posts: pl.DataFrame, watchlist: Watchlist) -> pl.DataFrame:
    """Add what the watchlist sees in each post, and leave out posts from outside its box."""
    words, text = pl.col("words"), pl.col("clean_text")
    box = watchlist.bounding_box
    is_in_box = pl.lit(None, pl.Boolean)
    if box:
        is_in_box = pl.col("latitude").is_between(box.south, box.north)
        is_in_box &= pl.col("longitude").is_between(box.west, box.east)
    accounts, officials = handles(watchlist.accounts), handles(watchlist.official_accounts)
    # Every report may carry the watchlist's own words and accounts, so they link nothing.
    own = [f"#{key.strip()}" for key in spellings(watchlist.keywords)] + accounts + officials
    tags = text.str.extract_all(rf"{HASHTAG}|\B{MENTION}").list.eval(
        pl.element().str.head(1) + _tag_key(pl.element())
    )
    posts = posts.filter(is_in_box.fill_null(True)).with_columns(
        # A keyword inside a handle, such as @crash_news, is no report.
        words=folded(text.str.replace_all(MENTION, " ")),
        is_in_box=is_in_box.fill_null(False),
        tags=tags,
    )
    posts = posts.with_columns(
        kinds=_named(words, watchlist.keywords),
        places=_named(words, watchlist.places),
        is_official=_is_by(officials),
        is_watched=_is_by(accounts)
        | pl.col("tags").list.eval(pl.element().is_in(accounts)).list.any(),
        tags=pl.col("tags").list.filter(~pl.element().is_in(own)),
    )
    is_report = (pl.col("kinds").list.len() > 0) | pl.col("is_watched")
    return posts.with_columns(is_report=is_report).drop("words", "is_watched")


def open_alerts(reports: Iterable[Post], watchlist: Watchlist) -> list[Alert]:
    """Go through reports in order of time. No later post changes which alerts were opened."""
    alerts: list[Alert] = []
    listening: list[Alert] = []
    patience = max(watchlist.maturing_window, watchlist.official_window)
    for report in reports:
        listening = [
            alert
            for alert in listening
            if report["created_at"] - alert.reports[-1]["created_at"] <= patience
        ]
        alert = next((each for each in reversed(listening) if each.takes(report, watchlist)), None)
        if alert is None and (report["places"] or report["is_in_box"]):
            alert = Alert()
            alerts.append(alert)
            listening.append(alert)
        if alert:
            alert.add(report, watchlist)
    return alerts


def handles(accounts: list[str]) -> list[str]:
    return [f"@{account.lstrip('@').lower()}" for account in accounts]


def handle(column: str) -> pl.Expr:
    return "@" + pl.col(column).str.strip_chars_start("@").str.to_lowercase()


def _tag_key(tag: pl.Expr) -> pl.Expr:
    plain = folded(tag).str.replace_all(" ", "")
    return (
        pl.when(tag.str.starts_with("#")).then(plain).otherwise(tag.str.slice(1).str.to_lowercase())
    )


def _is_by(accounts: list[str]) -> pl.Expr:
    return (handle("user_id").is_in(accounts) | handle("username").is_in(accounts)).fill_null(False)


def _named(words: pl.Expr, variants: dict[str, list[str]]) -> pl.Expr:
    """The names whose spellings occur, in order. `Peri Sur` wins over the `Peri` inside it."""
    names = {key.replace(" ", "  ")[1:-1]: name for key, name in spellings(variants).items()}
    if not names:
        return pl.lit([], pl.List(pl.String))
    # With every space doubled, neighbouring matches each have one of their own.
    spaced = words.str.replace_all(" ", "  ", literal=True)
    found = spaced.str.extract_many(sorted(names, key=len, reverse=True), leftmost=True)
    return found.list.eval(pl.element().replace(names)).list.unique(maintain_order=True)


def _meters(one: Post, other: Post) -> float:
    east = (one["longitude"] - other["longitude"]) * math.cos(math.radians(one["latitude"]))
    return _METERS_PER_DEGREE * math.hypot(east, one["latitude"] - other["latitude"])
