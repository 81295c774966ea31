"""Whether a community is really several: parts whose members mostly retweet within their own."""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.csgraph import connected_components

# A split stands if ties that did not help to find it stay inside its two parts this much more than
# chance would have it: Newman's modularity, which for two parts is at most a half. A part is split
# again only if its halves are all but separate, since any large group has its cliques.
_FIRST_MODULARITY, _FURTHER_MODULARITY = 0.3, 0.4
_HELD_OUT = 0.25
_FEWEST_HELD_OUT_TIES = 100
_SMALLEST_SHARE = 0.05
_MOST_PARTS = 8
_ROUNDS, _VOTES = 100, 10


def find_subcommunities(ties: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The `user_id` and `subcommunity`, from `part 1`, the largest. Empty where there is only one.

    `ties` has a row for each two members, `user_id` and `other_id`, of whom one retweets the other.
    """
    if len(ties) < _FEWEST_HELD_OUT_TIES:
        return pl.DataFrame(schema={"user_id": pl.String, "subcommunity": pl.String})
    users = pl.concat([ties["user_id"], ties["other_id"]]).unique().sort()
    ends = np.array([users.search_sorted(column) for column in ties.sort(pl.all())], np.int64)
    # A few accounts that retweet only each other are in no part.
    _, islands = connected_components(_graph(ends, len(users)))
    parts = np.where(np.bincount(islands)[islands] < _SMALLEST_SHARE * len(users), -1, 0)
    rng, count, place = np.random.default_rng(seed), 1, 0
    while place < count < _MOST_PARTS:
        members, inside = np.unique(
            ends[:, (parts[ends] == place).all(axis=0)], return_inverse=True
        )
        least = _FIRST_MODULARITY if count == 1 else _FURTHER_MODULARITY
        is_apart = _split(inside.reshape(2, -1), len(members), least, rng)
        if is_apart is None or np.bincount(is_apart, minlength=2).min() < _SMALLEST_SHARE * len(
            users
        ):
            place += 1
        else:
            # One who is tied to nobody inside the part goes with neither half.
            parts[parts == place] = -1
            parts[members] = np.where(is_apart, count, place)
            count += 1
    number = 1 + np.argsort(np.argsort(-np.bincount(parts[parts >= 0], minlength=1), kind="stable"))
    found = pl.DataFrame({"user_id": users, "number": number[parts]})
    named = found.select("user_id", subcommunity=pl.format("part {}", "number"))
    return named.filter((parts >= 0) & (count > 1))


def _split(
    ties: np.ndarray, members: int, least: float, rng: np.random.Generator
) -> np.ndarray | None:
    """Each member's side, unless held-out ties deny that there are two."""
    is_held_out = rng.random(ties.shape[1]) < _HELD_OUT
    # A member with only held-out ties has no side, as is usual in a crowd that comes once.
    is_judge = is_held_out & np.isin(ties, ties[:, ~is_held_out]).all(axis=0)
    if is_judge.sum() < _FEWEST_HELD_OUT_TIES:
        return None
    position = _positions(ties[:, ~is_held_out], rng.standard_normal(members))
    first, second = position[ties[:, is_judge]] > 0
    share = np.mean([first, second])
    modularity = np.mean(first == second) - share**2 - (1 - share) ** 2
    return _positions(ties, position) > 0 if modularity >= least else None


def _positions(ties: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The leading eigenvector of the regularised modularity matrix, mended by neighbours' votes."""
    graph = _graph(ties, len(start))
    degree = graph.sum(axis=1)
    # Adding the mean degree keeps a few loosely tied members from passing for a part.
    scale, position = 1 / (degree + degree.mean()), start
    for place in range(_ROUNDS + _VOTES):
        position = position / np.linalg.norm(position) if place < _ROUNDS else np.sign(position)
        pull = graph @ position - degree * (degree @ position) / degree.sum()
        position = position / 2 + pull * (scale if place < _ROUNDS else 1)
    return position


def _graph(ties: np.ndarray, members: int) -> sparse.csr_array:
    graph = sparse.csr_array((np.ones(ties.shape[1]), tuple(ties)), shape=(members, members))
    return graph + graph.T
