"""Each topic's precision and recall against the coders, and their agreement with each other."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from content_market.validation.population import Population
from content_market.validation.sheet import INTRUDER
from content_market.validation.statistics import (
    Estimate,
    Floats,
    alpha,
    pair_agreement,
    weighted_share,
)


def _with_interval(*names: str) -> dict[str, Any]:
    return {f"{name}{end}": pl.Float64 for name in names for end in ("", "_low", "_high")}


_OVERALL = {
    "question": pl.String,
    **dict.fromkeys(("coders", "items", "shared_items", "texts"), pl.Int64),
    **_with_interval("accuracy", "alpha"),
    "agreement": pl.Float64,
}
_BY_TOPIC = {
    "topic_id": pl.Int32,
    "items": pl.Int64,
    **_with_interval("precision", "recall", "alpha"),
}


def score(
    population: Population, coded: pl.DataFrame, sets: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """The tables `rpt_validation`, by question, and `rpt_topic_validation`."""
    overall: list[tuple] = []
    by_topic: list[tuple] = []
    for question in population.questions:
        if len(answers := coded.filter(question=question)):
            coding = _Coding(population, answers, question)
            overall.append(coding.overall())
            by_topic += coding.by_topic()
    if len(sets):
        overall.append(_intrusion(sets))
    found = sets.group_by("topic_id").agg(
        intrusion_sets=pl.col("item").n_unique().cast(pl.Int64),
        intruders_found=pl.col("is_found").mean(),
    )
    topics = population.topics.select("topic_id", "label", "question").join(
        pl.DataFrame(by_topic, _BY_TOPIC, orient="row"),
        on="topic_id",
        how="left",
    )
    return {
        "rpt_validation": pl.DataFrame(overall, _OVERALL, orient="row"),
        "rpt_topic_validation": topics.join(found, on="topic_id", how="left").sort("topic_id"),
    }


class _Coding:
    """The answers to one question. A text counts once, with its weight shared by its coders."""

    def __init__(self, population: Population, answers: pl.DataFrame, question: str) -> None:
        self.question, self.answers = question, answers
        self.topics = population.topics.filter(question=question)
        texts = population.texts.with_columns(population.items)
        is_coded = pl.col("item").is_in(answers["item"].implode())
        # How many texts each coded one stands for. It is infinite where none was coded.
        self.texts = texts.with_columns(weight=(pl.len() / is_coded.sum()).over("stratum"))
        self.sample = self.texts.filter(is_coded).sort("item")
        self.weights = self.sample["weight"].to_numpy()
        rows = self.sample["item"].search_sorted(answers["item"]).to_numpy()
        self.coders = np.bincount(rows).astype(np.float64)
        self.votes = np.column_stack(
            [np.bincount(rows, _holds(answers["answer"], each)) for each in self.topics["topic_id"]]
        )
        self.placed = np.column_stack(
            [_holds(self.sample["topic_ids"], each) for each in self.topics["topic_id"]]
        )

    def overall(self) -> tuple:
        """Accuracy is the share of texts to which a coder gives just what the build gave."""
        answered = self.answers.join(self.sample, on="item").with_columns(
            is_same=pl.col("topic_ids")
            .list.filter(pl.element().is_in(self.topics["topic_id"].to_list()))
            .eq(pl.col("answer"))
        )
        same = answered.group_by("item").agg(pl.mean("is_same")).sort("item")["is_same"].to_numpy()
        heaviest = self.texts["weight"].to_numpy().max()
        accuracy = self._share(same, 1 - same, heaviest, heaviest)
        # Several issues together count as one answer.
        kinds = answered["answer"].rank("dense").to_numpy() - 1
        votes = np.zeros((len(self.sample), kinds.max() + 1))
        np.add.at(votes, (self.sample["item"].search_sorted(answered["item"]).to_numpy(), kinds), 1)
        counts = self.answers["coder"].n_unique(), len(self.sample), int(np.sum(self.coders > 1))
        agreement = *alpha(votes), pair_agreement(votes)
        return self.question, *counts, len(self.texts), *accuracy, *agreement

    def by_topic(self) -> Iterator[tuple]:
        weights = self.texts["weight"].to_numpy()
        for place, topic_id in enumerate(self.topics["topic_id"]):
            is_inside = _holds(self.texts["topic_ids"], topic_id) > 0
            inside, outside = weights[is_inside].max(initial=0), weights[~is_inside].max(initial=0)
            votes, placed = self.votes[:, place], self.placed[:, place]
            given = votes / self.coders
            precision = self._share(placed * given, placed * (1 - given), inside, inside)
            recall = self._share(placed * given, (1 - placed) * given, inside, outside)
            agreement = alpha(np.column_stack([votes, self.coders - votes]))
            yield topic_id, int(placed.sum()), *precision, *recall, *agreement

    def _share(self, hits: Floats, misses: Floats, hit: float, miss: float) -> Estimate:
        """There is none where it depends on a stratum of which no text was coded."""
        if not np.isfinite(hit + miss):
            return Estimate()
        return weighted_share(self.weights, hits, misses, unseen_hit=hit, unseen_miss=miss)


def _holds(topic_ids: pl.Series, topic_id: int) -> Floats:
    return topic_ids.list.contains(topic_id).to_numpy().astype(np.float64)


def _intrusion(sets: pl.DataFrame) -> tuple:
    each = sets.group_by("item").agg(pl.mean("is_found"), coders=pl.len()).sort("item")
    found = each["is_found"].to_numpy()
    share = weighted_share(np.ones(len(found)), found, 1 - found, unseen_hit=1, unseen_miss=1)
    counts = sets["coder"].n_unique(), len(each), int((each["coders"] > 1).sum())
    return INTRUDER, *counts, None, *share, *Estimate(), None
