"""Whether a faster way to run a model gives the vectors that the model itself does."""

import numpy as np

from content_market.encoders.interface import Encode, unit_length

# Models differ in what they do with case, accents, other scripts, spaces and long texts.
_PROBES = [
    "The Senate PASSED the Relief Bill late on Tuesday. #COVID19 @SenateFloor",
    "Yes",
    "  Él dijo: ¡mañana votamos! 😂 [SEP]\n",
    "今日はとても良い天気ですね Привет",
    "".join(f"{word} " * 100 for word in ("rain", "vote", "school", "music", "tax", "wolf")),
]
# Rounding in float32 stays a hundred times closer than this.
_LEAST_COSINE = 0.9999


def agrees(encode: Encode, reference: Encode) -> bool:
    ours, theirs = unit_length(encode(_PROBES)), unit_length(reference(_PROBES))
    return ours.shape == theirs.shape and bool(np.vecdot(ours, theirs).min() >= _LEAST_COSINE)
