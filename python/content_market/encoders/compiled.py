"""The fast path: a BERT sentence encoder, compiled for this processor by OpenVINO."""

from functools import cached_property

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file

from content_market.common.errors import UserError
from content_market.encoders.bert_graph import BertGraph
from content_market.encoders.interface import Matrix
from content_market.encoders.model_files import ModelFiles
from content_market.encoders.runtime import ov
from content_market.encoders.shapes import fixed_batches, round_up

# Enough to keep the multipliers busy, and few enough to stay in one core's cache.
_BATCH_TOKENS = 256
# Each new shape costs a compilation and some filler, so texts are padded to an even length.
_STEP = 2


def best_precision() -> str:
    """`bfloat16` where the processor has it, which doubles the speed, else `float32`."""
    has_bfloat16 = "BF16" in ov.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    return "bfloat16" if has_bfloat16 else "float32"


class CompiledBert:
    """Holds the weights, and compiles them on first use, on whichever machine that is."""

    def __init__(self, files: ModelFiles, precision: str) -> None:
        self.precision = precision
        self.config = files.read("config.json")
        self.weights = load_file(files.folder / "model.safetensors")
        self.tokenizer = files.tokenizer()

    def __call__(self, texts: list[str]) -> Matrix:
        return self.encode_ids([text.ids for text in self.tokenizer.encode_batch_fast(texts)])

    def encode_ids(self, ids: list[list[int]]) -> Matrix:
        """The mean token vector of each sequence of token ids."""
        vectors = np.empty((len(ids), self.config["hidden_size"]), dtype=np.float32)

        def keep(request: ov.InferRequest, batch: np.ndarray) -> None:
            vectors[batch] = request.get_output_tensor().data

        self._queue.set_callback(keep)
        lengths = np.array([len(text) for text in ids])
        padded = round_up(lengths, _STEP)
        mask = np.arange(padded.max()) < lengths[:, None]
        table = np.zeros(mask.shape, dtype=np.int32)
        table[mask] = np.concatenate(ids)
        for length, batch in fixed_batches(padded, tokens=_BATCH_TOKENS):
            inputs = [table[batch, :length], mask[batch, :length].astype(np.float32)]
            self._queue.start_async(inputs, batch)
        self._queue.wait_all()
        vectors /= lengths[:, None]
        return vectors

    @cached_property
    def _queue(self) -> ov.AsyncInferQueue:
        if self.precision not in ("float32", best_precision()):
            raise UserError("A Ray worker's processor lacks bfloat16. Set `precision: float32`.")
        # One batch to a core: no core waits for another, and their number changes no result.
        cores = pa.cpu_count()
        options = {
            "INFERENCE_PRECISION_HINT": {"bfloat16": "bf16", "float32": "f32"}[self.precision],
            "NUM_STREAMS": cores,
            "INFERENCE_NUM_THREADS": cores,
            "ENABLE_HYPER_THREADING": True,
            "ENABLE_CPU_PINNING": False,
        }
        model = ov.Core().compile_model(
            BertGraph(self.weights, self.config).build(), "CPU", options
        )
        # With a batch waiting for each core, none idles while Python prepares the next.
        return ov.AsyncInferQueue(model, 2 * cores)
