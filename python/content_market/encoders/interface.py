"""What every encoder is to the rest of the product."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from content_market.common.errors import UserError

Matrix = NDArray[np.float32]
Encode = Callable[[list[str]], ArrayLike]


@dataclass(frozen=True)
class Encoder:
    """A way to turn texts into vectors, described without loading it.

    `load` gives a function from texts to one row of numbers each. A text's row must depend on
    that text alone, and `revision` and `precision` must change whenever the rows would: they
    are the key of the cache. `chunk` texts, some seconds' work, are saved at a time.
    """

    name: str
    revision: str
    precision: str
    load: Callable[[], Encode] = field(compare=False)
    chunk: int = 1024
    needs_gpu: bool = False


def unit_length(vectors: ArrayLike) -> Matrix:
    """Each row scaled to length 1. A row of zeros, for a text that could not be read, stays."""
    rows = np.asarray(vectors, dtype=np.float32)
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    if not np.isfinite(lengths).all():
        raise UserError(
            "The encoder gave a vector that is not finite. Check the model's weights, or set "
            "`precision: float32`, or choose another `encoder`."
        )
    return np.divide(rows, np.where(lengths > 0, lengths, 1)[:, None])
