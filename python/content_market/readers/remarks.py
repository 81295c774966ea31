"""Notes on sources that could be read, but perhaps not as their user means."""

from collections.abc import Callable, Sequence

from content_market.readers.advice import Sample, as_setting
from content_market.readers.sources import Source

# Fewer posts than this show nothing by chance.
_FEW = 5
# Only the largest sources are read again for advice. Others of their layout need the same.
_MOST_SAMPLED = 3


def remark_on(
    tallied: Sequence[tuple[Source, dict]],
    sample: Callable[[Source], Sample],
) -> None:
    """Each source comes with its tally."""
    has_retweets = any(tally["marked retweet"] + tally["unmarked"] for _, tally in tallied)
    by_size = sorted(tallied, key=lambda pair: (-pair[1]["good"], pair[0].name))
    for place, (source, tally) in enumerate(by_size):
        is_sampled = place < _MOST_SAMPLED and bool(source.header) and tally["good"] > _FEW
        if tally["is midnight"]:
            source.remark(
                "Every time is midnight, so nothing shows who was first within a day. "
                + _time_advice(sample(source) if is_sampled else None)
            )
        if is_sampled and not tally["worded"]:
            advice = sample(source).advice(["text"]) or "Export the posts again with their texts."
            source.remark(f"No post has any text. {advice}")
        if tally["lost links"] or tally["rounded links"]:
            source.remark(
                "Ids of parents were rounded by a program that took them for numbers. They link "
                "to no post, so a parent's author is known only where the file names one."
            )
        if tally["marked retweet"] and tally["unmarked"] > max(_FEW, tally["good"] / 20):
            source.remark(
                f"{tally['unmarked']:,} posts start with `RT @` and are not marked as retweets, "
                "though others are. They count as their users' own words. If two collections "
                "were joined in this file, keep them in a file each."
            )
        if (
            is_sampled
            and not has_retweets
            and source.format in ("csv", "xlsx", "parquet", "json", "rds")
        ):
            start = sample(source)
            if links := start.links(
                {ours: names[0] for ours, names in start.origins.items() if names}
            ):
                source.remark(
                    "No retweet was found, but columns that are not read seem to mark kinds or "
                    f"parents: {as_setting({**start.layout.chosen, **links})}"
                )


def _time_advice(sample: Sample | None) -> str:
    if sample:
        guessed = sample.guess(["created_at"])
        fitting = {ours: guessed[ours] for ours in ("created_at", "time") if ours in guessed}
        if "time" in fitting or (fitting and sample.has_clock(fitting["created_at"])):
            return f"Another column has the time: {as_setting({**sample.layout.chosen, **fitting})}"
    return "The time of day was probably lost when the file was saved: export it again with it."
