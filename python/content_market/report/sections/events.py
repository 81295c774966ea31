"""What happened, when, and who posted first; and the watchlists' alerts."""

from collections.abc import Iterator

from content_market.common.phrasing import count
from content_market.report import Block, Chart, Market, Picker, Table, Text, section
from content_market.report.blocks import Note

_SHOWN = 50
_FIRST_POSTS = 5


@section("Events", place=70, needs=["fct_events", "fct_event_posts", "rpt_event_noise"])
def events(market: Market) -> Iterator[Block]:
    found = market.row("select count(*) as events from fct_events")["events"]
    if market.settings["event_clusters"]:
        yield Text("These events come from the file of clusters, and not from the study's posts.")
    if found:
        yield Text(
            f"{count(found, 'event')}: stories that several accounts took up at once. "
            "Such a story moves every group together, so read the leads beside them. "
            "The first poster is the first in this input, who may not be the source."
        )
        yield from _best_events(market)
    else:
        yield Text(
            "No event was found. An event is a story in more than "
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
        caption=f"The best events, {_SHOWN} at most. Numbers are ranks in the table below.",
    )
    listed = """
        select
            event_id as "Rank", label as "Event", peak_at as "Peak (UTC)", posts as "Posts",
            users as "Accounts", in_words(first_user_role) as "Begun by",
            round(core_delay_minutes)::bigint as "Minutes until the core joined"
        from fct_events where event_id <= ? order by event_id
    """
    about = """
        select event_id as "Rank", entities as "Entities", topics as "Topics"
        from fct_events where event_id <= ? order by event_id
    """
    first_posts = """
        select
            event_id as "Rank", created_at as "Posted (UTC)",
            coalesce(username, user_id) as "Account", in_words(role) as "Role", text as "Post"
        from fct_event_posts
        left join (select user_id, username, role from dim_users) using (user_id, role)
        where event_id <= ?
        qualify
            row_number() over (partition by event_id order by created_at, is_retweet, post_id) <= ?
        order by event_id, created_at, is_retweet, post_id
    """
    notes = market.query(about, _SHOWN)
    posts = market.query(first_posts, _SHOWN, _FIRST_POSTS)
    if market.has("fct_troll_accounts"):
        # The report names no flagged account, and a gap among names would point one out.
        posts = posts.drop("Account")
    yield Picker(
        Table("The best events", market.query(listed, _SHOWN)),
        [
            Note(notes if market.has("dim_topics") else notes.drop("Topics")),
            Table("Its first posts", posts),
        ],
        key="Rank",
        name="Event",
    )


@section("Alerts", place=71, needs=["fct_alerts", "rpt_watchlist_suggestions"])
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
