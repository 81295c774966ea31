"""From an encoder's name to the encoder."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from content_market.common.errors import UserError
from content_market.common.paths import model_cache
from content_market.encoders.agreement import agrees
from content_market.encoders.interface import Encode, Encoder, Matrix, unit_length
from content_market.encoders.model_files import ModelFiles, find_model, repository
from content_market.encoders.own import own_encoder
from content_market.encoders.stock import StockModel, has_gpu
from content_market.settings.encoders import Precision

DEFAULT = "sentence-transformers/all-MiniLM-L6-v2"
# Trained so that a sentence and its translation get the same vector, in over 50 languages.
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# Calls share the loaded model, whose queue serves one of them at a time.
_ONE_CALL_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Recipe:
    """All that is needed to open an encoder again.

    `base` is the model that `auto` stands for, and from which `word_average` derives its vectors.
    """

    encoder: str = "auto"
    precision: Precision = "auto"
    word_vectors: str | None = None
    base: str = DEFAULT

    def open(self) -> Encoder:
        if self.encoder == "word_average":
            from content_market.encoders import word_average

            if self.word_vectors:
                return word_average.from_file(Path(self.word_vectors))
            return word_average.from_model(self.base)
        if self.encoder.endswith(".tweet2vec"):
            from content_market.encoders.tweet2vec import saved_encoder

            return saved_encoder(Path(self.encoder))
        if self.encoder.endswith(".py"):
            return own_encoder(Path(self.encoder))
        if self.encoder == "given":
            raise UserError(
                "`encoder: given` cannot embed new text. In `topic_queries`, use keywords."
            )
        if self.encoder == "tweet2vec":
            raise UserError("tweet2vec is trained by a build: name the .tweet2vec file it saved.")
        return _transformer(self.base if self.encoder == "auto" else self.encoder, self.precision)

    def embed(self, texts: Sequence[str]) -> Matrix:
        """Unit vectors for the texts, with no cache."""
        encoder = self.open()
        texts, size = list(texts), encoder.chunk
        chunks = [texts[at : at + size] for at in range(0, len(texts), size)] or [[""]]
        with _ONE_CALL_AT_A_TIME:
            encode = _last_loaded(encoder)
            return np.concatenate([unit_length(encode(chunk)) for chunk in chunks])[: len(texts)]


@lru_cache(maxsize=1)
def _last_loaded(encoder: Encoder) -> Encode:
    return encoder.load()


def _transformer(name: str, precision: Precision) -> Encoder:
    from content_market.encoders.compiled import CompiledBert, best_precision

    files = find_model(name)
    is_compiled = files.is_plain_bert() and (
        repository(name) in (DEFAULT, MULTILINGUAL) or _compiles_faithfully(files)
    )
    # What is cached under a plain BERT's own revision is what the graph gives.
    revision = files.revision + ("-torch" if files.is_plain_bert() and not is_compiled else "")
    if precision == "auto" and has_gpu():
        on_gpu = partial(StockModel, files, device="cuda", dtype="float16")
        return Encoder(name, revision, "float16", on_gpu, chunk=16_384, needs_gpu=True)
    if not is_compiled:
        on_cpu = partial(StockModel, files, device="cpu", dtype="float32")
        return Encoder(name, revision, "float32", on_cpu, chunk=256)
    chosen = best_precision() if precision == "auto" else precision
    # About twenty seconds' work for one core, whatever the model's size.
    config = files.read("config.json")
    cost = config["num_hidden_layers"] / 6 * (config["hidden_size"] / 384) ** 2
    chunk = int((8192 if chosen == "bfloat16" else 4096) / max(cost, 1))
    return Encoder(name, files.revision, chosen, partial(CompiledBert, files, chosen), chunk)


def _compiles_faithfully(files: ModelFiles) -> bool:
    """Check the graph against the model's own output, once: that takes torch, and some seconds.

    The project's tests and benchmarks check the two models of `auto`, which so need no torch.
    """
    from content_market.encoders.compiled import CompiledBert

    kept = model_cache() / f"{files.revision}.compiles"
    if not kept.exists():
        reference = StockModel(files, device="cpu", dtype="float32").encode_singly
        try:
            is_faithful = agrees(CompiledBert(files, "float32"), reference)
        except (KeyError, TypeError):  # Its weights have other names or types.
            is_faithful = False
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(str(is_faithful))
    return kept.read_text() == "True"
