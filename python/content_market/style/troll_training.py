"""Training on the labels alone, and training that adapts to a community.

A model of labelled trolls against labelled others learns the era and the subjects of those two
sets, and finds half of any third set troll-like. So the community's own posts join the ordinary
examples, and each account is scored by a model that saw neither it nor copies of its posts.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from content_market.common.progress import progress_bar
from content_market.common.sampling import shuffled
from content_market.style.evaluation import deal, take_in_turns
from content_market.style.features import Vocabulary
from content_market.style.troll_labels import LABELLED_ACCOUNT
from content_market.style.troll_models import Method, Model, calibrate, fit

FOLDS = 5
# Of every seven labelled accounts, one is for the test, one is held out and five are for training.
_SPLIT_CARDS = 7
_COMMUNITY_CHARACTERS = 8_000_000
_MOST_OF_AN_ACCOUNT = 400
_HEAVIEST_POST = 20.0


@dataclass(frozen=True)
class Examples:
    """Texts to learn from, with `source` (`troll`, `ordinary`, `community`) and their n-grams."""

    table: pl.DataFrame
    symbols: pl.Series
    vocabulary: Vocabulary
    counts: sparse.csr_array

    def where(self, condition: pl.Expr) -> np.ndarray:
        return self.table.select(condition).to_series().to_numpy()

    def costs(self, is_seen: np.ndarray) -> np.ndarray:
        """Signed weights under which trolls weigh as much as the rest.

        The community weighs as much as the labelled ordinary posts, however small it is.
        """
        trolls, ordinary, community = (
            is_seen & self.where(pl.col("source") == source)
            for source in ("troll", "ordinary", "community")
        )
        boost = np.clip(ordinary.sum() / max(community.sum(), 1), 1, _HEAVIEST_POST)
        others = ordinary + community * boost
        return trolls * (others.sum() / max(trolls.sum(), 1)) - others

    def can_judge(self, texts: pl.Series, fold: int) -> pl.Series:
        """Whether most of a text's letters are in use among the fold's ordinary examples.

        Some trolls wrote in Russian. Where no ordinary example does, an alphabet would be proof.
        """
        is_met = (pl.col("source") != "troll") & ~_is_hidden(fold)
        usual = self._letters.filter(is_met).select(pl.col("letters").explode().value_counts())
        usual = usual.unnest("letters").filter(pl.col("count") * 100 >= self.where(is_met).sum())
        is_strange = ~pl.element().is_in(usual["letters"].implode())
        strange = _foreign_letters(texts).list.eval(is_strange).list.sum()
        return strange * 2 <= texts.str.count_matches(r"\p{L}")

    @functools.cached_property
    def _letters(self) -> pl.DataFrame:
        return self.table.with_columns(letters=_foreign_letters(self.table["text"]).list.unique())


@dataclass(frozen=True)
class Scorer:
    """Models, the map from their margins to scores, and the scores of examples they never saw."""

    models: list[Model]
    to_score: Callable[[np.ndarray], np.ndarray]
    held_out: pl.DataFrame


def gather_examples(
    method: Method, labels: pl.DataFrame, posts: pl.DataFrame, seed: int
) -> Examples:
    """The labelled texts and a sample of the community's, each with the folds it is hidden from.

    `posts` has `user_id`, `username`, `text`, `key` and its account's `fold`.
    """
    labels = _with_folds(labels, posts, seed)
    is_labelled_troll = pl.any_horizontal(
        pl.col(name).str.to_lowercase().is_in(labels.filter("is_troll")["account"].implode())
        for name in ("user_id", "username")
    ).fill_null(False)
    sample = _sample(
        posts.filter(~is_labelled_troll, ~pl.col("key").is_in(labels["key"].implode())), seed
    )
    source = pl.when("is_troll").then(pl.lit("troll")).otherwise(pl.lit("ordinary"))
    table = pl.concat(
        [labels.with_columns(source=source), sample.with_columns(source=pl.lit("community"))],
        how="diagonal",
    ).select("text", "key", "source", "fold", "split")
    bit = (2 ** pl.col("fold")).alias("hidden_from")
    posters = pl.concat([frame.select("key", bit) for frame in (table, posts)])
    table = table.join(
        posters.group_by("key").agg(pl.col("hidden_from").bitwise_or()),
        on="key",
        maintain_order="left",
    )
    symbols = method.prepare(table["text"])
    fewest = int(np.clip(table.height // 10_000, 2, 5))
    learnt = Vocabulary.learn(method.views, symbols, fewest=fewest, most=method.commonest)
    return Examples(table, symbols, *learnt)


def train_on_labels(
    method: Method, examples: Examples, *, is_used: bool, seed: int
) -> tuple[Scorer, float]:
    """A model that knows nothing of the community, and the cost that suited it best.

    It learns on the training accounts, is tuned and calibrated on the test accounts, and is
    measured on the hold-out accounts. If it `is_used`, it then learns from them all.
    """
    is_train, is_test = (
        examples.where(pl.col("split").eq_missing(split)) for split in ("train", "test")
    )
    costs, test_costs = examples.costs(is_train), examples.costs(is_test)[is_test]
    trials = []
    for strength in method.strengths:
        model = fit(method, examples.vocabulary, examples.counts, costs * strength, seed)
        margins = model.margins(examples.counts)
        to_score = calibrate(margins[is_test], test_costs)
        error = np.abs(test_costs) @ (to_score(margins[is_test]) - (test_costs > 0)) ** 2
        trials.append((error, strength, to_score, margins))
    _, strength, to_score, margins = min(trials, key=lambda trial: trial[:2])
    held_out = examples.table.select("source", score=to_score(margins)).filter(~is_train & ~is_test)
    costs = examples.costs(examples.where(pl.col("source") != "community")) * strength
    models = [fit(method, examples.vocabulary, examples.counts, costs, seed)] if is_used else []
    return Scorer(models, to_score, held_out), strength


def adapt(method: Method, examples: Examples, *, strength: float, seed: int) -> Scorer:
    """A model for each fold of accounts, learnt from the other folds."""
    models, margins = [], np.zeros(examples.table.height)
    with progress_bar("Learning troll-like style", total=FOLDS, unit="folds") as progress:
        for fold in range(FOLDS):
            costs = examples.costs(examples.where(~_is_hidden(fold)))
            models.append(fit(method, examples.vocabulary, examples.counts, costs * strength, seed))
            is_here = examples.where(pl.col("fold") == fold)
            margins[is_here] = models[-1].margins(examples.counts[is_here])
            progress.update()
    to_score = calibrate(margins, examples.costs(np.ones(len(margins), bool)))
    return Scorer(models, to_score, examples.table.select("source", score=to_score(margins)))


def _is_hidden(fold: int) -> pl.Expr:
    return pl.col("hidden_from") & (1 << fold) != 0


def _foreign_letters(texts: pl.Series) -> pl.Series:
    return texts.str.to_lowercase().str.extract_all(r"[\p{L}--\p{Latin}]")


def _with_folds(labels: pl.DataFrame, posts: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Add `fold` and `split`, by account. A labelled account of the community keeps its fold."""
    by_text = pl.col("key").cast(pl.String)
    # With hardly any accounts in a class, some folds would have none of it to learn from.
    has_accounts = LABELLED_ACCOUNT.n_unique().over("is_troll") >= FOLDS
    labels = labels.with_columns(
        unit=pl.when(has_accounts).then(LABELLED_ACCOUNT).otherwise(by_text)
    )
    card = deal(pl.col("unit"), _SPLIT_CARDS, seed).over("is_troll")
    split = card.replace_strict({1: "test", 2: "hold_out"}, default="train")
    names = (
        posts.select("user_id", "username", "fold")
        .unique()
        .unpivot(index="fold")
        .group_by(account=pl.col("value").str.to_lowercase())
        .agg(own_fold=pl.col("fold").min())
    )
    fold = pl.coalesce("own_fold", deal(pl.col("unit"), FOLDS, seed).over("is_troll"))
    labels = labels.join(names, on="account", how="left", maintain_order="left")
    return labels.with_columns(split=split, fold=fold)


def _sample(posts: pl.DataFrame, seed: int) -> pl.DataFrame:
    distinct = (
        posts.drop_nulls("key")
        .sort(shuffled(pl.col("key"), seed), "post_id")
        .unique("key", keep="first", maintain_order=True)
    )
    return take_in_turns(
        distinct, pl.col("user_id"), turns=_MOST_OF_AN_ACCOUNT, characters=_COMMUNITY_CHARACTERS
    )
