"""Reads who the members are, and whom they follow."""

from collections.abc import Sequence

import polars as pl

from content_market.common.errors import UserError
from content_market.readers import values
from content_market.readers.attributes import stored_name
from content_market.readers.names import RECORD, Layout
from content_market.readers.posts import layout_of
from content_market.readers.sources import Source
from content_market.readers.tables import json_batches, table_batches, whole_table
from content_market.settings import Settings

_USER_ALIASES = {
    "user_id": "user_id_str user_id id_str author_id account_id did id",
    "username": "screen_name handle acct",
    "following_list": "local_following_list following_in_community local_following",
    "follower_list": "local_follower_list followers_in_community local_followers",
}
_FOLLOW_ALIASES = {
    "user_id": "follower_id follower source from",
    "follows_user_id": "follows_id followed_user_id followed_id followee_id following_id friend_id "
    "follows followed followee following target to",
}
_USERS = pl.Schema({"user_id": pl.String, "username": pl.String, "rank": pl.Float64})
_FOLLOWS = pl.Schema({"user_id": pl.String, "follows_user_id": pl.String})
_LISTS = ("following_list", "follower_list")


def read_members(
    sources: Sequence[Source], settings: Settings
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One row per member, and one per follow. Profiles add attributes, but no members."""
    users = layout_of(("user_id",), ("username", "rank", *_LISTS), _USER_ALIASES, settings.columns)
    pairs = layout_of(tuple(_FOLLOWS), (), _FOLLOW_ALIASES, settings.columns)
    listed, profiles, follows = [_USERS.to_frame()], [_USERS.to_frame()], [_FOLLOWS.to_frame()]
    for source in sources:
        if source.content == "follows":
            follows.append(_table(source, pairs, settings).select(*_FOLLOWS))
        elif source.content in ("users", "profiles"):
            table = _table(source, users, settings)
            follows.extend(_listed_follows(table, source))
            (listed if source.content == "users" else profiles).append(_users(table, source))
    members, described = (
        _fullest_first(pl.concat(part, how="diagonal")) for part in (listed, profiles)
    )
    if members.height:
        described = described.join(members, on="user_id", how="semi", maintain_order="left")
    merged = pl.concat([members, described], how="diagonal")
    merged = merged.group_by("user_id").agg(pl.all().drop_nulls().first()).sort("user_id")
    return merged, pl.concat(follows).unique()


def _table(source: Source, layout: Layout, settings: Settings) -> pl.DataFrame:
    batches = (
        json_batches(source.records())
        if source.records
        else table_batches(source.path, layout, settings.encoding)  # type: ignore[arg-type]
    )
    table = whole_table(map(source.note_header, batches), layout, source.place)
    return _with_ids(table, layout.required, source)


def _with_ids(table: pl.DataFrame, names: Sequence[str], source: Source) -> pl.DataFrame:
    """A lost member would change every count without a trace, so any bad id is an error."""
    for name in names:
        table = table.with_columns(values.ids(table[name]))
        if (bad := table.filter(pl.col(name).is_null())).height:
            raise UserError(
                f"{source.place}, line {bad[RECORD][0]}, has no `{name}`. Mend or remove it."
            )
        bad = table.filter(values.is_rounded(pl.col(name)) | values.lost_digits(pl.col(name)))
        if bad.height:
            raise UserError(
                f"{source.place}, line {bad[RECORD][0]}, has the rounded id {bad[name][0]}. "
                + values.ROUNDED_ADVICE
            )
    return table


def _users(table: pl.DataFrame, source: Source) -> pl.DataFrame:
    # A comma before three digits groups thousands: ranks are whole numbers, or near it.
    rank = values.label(pl.col("rank")).str.replace_all(r"[,\s](\d{3})\b", "$1")
    if (bad := table.filter(rank.is_not_null(), values.number(rank).is_null())).height:
        raise UserError(
            f"{source.place}, line {bad[RECORD][0]}: the rank {bad['rank'][0][:40]!r} is no "
            "number. The column `rank` picks the core: rename it if it means something else."
        )
    unnamed = [name for name in table.columns if name.startswith("column_")]
    empty = [name for name in unnamed if table[name].null_count() == table.height]
    table = table.with_columns(rank=values.number(rank))
    table = table.with_columns(values.covariate(pl.col(pl.String).exclude("user_id")))
    return table.drop(RECORD, "_id", *_LISTS, *empty, strict=False).rename(stored_name)


def _listed_follows(table: pl.DataFrame, source: Source) -> list[pl.DataFrame]:
    following, followers = (
        _with_ids(
            table.select(
                RECORD, "user_id", other=pl.col(name).str.extract_all(r"""[^\[\],"'\s]+""")
            )
            .explode("other")
            .filter(values.label(pl.col("other")).is_not_null()),
            ["other"],
            source,
        )
        for name in _LISTS
    )
    return [
        following.select("user_id", follows_user_id="other"),
        followers.select(user_id="other", follows_user_id="user_id"),
    ]


def _fullest_first(users: pl.DataFrame) -> pl.DataFrame:
    """Of a user's rows the fullest wins, whatever their order in the file."""
    users = users.select(*_USERS, pl.exclude(*_USERS))
    return users.sort(pl.sum_horizontal(pl.all().is_null()), pl.all(), nulls_last=True)
