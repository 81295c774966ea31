"""tweet2vec (Dhingra et al. 2016): a character-level encoder that learns from hashtags.

Only training and encoding import torch, so a build whose texts are cached stays quick.
"""

import hashlib
import shutil
from functools import partial
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyRelation

from content_market.common.phrasing import percent
from content_market.common.workspace import VECTORS
from content_market.encoders.interface import Encode, Encoder
from content_market.encoders.model_files import checksum
from content_market.encoders.stock import require_torch
from content_market.encoders.tweet2vec.examples import make_examples
from content_market.encoders.tweet2vec.saving import VERSION, read_about

EXPORT_NAME = "encoder.tweet2vec"
# Texts are in the order of their hashes, so the first ones are a random sample.
_MOST_TEXTS = 100_000


def saved_encoder(path: Path) -> Encoder:
    """A model that some build has trained."""
    read_about(path)
    return Encoder("tweet2vec", checksum([path]), "float32", partial(_load, path), chunk=16_384)


def train_on_community(texts: DuckDBPyRelation, work: Path, *, seed: int) -> tuple[Path, str]:
    """Train, unless these texts were trained on before. Gives the file and a line about it."""
    tagged = texts.filter("contains(text, '#')").order("text_id").limit(_MOST_TEXTS).pl()["text"]
    examples = make_examples(tagged)
    learnt_from = examples.select(pl.col("text") + pl.col("tags").list.join("#")).to_series()
    key = hashlib.sha256(f"{VERSION} {seed} {learnt_from.str.join(chr(0)).item()}".encode())
    path = _trained(examples, work / VECTORS, key.hexdigest()[:16], seed)
    (work / "exports").mkdir(exist_ok=True)
    shutil.copyfile(path, work / "exports" / EXPORT_NAME)
    about = read_about(path)
    return path, (
        f"tweet2vec named a right hashtag for {percent(about.hit_rate)} of held-out posts, against "
        f"{percent(about.commonest_hit_rate)} for the commonest. It is saved as {EXPORT_NAME}."
    )


def _trained(examples: pl.DataFrame, folder: Path, key: str, seed: int) -> Path:
    """The one model that is kept. Its name holds its checksum, so that damage shows."""
    for path in sorted(folder.glob("*.tweet2vec")):
        if path.stem == f"{key}-{checksum([path])}":
            return path
        path.unlink()
    require_torch("`encoder: tweet2vec`")
    from content_market.encoders.tweet2vec.training import train

    folder.mkdir(parents=True, exist_ok=True)
    train(examples, seed=seed).save(draft := folder / "draft.tweet2vec")
    return draft.replace(draft.with_stem(f"{key}-{checksum([draft])}"))


def _load(path: Path) -> Encode:
    require_torch(f"The encoder {path.name}")
    from content_market.encoders.tweet2vec.network import Tweet2Vec

    return Tweet2Vec.load(path).encode
