"""The user's own encoder: a Python file that defines `encode(texts)`."""

import runpy
from functools import partial
from pathlib import Path

import numpy as np

from content_market.common.errors import UserError
from content_market.encoders.interface import Encode, Encoder, Matrix
from content_market.encoders.model_files import checksum


def own_encoder(path: Path) -> Encoder:
    """The file's checksum is its revision, so an edit to it embeds everything again."""
    return Encoder(path.name, checksum([path]), "float32", partial(_load, path))


def _load(path: Path) -> Encode:
    encode = runpy.run_path(str(path)).get("encode")
    if not callable(encode):
        raise UserError(f"encoder: {path} must define a function `encode(texts)`.")
    return partial(_checked, encode, path)


def _checked(encode: Encode, path: Path, texts: list[str]) -> Matrix:
    result = encode(texts)
    mend = f"encoder: `encode` in {path} must return one row of finite numbers for each text"
    try:
        vectors = np.asarray(result, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise UserError(f"{mend}, all of one length: {error}") from error
    if vectors.ndim != 2 or len(vectors) != len(texts) or vectors.shape[1] == 0:
        raise UserError(f"{mend}. For {len(texts)} texts it gave the shape {vectors.shape}.")
    if not np.isfinite(vectors).all():
        raise UserError(f"{mend}. It gave NaN or infinity; give zeros for a text it cannot read.")
    return vectors
