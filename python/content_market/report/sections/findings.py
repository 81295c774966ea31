"""The first screen: what the community is, who its core is, and what was found."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from content_market.common.phrasing import count, duration, listed, p_in_words, percent
from content_market.report import Block, Finding, Findings, Market, Text, section
from content_market.report.explanations import core_rule, explain, own_question
from content_market.report.pairs import add_pairs

_MOST_OTHER_LEADS = 4
_MOST_TOPIC_LEADS = 2
_MOST_NAMES = 10
_PATTERNS = {
    "behind": "the order seems to be the reverse",
    "together": "they rise and fall together",
    "routine": "one is earlier in the day, and no more",
}
_SHARED = (
    "This is a shared copy, which holds aggregates only. It withholds every post, story, event "
    "and account's name, any word of a topic's label that could be a name, and any figure outside "
    "the core that rests on fewer than {} accounts. Its series are {}."
)

Row = dict[str, Any]


@section("What was found", place=10, needs=[])
def found(market: Market) -> Iterator[Block]:
    yield Text(" ".join([*_community(market), *own_question(market)]))
    if market.is_shared:
        yield Text(_SHARED.format(market.run["fewest_accounts"], _series_step(market)))
    findings = list(_other_findings(market))
    if market.has("rpt_hypotheses"):
        add_pairs(market)
        yield Text(_terms(market))
        findings = [*_leads(market), *findings]
    yield Findings(findings)


def _community(market: Market) -> Iterator[str]:
    run = market.run
    span = ""
    if run["started_at"]:
        first, last = (f"{run[end].day} {run[end]:%B %Y}" for end in ("started_at", "ended_at"))
        span = f", from {first} to {last}"
    if run["posts"] is None:
        yield f"This community is too small to describe{span}."
    else:
        posts, members = count(run["posts"], "post"), count(run["members"], "account")
        yield f"{posts} from a community of {members}{span}."
    if market.has("dim_topics"):
        labels = market.query(
            "select '“' || split_part(label, ',', 1) || '”' from dim_topics "
            "where topic_id != -1 and not is_overlay order by posts desc, topic_id limit 3"
        ).to_series()
        if len(labels) > 1:
            yield f"The largest of its {run['topics']} topics are {listed(labels.to_list(), 3)}."
    if not market.has("rpt_hypotheses"):
        return
    if not run["core_size"]:
        yield "It has no core of influencers."
    elif market.is_shared:
        yield f"Its core is the {count(run['core_size'], 'account')} taken to be its influencers."
    else:
        names = market.query(
            "select coalesce(username, user_id) from dim_users where is_core order by core_rank"
        ).to_series()
        core = listed(names.to_list(), _MOST_NAMES)
        yield f"Its core of influencers is {core}{core_rule(market)}."


def _series_step(market: Market) -> str:
    step = market.row(
        """
        select epoch(min(step)) / 86400 as days from (
            select period_start - lag(period_start) over (order by period_start) as step
            from (select distinct period_start from topic_series)
        )
        """
    )["days"]
    return {1: "daily", 7: "weekly", None: "totals"}.get(
        step
    ) or f"in steps of {duration(24 * step)}"


def _terms(market: Market) -> str:
    demand = f"its {listed(market.run['demand_kinds'].split(', '), 3)}"
    supply = "what it writes" + f", with {demand}" * market.run["retweets_are_supply"]
    others = {
        "users": "Everyone outside the core is both a producer and a consumer.",
        "activity": "Outside the core, producers mostly write, and consumers mostly pass on.",
    }[market.run["roles"]]
    return (
        f"A group's supply is {supply}, and its demand is {demand}. {others} "
        f"{explain(market).lead} H1 and H2 are the theory's hypotheses. A small p says that chance "
        "would seldom show so clear a lead; q allows for every test tried."
    )


def _leads(market: Market) -> Iterator[Finding]:
    level = market.settings["significance"]
    stated = market.query("from pairs where hypothesis is not null order by is_theory, hypothesis")
    holding = market.query("from pairs where is_announced order by p_value, pair").to_dicts()
    others = [row for row in holding if row["hypothesis"] is None]
    for row in holding:
        if row not in others[_MOST_OTHER_LEADS:]:
            yield _lead(row)
    if len(others) > _MOST_OTHER_LEADS:
        yield Finding(
            f"The table of pairs has {count(len(others) - _MOST_OTHER_LEADS, 'more lead')}."
        )
    in_topics = market.query(
        """
        select pair, claim, string_agg('“' || label || '”', ' and ' order by label) as labels,
            min(q_value) as q_value
        from (
            select pair, claim, label, pair_topics.q_value
            from pair_topics join pairs using (pair) join dim_topics using (topic_id)
            -- Among many true leads, q lets a few false ones through, and these pairs hold them.
            where pair_topics.p_value * (select count(p_value) from pair_topics) < ?
                and not is_announced
            qualify row_number() over (partition by pair order by pair_topics.p_value, topic_id)
                <= 2
        )
        group by all order by q_value, pair
        """,
        level,
    )
    for pair, claim, labels, q_value in islice(in_topics.rows(), _MOST_TOPIC_LEADS):
        sentence = f"{claim} in {labels} ({p_in_words(q_value, 'q')}), though not over all topics."
        yield Finding(sentence, "pair", pair)
    yield from map(_null, stated.filter(is_announced=False).to_dicts())
    if market.is_shared and not {"H1", "H2"} <= set(stated["hypothesis"]):
        yield Finding("A verdict is withheld, because it rests on too few accounts.")


def _lead(row: Row) -> Finding:
    by = ""
    if row["lead_hours"] is not None:
        low, high = (duration(row[f"lead_hours_{end}"]) for end in ("low", "high"))
        by = f" by about {duration(row['lead_hours'])}, between {low} and {high}"
    name = row["hypothesis"]
    certainty = p_in_words(row["p_value"]) if row["is_theory"] else p_in_words(row["q_value"], "q")
    sentence = f"{f'{name}: ' if name else ''}{row['claim']}{by} ({certainty})."
    return Finding(sentence, "pair", row["pair"], "supported" if name else "", is_lead=True)


def _null(row: Row) -> Finding:
    if row["verdict"] == "supported":
        q = p_in_words(row["q_value"], "q")
        doubt = f"So it seems, but among the hypotheses tried that could be chance ({q})."
        return Finding(f"{row['hypothesis']}: {row['question']} {doubt}", "pair", row["pair"])
    pattern = _PATTERNS.get(row["pattern"])
    sentence = f"{row['hypothesis']}: {row['question']}" + (
        f" Not shown: {pattern}." if pattern else ""
    )
    return Finding(sentence, "pair", row["pair"], row["verdict"].replace("_", " "))


def _other_findings(market: Market) -> Iterator[Finding]:
    if market.has("rpt_subcommunities"):
        parts = market.query("from rpt_subcommunities order by members desc, subcommunity")
        named = [f"{part['members']:,} around {part['best_known']}" for part in parts.to_dicts()]
        if named:
            yield Finding(
                f"The community is really {len(named)} parts, whose members mostly pass on their "
                f"own side's posts: {'; '.join(named[:4])}."
            )
    if market.has("fct_events") and (
        event := market.row("from fct_events order by event_id limit 1")
    ):
        events = market.row("select count(*) as events from fct_events")["events"]
        sentence = (
            f"The clearest of {count(events, 'event')} is “{event['label']}”, which "
            f"{count(event['users'], 'account')} took up around {event['peak_at']:%Y-%m-%d}."
        )
        yield Finding(sentence, "event", event["event_id"])
    unmet = """
        select topic_id, label, unmet_share + supply_share as demand_share, supply_share
        from rpt_unmet_demand join dim_topics using (topic_id)
        where ci_low > 0 order by ci_low desc, topic_id limit 1
    """
    if market.has("rpt_unmet_demand") and (topic := market.row(unmet)):
        sentence = (
            f"“{topic['label']}” is wanted more than it is written about: it has "
            f"{percent(topic['demand_share'])} of demand, and "
            f"{percent(topic['supply_share'])} of supply."
        )
        yield Finding(sentence, "topic", topic["topic_id"])
