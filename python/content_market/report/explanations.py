"""What the test of a lead is, in words. A file of format 1 holds the results of another test."""

from typing import NamedTuple

from content_market.common.phrasing import count, duration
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
    stories = "Each topic was cut into stories of about five similar texts by spherical k-means. "
    return Explanation(
        f"One series leads another when it is first on the same {subject} more often than it is "
        "second, beyond what their daily routines explain."
        + " A story is a few posts that say much the same."
        * has_stories,
        f"how much more the following series posts on a {subject} just after the leading one than "
        "just before it",
        stories
        * has_stories
        + "For each ordered pair of series, we weighed the pairs of posts on one "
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
