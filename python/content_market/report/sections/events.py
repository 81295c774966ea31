"""What happened, when, and who posted first; and the watchlists' alerts."""

from collections.abc import Iterator

import polars as pl

from content_market.common.phrasing import count
from content_market.common.words import content_words
from content_market.report import Block, Chart, Market, Note, Picker, Table, Text, as_read, section

_SHOWN = 50
_MOST_EVENTS = 2_000
_POSTS = 3


@section("Events", place=35, needs=["fct_events", "fct_event_posts", "rpt_event_noise"])
def events(market: Market) -> Iterator[Block]:
    found = market.row("select count(*) as events from fct_events")["events"]
    if market.settings["event_clusters"]:
        yield Text("These events come from the file of clusters, and not from the study's posts.")
    if found:
        yield Text(
            f"{count(found, 'event')}: subjects that several accounts took up at once. "
            "Such a subject moves every group together, so read the leads beside them. "
            "The first poster is the first in this input, who may not be the source."
        )
        yield from _best_events(market)
    else:
        yield Text(
            "No event was found. An event is a subject in more than "
            f"{count(market.settings['event_min_posts'], 'post')} by at least three accounts, "
            "which stands out from what they post at other times."
        )
    noise = """
        select in_words(reason) as "Reason", count(distinct post_id) as "Posts"
        from rpt_event_noise group by reason order by reason
    """
    yield Table("Left out of events as noise", market.query(noise), is_folded=True)


def _best_events(market: Market) -> Iterator[Block]:
    timeline = """
        select
            peak_at as "Peak (UTC)", users as "Accounts", posts as "Posts", label as "Event",
            if(event_id <= 10, event_id::varchar, '') as "Rank"
        from fct_events where event_id <= ? order by event_id
    """
    yield Chart(
        "Timeline",
        market.query(timeline, _SHOWN),
        mark="point",
        x="Peak (UTC)",
        y="Accounts",
        label="Rank",
        caption=f"The best events, {_SHOWN} at most. Numbers are ranks in the table.",
        height=180,
    )
    most = market.most(_MOST_EVENTS)
    events = market.query(
        """
        select
            event_id as "Rank", label as "Event", peak_at as "Peak (UTC)", posts as "Posts",
            users as "Accounts", entities as "Names", topics as "Topics",
            replace(first_user_role, 'periphery', 'outside the core') as "First poster",
            round(core_delay_minutes)::bigint as "Minutes until the core joined"
        from fct_events where event_id <= ? order by event_id
        """,
        most,
    )
    about = events.drop("Event", *[] if market.has("dim_topics") else ["Topics"])
    first, typical = _posts(market, most)
    yield Picker(
        Table(
            "Events",
            events.select("Rank", "Event", "Peak (UTC)", "Posts", "Accounts", words="Names"),
            caption=f"The best {most:,}: fct_events has them all." * (len(events) == most),
        ),
        [Note(about), Table("Its first posts", first), Table("Typical posts", typical)],
        key="Rank",
        name="Event",
        kind="event",
    )


def _posts(market: Market, events: int) -> list[pl.DataFrame]:
    """Each event's first posts, and those with the words that most of its other posts have."""
    posts = market.query(
        """
        select
            event_id as "Rank", created_at as "Posted (UTC)",
            coalesce(username, user_id) as "Account", members.user_id as "link:account",
            text as "Post", is_retweet,
            row_number() over (partition by event_id order by created_at, is_retweet, post_id)
                as place
        from fct_event_posts
        left join (select user_id, username from dim_users) as members using (user_id)
        where event_id <= ? and text is not null
        qualify place <= ?
            or row_number() over (partition by event_id order by is_retweet, md5(post_id)) <= 40
        order by event_id, place
        """,
        events,
        _POSTS,
    )
    words = posts.select("Rank", "place", word=content_words(pl.col("Post")).list.unique()).explode(
        "word"
    )
    scores = (
        words.with_columns(shared=pl.len().over("Rank", "word") - 1)
        .group_by("Rank", "place")
        .agg(score=pl.col("shared").sum() / (pl.len() + 5))
    )
    typical = (
        posts.filter(pl.col("place") > _POSTS)
        .join(scores, on=["Rank", "place"])
        .sort("Rank", "is_retweet", -pl.col("score"), "place")
        .unique(["Rank", "Post"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("Rank") < _POSTS)
    )
    # The report names no flagged account, and a gap among names would point one out.
    names = [] if market.has("fct_troll_accounts") else ["Account", "link:account"]
    return [
        as_read(each.select("Rank", "Posted (UTC)", *names, "Post"))
        for each in (posts.filter(pl.col("place") <= _POSTS), typical)
    ]


@section("Alerts", place=71, needs=["fct_alerts", "rpt_watchlist_suggestions"], is_folded=True)
def alerts(market: Market) -> Iterator[Block]:
    if not market.settings["watchlists"]:
        return
    totals = market.row("""
        select
            count(*) as opened,
            count(*) filter (state = 'confirmed') as confirmed,
            count(*) filter (minutes_ahead > 0) as early
        from fct_alerts
    """)
    yield Text(
        f"The watchlists opened {count(totals['opened'], 'alert')}. A second account confirmed "
        f"{totals['confirmed']:,}, and {totals['early']:,} came before an official report."
    )
    latest = """
        select
            opened_at as "Opened (UTC)", watchlist as "Watchlist", place as "Place",
            incident as "Incident", in_words(state) as "State", users as "Accounts",
            minutes_ahead as "Minutes ahead of the official report"
        from fct_alerts order by opened_at desc, alert_id limit ?
    """
    yield Table("The latest alerts", market.query(latest, _SHOWN))
    suggested = """
        select
            watchlist as "Watchlist", in_words(kind) as "Kind", term as "Term",
            incidents as "Official reports it came before"
        from rpt_watchlist_suggestions where rank <= 5 order by watchlist, kind desc, rank
    """
    yield Table("What the watchlists might add", market.query(suggested), is_folded=True)
