"""Groups posts that share a term, close in time, and say similar things."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from content_market.common.progress import progress_bar
from content_market.events.bursts import Floats, Integers, community_clock, find_bursts
from content_market.events.terms import Centroid, TermMatrix
from content_market.settings.events import EventSettings

_DAY = 86_400
# A longer spell is a season, such as a campaign. The sharper spells inside it are the events.
_LONGEST_SPELL = 4 * _DAY
_FEWEST_POSTS = 5
# A log-likelihood ratio. Tens of thousands of terms are tried, so chance alone reaches about 12.
_LEAST_SURPRISE = 15.0
# A spell tells an earlier cluster's story when their centroids have this cosine.
_SAME_STORY = 0.4
# A post belongs when it is this similar to the centroid, as a share of the median founding post's.
_FOUNDER_FIT, _JOINER_FIT = 0.4, 0.6
# An entity is in this share of a cluster's posts, rises this many times, and is this surprising
# next to the founding term.
_ENTITY_USE, _ENTITY_LIFT, _ENTITY_SHARE = 0.4, 10, 0.4


@dataclass(frozen=True)
class _Spell:
    """A stretch of time in which one term is used unusually often."""

    column: int
    rows: Integers
    expected: float
    surprise: float


@dataclass(frozen=True)
class _Cluster:
    centroid: Centroid
    typical_fit: float
    founder: _Spell


def find_candidates(
    posts: pl.DataFrame, matrix: TermMatrix, settings: EventSettings
) -> pl.DataFrame:
    """Clusters, each with its `entities` and the `rows` of its posts. No post is in two.

    `posts` holds `created_at`, in order, and `author`, for each row of `matrix`. The most
    surprising spell founds a cluster. Each later one joins a cluster that says the same, or founds
    its own. It is compared with the founder alone, so stories do not chain into one another.
    """
    spells = sorted(_spells(posts, matrix, settings), key=lambda spell: -spell.surprise)
    owners = np.full(len(posts), -1, dtype=np.int32)
    clusters: list[_Cluster] = []
    with progress_bar("Grouping posts", total=len(spells), unit="spells") as bar:
        for spell in spells:
            _place(spell, clusters, owners, matrix)
            bar.update()
    owned = pl.DataFrame({"cluster": owners}).with_row_index("rows").filter(pl.col("cluster") >= 0)
    entities = [matrix.terms.gather(each) for each in _entities(spells, clusters, owners)]
    rows = owned.group_by("cluster").agg("rows").sort("cluster")["rows"]
    return pl.DataFrame([pl.Series("entities", entities, dtype=pl.List(pl.String)), rows])


def _place(spell: _Spell, clusters: list[_Cluster], owners: Integers, matrix: TermMatrix) -> None:
    """Give the spell's free posts to a cluster, old or new, or leave them free."""
    taken_by = owners[spell.rows]
    free = spell.rows[taken_by < 0]
    neighbours, shared = np.unique(taken_by[taken_by >= 0], return_counts=True)
    if len(neighbours):
        centroid = matrix.centroid(spell.rows)
        closest = neighbours[np.argsort(-shared, kind="stable")[:3]]
        cosine, home = max((centroid.cosine(clusters[each].centroid), each) for each in closest)
        if cosine >= _SAME_STORY or 2 * shared.max() >= len(spell.rows):
            home = home if cosine >= _SAME_STORY else closest[0]
            cluster = clusters[home]
            fits = matrix.similarities(free, cluster.centroid)
            owners[free[fits >= _JOINER_FIT * cluster.typical_fit]] = home
            return
    # Other stories may explain the spell, and leave nothing of it that is surprising.
    expected = spell.expected * len(free) / len(spell.rows)
    if 2 * len(free) < len(spell.rows) or (
        spell.surprise > 0 and _surprise(len(free), expected) < _LEAST_SURPRISE
    ):
        return
    centroid = matrix.centroid(free)
    fits = matrix.similarities(free, centroid)
    typical_fit = float(np.median(fits))
    owners[free[fits >= _FOUNDER_FIT * typical_fit]] = len(clusters)
    clusters.append(_Cluster(centroid, typical_fit, spell))


def _entities(spells: list[_Spell], clusters: list[_Cluster], owners: Integers) -> list[list[int]]:
    """Each cluster's founding term, and the other sharply rising terms that many of its posts use.

    A name that is always in the news is not among them, or it would merge every story into one.
    """
    sizes = np.bincount(owners[owners >= 0], minlength=len(clusters))
    columns = [[cluster.founder.column] for cluster in clusters]
    for spell in spells:
        taken_by = owners[spell.rows]
        homes, uses = np.unique(taken_by[taken_by >= 0], return_counts=True)
        for home in homes[uses >= _ENTITY_USE * sizes[homes]]:
            founder = clusters[home].founder
            is_sharp = len(spell.rows) >= _ENTITY_LIFT * spell.expected
            if is_sharp and spell.surprise >= _ENTITY_SHARE * founder.surprise:
                columns[home].append(spell.column)
    return [list(dict.fromkeys(each)) for each in columns]


def _spells(posts: pl.DataFrame, matrix: TermMatrix, settings: EventSettings) -> Iterator[_Spell]:
    clock = community_clock(posts["created_at"])
    seconds = posts["created_at"].dt.epoch("s").to_numpy()
    authors = posts["author"].to_numpy()
    by_term = matrix.uses.tocsc()
    sizes = np.diff(by_term.indptr)
    fewest = min(_FEWEST_POSTS, settings.event_min_posts + 1)
    # Of equally surprising spells, the commoner term's comes first.
    columns = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= fewest)]
    with progress_bar("Finding bursts", total=len(columns), unit="terms") as bar:
        for column in columns.tolist():
            bar.update()
            rows = by_term.indices[by_term.indptr[column] : by_term.indptr[column + 1]]
            times = seconds[rows]
            for first, last, expected in _peaks(clock[rows], times, fewest, settings):
                inside = rows[first : last + 1].copy()
                expected = max(expected, _routine(times, first, last, seconds[[0, -1]]))
                if (surprise := _surprise(len(inside), expected)) >= _LEAST_SURPRISE:
                    # One account's thread is less of a surprise than many accounts' posts.
                    breadth = len(np.unique(authors[inside])) / len(inside)
                    yield _Spell(column, inside, expected, float(surprise * breadth))
            is_brief = times[-1] - times[0] <= settings.event_window.total_seconds()
            if is_brief and not settings.event_bursts_only:
                yield _Spell(column, rows.copy(), len(rows), 0.0)


def _peaks(
    places: Floats, times: Integers, fewest: int, settings: EventSettings
) -> Iterator[tuple[int, int, float]]:
    """Of a term's nested bursts, the most surprising that do not overlap, with the posts that its
    rate at other times would give."""
    _, first, last = find_bursts(places, s=settings.burst_s, gamma=settings.burst_gamma).T
    counts, widths = last - first + 1, places[last] - places[first]
    expected = widths * (len(places) - counts + 1) / (1 - widths)
    surprise = _surprise(counts, expected)
    is_open = (counts >= fewest) & (times[last] - times[first] <= _LONGEST_SPELL)
    is_open &= surprise >= _LEAST_SURPRISE
    while is_open.any():
        best = np.argmax(np.where(is_open, surprise, 0))
        yield first[best], last[best], expected[best]
        is_open &= (last < first[best]) | (first > last[best])


def _routine(times: Integers, first: int, last: int, span: Integers) -> float:
    """How often the term is used at the same hours on nearby days, or in nearby weeks.

    `Good morning` and `#FollowFriday` burst by the calendar, and are no news.
    """
    start, end = times[first] - 1800, times[last] + 1800
    usual = 0.0
    for period in (_DAY, 7 * _DAY):
        shifts = period * np.array([-3, -2, -1, 1, 2, 3])
        shifts = shifts[(start + shifts >= span[0]) & (end + shifts <= span[1])]
        if 2 * (end - start) <= period and len(shifts) >= 2:
            counts = np.searchsorted(times, end + shifts) - np.searchsorted(times, start + shifts)
            usual = max(usual, float(np.sort(counts)[(len(counts) - 1) // 2]))
    return usual


def _surprise(posts: Integers | int, expected: Floats | float) -> Floats:
    """The Poisson log-likelihood ratio of so many more posts than expected."""
    lift = np.maximum(np.divide(posts, expected), 1.0)
    return expected * (lift * np.log(lift) - lift + 1)
