"""Train tweet2vec to predict hashtags, and stop when held-out posts stop gaining."""

import copy
from collections.abc import Sequence

import numpy as np
import polars as pl
import torch
from numpy.typing import NDArray
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from content_market.common.progress import progress_bar
from content_market.encoders.tweet2vec.examples import common_tags
from content_market.encoders.tweet2vec.network import Tweet2Vec, one_thread
from content_market.encoders.tweet2vec.saving import About

_ALPHABET = 3000
_BATCH = 64
_HELD_OUT = 0.1
_PATIENCE = 2
# A round between checks is one pass over the texts, or several until it has this many batches.
_FEWEST_BATCHES = 30
# Training ends after this many batches at the latest: a few minutes on one core.
_MOST_BATCHES = 2000


def train(examples: pl.DataFrame, *, seed: int) -> Tweet2Vec:
    """The model, from `make_examples`, as it was when it did best on a held-out tenth."""
    random = np.random.default_rng(seed)
    tags = common_tags(examples).to_list()
    shuffled = examples[random.permutation(examples.height)]
    cut = round(_HELD_OUT * examples.height)
    held_out, learnt = shuffled[:cut], shuffled[cut:]
    commonest = hit_rate(held_out, tags[:1] * cut)
    about = About(alphabet=_alphabet(learnt["text"]), tags=tags, commonest_hit_rate=commonest)
    with one_thread(), torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        return _fit(Tweet2Vec(about), learnt, held_out, random)


def hit_rate(examples: pl.DataFrame, guesses: Sequence[str]) -> float:
    """The share of texts for which the guess is one of their hashtags."""
    return float(examples["tags"].list.contains(pl.Series(guesses)).to_numpy().mean())


def _fit(
    model: Tweet2Vec, learnt: pl.DataFrame, held_out: pl.DataFrame, random: np.random.Generator
) -> Tweet2Vec:
    ids, lengths = model.read(learnt["text"].to_list())
    labels = learnt["tags"].cast(pl.List(pl.Enum(model.about.tags))).to_physical().to_list()
    optimizer = torch.optim.AdamW(model.parameters(), lr=4e-3, weight_decay=0.05)
    # A running mean of the weights does better than the last of them.
    mean = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    best, idle, done = None, 0, 0
    with progress_bar("Training tweet2vec", total=_MOST_BATCHES, unit="batches") as progress:
        while idle < _PATIENCE and done < _MOST_BATCHES:
            batches = _round(lengths, random)[: _MOST_BATCHES - done]
            done += len(batches)
            for batch in batches:
                scores = model.hashtags(model(ids[batch, : lengths[batch].max()]))
                targets = torch.zeros_like(scores)
                for row, text in enumerate(batch):
                    targets[row, labels[text]] = 1 / len(labels[text])
                optimizer.zero_grad()
                torch.nn.functional.cross_entropy(scores, targets).backward()
                optimizer.step()
                mean.update_parameters(model)
                progress.update()
            candidate = copy.deepcopy(mean.module)
            score = hit_rate(held_out, candidate.predict(held_out["text"].to_list()))
            candidate.about.hit_rate, idle = score, idle + 1
            if best is None or score > best.about.hit_rate:
                best, idle = candidate, 0
    assert best is not None
    return best


def _round(lengths: NDArray[np.int64], random: np.random.Generator) -> list[NDArray[np.int64]]:
    """Batches of texts of about one length, in a random order."""
    batches: list[NDArray[np.int64]] = []
    while len(batches) < _FEWEST_BATCHES:
        by_length = np.lexsort((random.random(len(lengths)), lengths))
        batches += np.array_split(by_length, -(-len(lengths) // _BATCH))
    return [batches[place] for place in random.permutation(len(batches))]


def _alphabet(texts: pl.Series) -> str:
    uses = texts.str.split("").explode().value_counts().filter(pl.col("count") >= 3)
    return uses.sort("count", "text", descending=True)["text"].head(_ALPHABET).str.join().item()
