"""A methods paragraph for a paper, made from `run_info`."""

import json
from collections.abc import Iterator

import polars as pl

from content_market.common.phrasing import count, listed
from content_market.report import Block, Market, Table, Text, section
from content_market.report.explanations import core_rule, explain, own_question
from content_market.report.validation import TABLES, validation_sentences


@section("Methods", place=99, needs=[], is_folded=True)
def methods(market: Market) -> Iterator[Block]:
    run = market.run
    sentences = [_data(market)]
    if run["bucket"]:
        sentences += [_topics(market), *_own_topics(market), _groups(market)]
        sentences += [*own_question(market), _tests(market)]
    if market.has(*TABLES):
        sentences += validation_sentences(market.query("from rpt_validation"))
    sentences.append(
        f"The analyses ({run['analyses'].replace('_', ' ')}) were run with content_market "
        f"{run['version']}, with the seed {run['seed']}."
    )
    for title, name, values in [
        ("Settings", "Setting", market.settings),
        ("Software versions", "Package", json.loads(run["versions"])),
    ]:
        rows = [(key, _as_text(value)) for key, value in values.items() if value is not None]
        yield Table(title, pl.DataFrame(rows, [name, "Value"], orient="row"), is_folded=True)
    yield Text(" ".join(sentences))


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _data(market: Market) -> str:
    run = market.run
    community = "a simulated community" if run["is_demo"] else "a community"
    span = (
        f" The study ran from {run['started_at']:%Y-%m-%d} to {run['ended_at']:%Y-%m-%d} (UTC)."
        if run["started_at"]
        else ""
    )
    if run["posts"] is None:
        return f"We studied the posts of {community} too small to describe.{span}"
    posts, members = count(run["posts"], "post"), count(run["members"], "member")
    sentences = f"We studied {posts} from {community} of {members}.{span}"
    if languages := market.settings.get("languages"):
        sentences += f" Only posts in these languages were kept: {', '.join(languages)}."
    if excluded := market.settings.get("exclude_users"):
        sentences += f" We left out {count(len(excluded), 'account')}."
    return sentences


def _topics(market: Market) -> str:
    run = market.run
    topics = count(run["topics"], "topic")
    if run["clustering"] == "given":
        return f"The data came with the posts assigned to {topics}."
    if run["clustering"] == "queries":
        return f"We defined {topics} by keywords or phrases, and left out the posts on none."
    if run["encoder"] is None:
        return "No post had any words, so none was given a topic."
    revision = f", revision {run['encoder_revision'][:12]}" if run["encoder_revision"] else ""
    method = (
        "of an earlier study"
        if market.settings.get("topics_from") or run["clustering"] == "stored"
        else f"by the {run['clustering'].replace('_', ' ')} method"
    )
    edits = " We merged or renamed some of them." if market.settings.get("topic_edits") else ""
    return (
        f"Texts were cleaned of links and retweet prefixes, embedded with {run['encoder']}"
        f"{revision}, and divided into {topics} {method}. A retweet took the topic of the post "
        f"that it passed on.{edits}"
    )


def _own_topics(market: Market) -> list[str]:
    own = market.query(
        "select label from dim_topics where kind in ('phrase', 'keywords') order by topic_id"
    )
    if own.is_empty() or market.run["clustering"] == "queries":
        return []
    labels = listed([f"“{label}”" for label in own["label"]], 20)
    return [f"We also defined {labels} by keywords or phrases, and tested each singly."]


def _groups(market: Market) -> str:
    run = market.run
    roles = {
        "users": "every other member counted as both a producer and a consumer",
        "activity": "every other member was a producer or a consumer by what they mostly did",
    }[run["roles"]]
    demand = listed(run["demand_kinds"].split(", "), 3)
    supply = "what it wrote" + f", with its {demand}" * run["retweets_are_supply"]
    return (
        f"The core had {count(run['core_size'], 'account')}{core_rule(market)}, and {roles}. "
        f"A group's supply was {supply}, and its demand was its {demand} of others, counted "
        f"by topic in buckets of {run['bucket']} ({run['timezone']}). Buckets with missing data "
        "were left out."
        + (f" We also compared the members by {run['compare_by']}." if run["compare_by"] else "")
    )


def _tests(market: Market) -> str:
    return (
        f"{explain(market).method} The level was {market.settings['significance']:g}, and q-values "
        "are Benjamini and Hochberg's, over all pairs or over all pairs and topics. A lead is "
        "precedence in time, not causation."
    )
