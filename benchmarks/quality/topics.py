"""Every encoder and clustering, and BERTopic, against known topics. Prints the table of docs/.

python -m benchmarks.quality.topics --encoders auto word_average congress.tweet2vec
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from benchmarks.quality import topics_sets
from numpy.typing import ArrayLike
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from content_market.encoders import Vectors
from content_market.settings import Settings
from content_market.settings.topics import CLUSTERINGS
from content_market.topics.fit import fit_topics


def agreement(labels: pl.Series, topics: ArrayLike) -> str:
    """NMI and ARI. Texts without a topic count as one more cluster."""
    nmi, ari = normalized_mutual_info_score(labels, topics), adjusted_rand_score(labels, topics)
    return f"{nmi:.3f} / {ari:.3f}"


def our_cells(sets: list[tuple[Vectors, pl.DataFrame]], settings: Settings) -> Iterator[str]:
    """For each set the true and the `auto` count, then the last fit's processor time."""
    for vectors, posts in sets:
        for count in (posts["label"].n_unique(), "auto"):
            started = time.process_time()
            chosen = settings.model_copy(update={"topics": count})
            fit = fit_topics(vectors, chosen, posts=np.ones(len(vectors), dtype=np.int64))
            seconds = time.process_time() - started
            assert fit is not None
            cell = agreement(posts["label"], fit.texts["topic_id"].gather(posts["text_id"]))
            tested = fit.topics["is_overlay"].not_().sum()
            yield f"{cell} ({tested})" if count == "auto" else cell
    yield f"{seconds:.1f}"


def bertopic_cells(sets: list[tuple[Vectors, pl.DataFrame]]) -> Iterator[str]:
    """BERTopic with its defaults, on the same vectors, and reduced to the true count."""
    from bertopic import BERTopic

    for vectors, posts in sets:
        texts, rows = posts["text"].to_list(), vectors.take(posts["text_id"].to_numpy())
        model = BERTopic()
        model.umap_model.random_state = 0
        found, _ = model.fit_transform(texts, rows)
        unreduced = f"{agreement(posts['label'], found)} ({max(found) + 1})"
        # Its count includes the outliers.
        model.reduce_topics(texts, posts["label"].n_unique() + 1)
        yield from (agreement(posts["label"], model.topics_), unreduced)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoders", nargs="+", default=["auto", "word_average"])
    parser.add_argument("--clusterings", nargs="*", default=CLUSTERINGS[:-1])
    parser.add_argument("--bertopic", action="store_true", help="add the peer, if installed")
    parser.add_argument("--output", type=Path, help="a folder in which to keep the vectors")
    parser.add_argument("--development", action="store_true", help="use the sets meant for tuning")
    parser.add_argument("--crises", action="store_true", help="use the set in several languages")
    options = parser.parse_args()
    if options.crises:
        crises = topics_sets.crises()
        unseen = crises["label"].unique().sort()[1::2].to_list()
        known = {"Crises": crises, "Unseen": crises.filter(pl.col("label").is_in(unseen))}
    elif options.development:
        known = {"Events": topics_sets.events2012(), "Hashtags": topics_sets.congress_tags(31, 60)}
    else:
        known = {"Tweet89": topics_sets.tweet89(), "Hashtags": topics_sets.congress_tags(1, 30)}
    columns = " | ".join(f"{name} | `auto`" for name in known)
    print(f"| Encoder | Clustering | {columns} | Cluster, s | Embed, s |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for encoder in options.encoders:
            settings = Settings(encoder=encoder, output=options.output or Path(scratch))
            sets = []
            for place, posts in enumerate(known.values()):
                started = time.process_time()
                apart = settings.model_copy(update={"output": settings.output / str(place)})
                sets.append(topics_sets.embedded(posts, apart))
                embedding = f"{time.process_time() - started:.1f}"
            for clustering in options.clusterings:
                cells = our_cells(sets, settings.model_copy(update={"clustering": clustering}))
                print(f"| `{Path(encoder).name}` | `{clustering}`", *cells, sep=" | ", end="")
                print(f" | {embedding} |", flush=True)
            if options.bertopic and encoder == "auto":
                print("| `auto` | BERTopic", *bertopic_cells(sets), "| |", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
