"""How early each account is on stories. See docs/methods.md."""

import numpy as np
import polars as pl
from scipy.special import ndtri

from content_market.leads.pair import DAY, HOUR
from content_market.leads.sums import Times, add_past

# The accounts on which the two halves of the stories are compared have this many posts in each.
POSTS_IN_A_HALF = 40
_FEWEST_ACCOUNTS, _MOST_ACCOUNTS = 10, 2_000
_HALVINGS = 5
# Stories are scored in batches of about this many posts, which bounds memory.
_BATCH = 1_000_000
# What a post loses by one that precedes it, and gains by one that follows, over windows of 48, 12
# and 3 hours and 45 minutes. It loses most by coming long after, and gains most by being soon
# followed. Of the mixes tried on real posts, this one repeats well and still sees planted accounts.
_LOSS = np.array([1, 1 / 24, 1 / 24, -1 / 3])
_GAIN = np.array([1 / 4, 7 / 24, 7 / 24, -1 / 12])
# Weight at the usual score in every period, so that a few posts are not their own baseline.
_PRIOR = 10.0


def account_timing(
    posts: pl.DataFrame, *, reach: float, significance: float, seed: int
) -> dict[str, pl.DataFrame]:
    """`accounts` has each one's shrunk `earliness`, and `halves` says how well that repeats.

    `posts` has `time` in seconds on the study's clock, and `account`, `story` and `kind` from 0.
    """
    scored = _scored(posts.sort("story", "time", "account", "kind"), reach)
    accounts = _shrunk(_by_account(scored), significance)
    return {"accounts": accounts, "halves": _agreement(scored, seed)}


def _scored(posts: pl.DataFrame, reach: float) -> pl.DataFrame:
    """With each post's `score` and `weight`, and its `plain` score: its rank in its story."""
    posts = posts.with_columns(plain=(0.5 - pl.col("time").rank()).over("story"))
    posts = posts.with_columns(pl.col("plain") / pl.len().over("story"))
    if posts.is_empty():
        return posts.with_columns(score=0.0, weight=0.0)
    batch = pl.int_range(pl.len()).first().over("story") // _BATCH
    batches = posts.with_columns(batch=batch).partition_by("batch")
    score, weight = np.hstack([_gains(each, reach) for each in batches])
    time, kind = posts["time"].to_numpy(), posts["kind"].to_numpy()
    hours = (time - time.min() // DAY * DAY) // HOUR
    score -= np.average(score, weights=weight + 1e-12)
    for _ in range(2):
        for groups in (kind, hours % 24, hours // 24, hours):
            usual = np.bincount(groups, score * weight) / (np.bincount(groups, weight) + _PRIOR)
            score -= usual[groups]
    return posts.with_columns(score=score, weight=weight)


def _gains(posts: pl.DataFrame, reach: float) -> np.ndarray:
    """(2, post): its mean gain from others' posts on its story, and its weight.

    A post with no other near it shows nothing, and one in a crowd counts no more than once.
    """
    times, ones = Times.of(posts["time"].to_numpy(writable=True)), np.ones(len(posts))
    before, after = np.zeros((2, len(posts), len(_GAIN)))
    for sign, key in ((1, pl.col("story")), (-1, pl.struct("story", "account"))):
        cells = posts.select(key.rank("dense").cast(pl.Int32)).to_series().to_numpy(writable=True)
        for sums, order in ((before, times), (after, times.reversed())):
            add_past(sums, sign * ones, order, ones, order, cells, reach)
    crowd = (before[:, 0] + after[:, 0]).clip(min=0)
    score = (after @ _GAIN - before @ _LOSS) / crowd.clip(min=1e-6)
    return np.stack([score, crowd / (crowd + 1)])


def _by_account(scored: pl.DataFrame) -> pl.DataFrame:
    """Each account's `mean` score, less what its number of posts predicts, and its `variance`.

    That is the larger of two: with each of its stories as one observation, and each of its days.
    """
    total, weight = (pl.col("score") * pl.col("weight")).sum(), pl.col("weight").sum()
    stories = scored.group_by("account", "story", maintain_order=True).agg(
        total=total, weight=weight, posts=pl.len()
    )
    noise = stories.select((pl.col("total") ** 2).sum() / (pl.col("weight") ** 2).sum()).item()
    mean = (total / weight).over("account")
    days = (
        scored.with_columns(pl.col("score") - mean)
        .group_by("account", pl.col("time") // DAY, maintain_order=True)
        .agg(total=total)
        .group_by("account")
        .agg(by_day=(pl.col("total") ** 2).sum())
    )
    accounts = (
        stories.group_by("account")
        .agg(
            pl.col("posts", "weight").sum(),
            stories=pl.len(),
            mean=pl.col("total").sum() / weight,
            by_story=noise * (pl.col("weight") ** 2).sum(),
        )
        .join(days, on="account")
        .with_columns(variance=pl.max_horizontal("by_story", "by_day") / pl.col("weight") ** 2)
        .filter(pl.col("weight") >= 0.5, pl.col("variance") > 0)
        .sort("account")
    )
    if len(accounts) < _FEWEST_ACCOUNTS:
        return accounts
    # Every account with ample posts counts about alike, so that the busiest do not set the line.
    precision = 1 / np.sqrt(accounts["variance"].to_numpy() + noise / POSTS_IN_A_HALF)
    volume = np.column_stack([np.ones(len(accounts)), np.log(accounts["posts"].to_numpy())])
    line = np.linalg.lstsq(volume * precision[:, None], accounts["mean"].to_numpy() * precision)[0]
    return accounts.with_columns(pl.col("mean") - volume @ line)


def _shrunk(accounts: pl.DataFrame, significance: float) -> pl.DataFrame:
    """Normal empirical Bayes. The spread among accounts is uncertain, and is averaged over."""
    mean, variance = accounts["mean"].to_numpy(), accounts["variance"].to_numpy()
    # Scores lie between -1 and 1. The grid's steps stand for a flat prior on their spread.
    spreads = np.geomspace(1e-3, 0.4, 80)
    fit = np.log(spreads) - [
        (np.log(spread**2 + variance) + mean**2 / (spread**2 + variance)).sum() / 2
        for spread in spreads
    ]
    chances = np.exp(fit - fit.max())
    first, second = np.zeros((2, len(mean)))
    for spread, chance in zip(spreads, chances / chances.sum(), strict=True):
        kept = spread**2 / (spread**2 + variance)
        first += chance * kept * mean
        second += chance * (kept * variance + (kept * mean) ** 2)
    margin = -ndtri(significance / 2) * np.sqrt(second - first**2)
    return accounts.select("account", pl.col("posts", "stories").cast(pl.Int64)).with_columns(
        earliness=first, ci_low=first - margin, ci_high=first + margin
    )


def _agreement(scored: pl.DataFrame, seed: int) -> pl.DataFrame:
    """One row: Pearson's r between accounts' scores on two random halves of the stories."""
    rng, rows = np.random.default_rng(seed), []
    stories = scored["story"].to_numpy().max(initial=0) + 1
    busy = np.flatnonzero(np.bincount(scored["account"].to_numpy()) >= 2 * POSTS_IN_A_HALF)
    if len(busy) > _MOST_ACCOUNTS:
        busy = rng.choice(busy, _MOST_ACCOUNTS, replace=False)
    scored = scored.filter(pl.col("account").is_in(busy.tolist()))
    for _ in range(_HALVINGS):
        is_first = rng.random(stories)[scored["story"].to_numpy()] < 0.5
        halves = [
            half.group_by("account")
            .agg(pl.col("plain").mean())
            .join(_by_account(half).filter(pl.col("posts") >= POSTS_IN_A_HALF), on="account")
            for half in (_of_busy(scored.filter(side)) for side in (is_first, ~is_first))
        ]
        both = halves[0].join(halves[1], on="account").sort("account")
        if len(both) >= _FEWEST_ACCOUNTS:
            scores = (pl.corr(name, f"{name}_right") for name in ("mean", "plain"))
            rows.append((len(both), *both.select(scores).row(0)))
    schema = dict.fromkeys(["accounts", "correlation", "plain_correlation"], pl.Float64)
    return pl.DataFrame(rows, schema, orient="row").fill_nan(None).mean()


def _of_busy(scored: pl.DataFrame) -> pl.DataFrame:
    return scored.filter(pl.len().over("account") >= POSTS_IN_A_HALF)
