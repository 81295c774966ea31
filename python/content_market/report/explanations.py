"""What the test of a lead is, in words. A file of format 1 holds the results of another test."""

from collections.abc import Iterator
from typing import NamedTuple

from content_market.common.phrasing import count, duration, listed
from content_market.report.market import Market


class Explanation(NamedTuple):
    lead: str
    estimate: str
    method: str


def explain(market: Market) -> Explanation:
    if market.has("rpt_placebo"):
        return Explanation(
            "One series leads another when its recent past predicts the other's share of a topic.",
            "the change in the following series' share of a topic after the leading one doubles",
            "For each topic and ordered pair of series, we tested whether the last "
            f"{count(market.run['lags'], 'bucket')} of one series predicted the other's share of "
            "the topic (the one-sided test of release 0.1.0, with its mirror and its placebo).",
        )
    reach = market.run["reach_hours"]
    has_stories = market.run["clustering"] != "given"
    subject = "story" if has_stories else "topic"
    unit = "story (a few posts that say much the same)" if has_stories else subject
    stories = "Each topic was cut into stories of about five similar texts by spherical k-means. "
    return Explanation(
        f"One series leads another when it is first on the same {unit} more often than it is "
        "second, beyond their daily routines.",
        f"how much more the following series posts on a {subject} just after the leading one than "
        "just before it",
        f"{stories * has_stories}For each ordered pair of series, we weighed pairs of posts on one "
        f"{'story or topic' if has_stories else 'topic'} in which the first series came first "
        "against those in which it came second (a Lévy area), with weights that fade over windows "
        f"from {duration(reach / 256)} to {duration(reach)}. Posts were weighted so that both "
        "series had the same interests and kept the same hours, and bursts were damped. Retweets "
        "of the other series were left out, but for the core's, which were never compared with "
        "the posts that they passed on. Errors were the largest of those clustered by topic and "
        "time, by account, and an allowance for unequal sizes. The one-sided p-value was corrected "
        "for the choice of window (Hunter and Worsley's bound), and a lead had to hold also with "
        "the following series' later daily routine taken out. A hypothesis was called not "
        "supported only where the test found moved posts and planted answers in the same data.",
    )


def core_rule(market: Market) -> str:
    """How the core was chosen, as the end of a sentence about it."""
    if market.is_shared or not market.run["core_size"]:
        return ""
    if market.settings["core"]:
        return ", named in advance"
    if market.row("select 1 from dim_users where rank is not null limit 1"):
        return ", those ranked best in the list of members"
    return ", those to whom other members paid most attention, post after post"


def topic_tests(market: Market) -> str:
    return (
        "Judge by q, which allows for every pair in every topic. The effect is "
        f"{explain(market).estimate}. The textbook test is Granger's on plain counts, and is there "
        "for comparison only: it fires whenever groups share a rhythm or the news."
    )


def own_question(market: Market) -> Iterator[str]:
    """Sentences on the study's own groups, and on what it held constant."""
    if (groups := market.settings.get("groups")) and market.has("bridge_user_groups"):
        members = "select user_group, count(*) from bridge_user_groups where not is_comparison"
        sizes = dict(market.query(f"{members} group by all").rows())
        named = [
            f"“{name}” ({count(sizes.get(name, 0), 'account')}; {_rule(rule)})"
            for name, rule in groups.items()
        ]
        yield f"The study's own groups are {listed(named, 10)}."
    if controls := market.settings.get("controls"):
        names = listed([f"“{name}”" for name in controls], 10)
        yield f"Tests hold the outside series {names} constant."


def _rule(rule: dict[str, list[str]]) -> str:
    parts = (
        "listed by name" if key == "users" else f"{key.replace('_', ' ')} {' or '.join(values)}"
        for key, values in rule.items()
    )
    return ", ".join(parts)
