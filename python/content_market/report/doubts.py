"""Signs that the input was not read as its user means, each with its likely cause."""

from collections.abc import Iterator

import duckdb

_MOST_NOTES = 3
# Fewer retweets than this may all be of outsiders by chance.
_MANY = 6


def doubts(marts: duckdb.DuckDBPyConnection) -> list[str]:
    """What to check before trusting any result, from the published tables."""
    return [*_empty_market(marts), *_notes_on_files(marts)]


def _notes_on_files(marts: duckdb.DuckDBPyConnection) -> Iterator[str]:
    notes = marts.sql(f"""
        select min(source), count(*) - 1, note from rpt_files
        where content = 'posts' and note is not null
        group by note order by sum(bytes) desc, note limit {_MOST_NOTES}
    """)
    for source, others, note in notes.fetchall():
        yield f"{source}{f' and {others:,} more' if others else ''}: {note}"


def _empty_market(marts: duckdb.DuckDBPyConnection) -> Iterator[str]:
    ((analyses, core_size, demand),) = marts.sql(
        "select analyses, core_size, demand_kinds from run_info"
    ).fetchall()
    ((retweets, reaching, unnamed, by_name, example, responses),) = marts.sql("""
        select
            count(*) filter (kind = 'retweet'),
            count(*) filter (kind = 'retweet' and is_parent_member),
            count(*) filter (kind = 'retweet' and parent_user_id is null),
            count(*) filter (kind = 'retweet' and parent_user_id like '@%'),
            mode(parent_user_id order by parent_user_id) filter (kind = 'retweet'),
            count(*) filter (kind != 'retweet' and is_parent_member)
        from fct_posts
        where is_member and parent_user_id is distinct from user_id
    """).fetchall()
    if "market" not in analyses:
        return
    if retweets >= _MANY and not reaching and "retweets" in demand:
        ((named, member),) = marts.sql(
            "select count(username), min(user_id) from dim_users"
        ).fetchall()
        if unnamed > retweets / 2:
            cause = (
                "The input marks them, but does not say whose posts they pass on. If a column "
                "does, name it: `columns: {retweet_user_id: ...}` or `{retweet_username: ...}`."
            )
        elif by_name > retweets / 2 and not named:
            cause = (
                f"They name authors such as {example}, and the members have only ids. Name the "
                "column of handles with `columns: {username: ...}`, or add it to the users file."
            )
        else:
            cause = (
                f"They are of users such as {example}, and the members are users such as {member}. "
                "Either the two are not the same kind of id or handle, or the posts of the "
                "retweeted accounts were not collected: add those, or list them in a users file."
            )
        yield f"None of the members' {retweets:,} retweets is of another member. {cause}"
    if not core_size:
        mend = "Name its accounts with the setting `core`"
        if responses and demand == "retweets":
            mend += (
                f", or count the {responses:,} replies and quotes between members with "
                "`demand: [retweets, replies, quotes]`"
            )
        yield (
            f"The core is empty, since no member has {demand.replace(', ', ' or ')} from another. "
            f"More posts of the same kind would not help. {mend}."
        )
