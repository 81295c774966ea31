"""The mean of word vectors: the fast encoder, for huge inputs."""

import itertools
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from content_market.common.paths import model_cache
from content_market.common.progress import progress_bar
from content_market.common.words import tokens
from content_market.encoders.interface import Encode, Encoder, Matrix
from content_market.encoders.model_files import ModelFiles, checksum, find_model
from content_market.encoders.word_files import read_word_vectors

_CHUNK = 65_536
_DIMENSIONS = 256
# Arora, Liang and Ma (2017) weigh a word of frequency p by a / (a + p). This is their a.
_SMOOTHING = 1e-4
# Part of the revision: raise it when the derived vectors change.
_VERSION = 1


def from_file(path: Path) -> Encoder:
    """The plain mean of the words that a GloVe or word2vec file knows."""
    revision = f"{checksum([path])}-words{_VERSION}"
    return Encoder(
        f"word_average of {path.name}", revision, "float32", partial(_load_file, path), _CHUNK
    )


def from_model(name: str) -> Encoder:
    """The weighted mean of static vectors, one for each token of a BERT sentence encoder."""
    files = find_model(name)
    revision = f"{files.revision}-static{_VERSION}"
    load = partial(_load_model, files, revision)
    return Encoder(f"word_average of {name}", revision, "float32", load, _CHUNK)


def _derive_table(files: ModelFiles) -> Matrix:
    """Each token's vector as a text of its own, centred, shortened and weighted by its rarity.

    This is Model2Vec's recipe (Tulkens and van Dongen 2024). A vocabulary is roughly in order of
    frequency, so Zipf's law gives the frequencies with no corpus.
    """
    from content_market.encoders.compiled import CompiledBert

    model = CompiledBert(files, "float32")
    start, end = model.tokenizer.encode("").ids
    vocabulary = model.tokenizer.get_vocab()
    # BERT's vocabulary opens with a thousand tokens that no text holds.
    real = [id_ for token, id_ in vocabulary.items() if not token.startswith("[unused")]
    used = np.setdiff1d(real, list(model.tokenizer.get_added_tokens_decoder()))
    parts = []
    with progress_bar("Deriving word vectors", total=len(used), unit="tokens") as progress:
        for part in np.array_split(used, 20):
            parts.append(model.encode_ids([[start, token, end] for token in part]))
            progress.update(len(part))
    vectors = np.concatenate(parts).astype(np.float64)
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, ::-1][:, :_DIMENSIONS]
    frequencies = 1 / np.arange(2, len(used) + 2)
    weights = _SMOOTHING / (_SMOOTHING + frequencies / frequencies.sum())
    table = np.zeros((len(vocabulary), axes.shape[1]), dtype=np.float32)
    table[used] = vectors @ (axes * np.sign(axes[0])) * weights[:, None]
    return table


def _load_file(path: Path) -> Encode:
    words, table = read_word_vectors(path)
    # Files list the commonest words first, so `the` wins over `The`.
    rows = pl.DataFrame({"word": words.str.to_lowercase()}).with_row_index("row")
    return partial(_average_words, rows.unique("word", keep="first"), table)


def _load_model(files: ModelFiles, revision: str) -> Encode:
    path = model_cache() / f"{revision}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        table = _derive_table(files).astype(np.float16)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            np.save(draft, table)
        Path(draft.name).replace(path)
    return partial(_average_tokens, files.tokenizer(), np.load(path).astype(np.float32))


def _average_words(rows: pl.DataFrame, table: Matrix, texts: list[str]) -> Matrix:
    words = pl.select(tokens(pl.lit(pl.Series(texts, dtype=pl.String)))).to_series()
    flat = words.explode(empty_as_null=False).str.strip_prefix("#").to_frame("word")
    found = flat.join(rows, on="word", how="left", maintain_order="left")["row"]
    return _sums(table, found.fill_null(0), words.list.len(), found.is_not_null().to_numpy())


def _average_tokens(tokenizer: Tokenizer, table: Matrix, texts: list[str]) -> Matrix:
    # No token spans a space, so each distinct word is tokenized once, and not each use of it.
    words = pl.Series(texts, dtype=pl.String).str.split(" ")
    flat = words.explode().to_frame("word")
    distinct = flat.unique().with_row_index("row")
    pieces = tokenizer.encode_batch_fast(distinct["word"].to_list(), add_special_tokens=False)
    ids = [word.ids for word in pieces]
    flat_ids = pl.Series(list(itertools.chain.from_iterable(ids)), dtype=pl.Int32)
    word_vectors = _sums(table, flat_ids, pl.Series(map(len, ids)))
    rows = flat.join(distinct, on="word", how="left", maintain_order="left")["row"]
    return _sums(word_vectors, rows, words.list.len())


def _sums(
    table: Matrix, rows: pl.Series, counts: pl.Series, keep: np.ndarray | None = None
) -> Matrix:
    """The sum of each run of `rows`, added in their own order so that no batch changes it."""
    weights = np.ones(len(rows), np.float32) if keep is None else keep.astype(np.float32)
    starts = np.concatenate([[0], counts.to_numpy().cumsum()]).astype(np.int64)
    return csr_array((weights, rows.to_numpy(), starts), shape=(len(counts), len(table))) @ table
