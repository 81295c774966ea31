"""How well `fct_account_timing` repeats, finds planted accounts, and stays quiet under chance.

python -m benchmarks.quality.timing congress_market
"""

import sys
from pathlib import Path

import duckdb
import numpy as np
import polars as pl

from content_market.leads.earliness import account_timing
from content_market.leads.pair import DAY, HOUR

RUNS = 5
_POSTS = """
    select epoch(created_at)::bigint as time, story_id as story,
        (dense_rank() over (order by user_id) - 1)::integer as account,
        if(kind = 'retweet', 1 + is_parent_member::integer, 0) as kind
    from fct_posts
    where is_member and story_id is not null and case kind
        when 'reply' then parent_user_id = user_id
        when 'retweet' then parent_user_id is distinct from user_id
        else true end
    order by created_at, post_id
"""


def timed(posts: pl.DataFrame) -> dict[str, pl.DataFrame]:
    return account_timing(posts, reach=2 * DAY, significance=0.05, seed=0)


def planted_in_top(posts: pl.DataFrame, earlier: pl.Expr, seed: int) -> int:
    """Ten accounts of 80 posts or more are given these times. How many are in the top 20?"""
    busy = posts.group_by("account").len().filter(pl.col("len") >= 80)["account"]
    chosen = np.random.default_rng(seed).choice(busy.sort(), 10, replace=False).tolist()
    time = pl.when(pl.col("account").is_in(chosen)).then(earlier).otherwise("time")
    top = timed(posts.with_columns(time=time))["accounts"].top_k(20, by="earliness")
    return int(top["account"].is_in(chosen).sum())


def missing_zero(posts: pl.DataFrame, seed: int) -> float:
    found = timed(posts.with_columns(pl.col("account").shuffle(seed)))["accounts"]
    return found.select((pl.col("ci_low") * pl.col("ci_high") > 0).mean()).item()


def main(output: Path) -> None:
    with duckdb.connect(output / "market.duckdb", read_only=True) as market:
        posts = market.sql(_POSTS).pl()
    print(timed(posts)["halves"].row(0, named=True))
    print("Shuffled, intervals that miss 0:", [missing_zero(posts, seed) for seed in range(RUNS)])
    time = pl.col("time")
    first = time.min().over("story") - HOUR
    plantings = {
        "first on every story": first,
        "first on half": pl.when(pl.col("story") % 2 == 0).then(first).otherwise(time),
        "first on a quarter": pl.when(pl.col("story") % 4 == 0).then(first).otherwise(time),
        **{f"{hours} hours earlier": time - hours * HOUR for hours in (6, 24)},
    }
    for name, earlier in plantings.items():
        print(f"{name}, in the top 20:", [planted_in_top(posts, earlier, s) for s in range(RUNS)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
