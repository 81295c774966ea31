"""The network: characters, a bidirectional GRU, one vector, and a score for each hashtag."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save
from torch import nn

from content_market.encoders.interface import Matrix
from content_market.encoders.shapes import fixed_batches, round_up
from content_market.encoders.tweet2vec.saving import VERSION, About, read_about

_LONGEST = 288
_CHARACTER_WIDTH = 20
_WIDTH = 128
_WINDOW = 6
_STRIDE = 6
# Texts are padded to a multiple of this, so that many share a length.
_STEP = 4 * _STRIDE
_PADDING, _UNKNOWN = 0, 1


@contextmanager
def one_thread() -> Iterator[None]:
    """Torch's sums depend on its number of threads, and results must not."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class Tweet2Vec(nn.Module):
    """The paper's model, with two changes that let it learn in minutes on a CPU.

    The GRU steps over six characters at a time, read by a convolution, and a text's vector
    comes from the largest value of each state and not from the last.
    """

    def __init__(self, about: About) -> None:
        super().__init__()
        self.about = about
        self.characters = nn.Embedding(len(about.alphabet) + 2, _CHARACTER_WIDTH, _PADDING)
        self.window = nn.Linear(_WINDOW * _CHARACTER_WIDTH, 2 * _WIDTH)
        self.gru = nn.GRU(2 * _WIDTH, _WIDTH, bidirectional=True)
        self.dropout = nn.Dropout(0.2)
        self.combine = nn.Linear(2 * _WIDTH, _WIDTH)
        self.centre = nn.BatchNorm1d(_WIDTH, affine=False)
        self.hashtags = nn.Linear(_WIDTH, len(about.tags))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        windows = nn.functional.pad(ids, (0, _WINDOW - 1)).unfold(1, _WINDOW, 1).transpose(0, 1)
        features = self.window(self.characters(windows).flatten(2))
        steps = (features.unflatten(0, (-1, _STRIDE)).max(dim=1).values - 1).relu()
        states, _ = self.gru(steps)
        return self.centre(self.combine(self.dropout(states.max(dim=0).values)))

    def read(self, texts: list[str]) -> tuple[torch.Tensor, NDArray[np.int64]]:
        """Each text's character ids, and its length with padding."""
        cut = np.array([text[:_LONGEST].lower() for text in texts], dtype=f"<U{_LONGEST}")
        points = cut.view(np.uint32).reshape(len(texts), _LONGEST)
        table = np.full(0x110000, _UNKNOWN, dtype=np.int32)
        table[[ord(character) for character in self.about.alphabet]] = range(
            2, len(self.about.alphabet) + 2
        )
        table[0] = _PADDING
        lengths = round_up(np.strings.str_len(cut).clip(min=1), _STEP)
        return torch.from_numpy(table[points]), lengths

    def encode(self, texts: list[str]) -> Matrix:
        """The texts' vectors. A hashtag is read as a word, as the model never saw a `#`."""
        ids, lengths = self.read([text.replace("#", "") for text in texts])
        vectors = np.empty((len(texts), _WIDTH), dtype=np.float32)

        def run(length: int, batch: NDArray[np.int64]) -> None:
            with torch.inference_mode():
                vectors[batch] = self(ids[batch, :length]).numpy()

        self.eval()
        with one_thread(), ThreadPoolExecutor(pa.cpu_count()) as pool:
            list(pool.map(run, *zip(*fixed_batches(lengths, tokens=8192), strict=True)))
        return vectors

    def predict(self, texts: list[str]) -> list[str]:
        """The likeliest hashtag of each text."""
        with one_thread(), torch.inference_mode():
            scores = self.hashtags(torch.from_numpy(self.encode(texts)))
        return [self.about.tags[best] for best in scores.argmax(dim=1).tolist()]

    def save(self, path: Path) -> None:
        path.write_bytes(save(self.state_dict(), {VERSION: self.about.model_dump_json()}))

    @classmethod
    def load(cls, path: Path) -> Self:
        model = cls(read_about(path))
        model.load_state_dict(load_file(path))
        return model
