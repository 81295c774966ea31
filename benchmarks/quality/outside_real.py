"""Controls on real posts. The accounts are dealt into thirds, and the last one is the news.

python -m benchmarks.quality.outside_real congress_market [RUNS]
"""

import sys
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
from benchmarks.quality.outside import is_ahead

from content_market.leads.controls import with_answers
from content_market.leads.outside import Outside
from content_market.leads.pair import DAY, HOUR, Pair

_POSTS = """
    select epoch(created_at)::bigint as time, topic_id as topic, story_id as story,
        (dense_rank() over (order by user_id) - 1)::integer as account
    from fct_posts where is_member and story_id is not null and kind in ('original', 'quote')
    order by created_at, post_id
"""


def run(posts: Pair, seed: int) -> dict[str, bool]:
    rng = np.random.default_rng(seed)
    third = rng.integers(3, size=posts.account.max() + 1)[posts.account]
    start = int(posts.time.min()) // DAY * DAY
    counts = np.zeros((posts.topic.max() + 1, (posts.time.max() - start) // HOUR + 1))
    np.add.at(counts, (posts.topic, (posts.time - start) // HOUR), third == 2)
    news = Outside(start, HOUR, counts, True)
    pair = replace(posts, is_effect=third == 1).take(third < 2)
    late = replace(pair, time=pair.time + DAY * pair.is_effect)
    few, many = (with_answers(pair, size, HOUR, rng) for size in (0.2, 0.5))
    return {
        "a day late, no control": is_ahead(late),
        "a day late, news held": is_ahead(late, held=news),
        "20% answered, news held": is_ahead(few, held=news),
        "50% answered, news held": is_ahead(many, held=news),
        "news as the cause, on time": is_ahead(pair, cause=news),
        "news as the cause, a day late": is_ahead(late, cause=news),
    }


def main(output: Path, runs: int = 40) -> None:
    with duckdb.connect(output / "market.duckdb", read_only=True) as market:
        columns = {each.name: each.to_numpy(writable=True) for each in market.sql(_POSTS).pl()}
    none = np.zeros(len(columns["time"]), np.int64)
    posts = Pair(
        *(columns["time"], none > 0, columns["account"], columns["topic"], columns["story"]),
        *(none, np.arange(len(none))),
    )
    found = [run(posts, seed) for seed in range(runs)]
    for name in found[0]:
        print(f"{name}: {sum(each[name] for each in found)} of {runs}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
