"""Any sentence-transformers model through torch, on the GPU where there is one."""

import shutil
import sys
from copy import deepcopy
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
from safetensors import SafetensorError

from content_market.common.errors import UserError
from content_market.encoders.agreement import agrees
from content_market.encoders.interface import Matrix
from content_market.encoders.model_files import ModelFiles
from content_market.encoders.shapes import fixed_batches, round_up

# Texts are padded to a multiple of this many tokens, which keeps the batches' shapes few.
_STEP = 8
_BATCH_TOKENS = {"cpu": 256, "cuda": 16_384}


def has_torch() -> bool:
    return all(find_spec(name) for name in ("torch", "sentence_transformers"))


def require_torch(what: str) -> None:
    if not has_torch():
        raise UserError(
            f"{what} needs PyTorch, which is not installed. Run `{sys.executable} -m pip install "
            "sentence-transformers`. Where PyTorch has no wheel, as on Intel Macs, use the encoder "
            "`auto`, `word_average` or `given`."
        )


def has_gpu() -> bool:
    """Whether torch can use an NVIDIA card. Machines without the driver skip importing torch."""
    if shutil.which("nvidia-smi") is None or not has_torch():
        return False
    import torch

    return torch.cuda.is_available()


class StockModel:
    """Holds the model, and moves it to the device on first use."""

    def __init__(self, files: ModelFiles, *, device: str, dtype: str) -> None:
        require_torch(f"The encoder in {files.folder}")
        from sentence_transformers import SentenceTransformer

        self.device, self.dtype = device, dtype
        self._on_device: dict[str, Any] = {}
        try:
            self.model = SentenceTransformer(str(files.folder), device="cpu").float().eval()
        except (OSError, ValueError, TypeError, RuntimeError, SafetensorError) as error:
            raise UserError(
                f"encoder: the model in {files.folder} did not load: {error}"
            ) from error
        self._can_batch = agrees(partial(_in_batches, self.model), self.encode_singly)

    def __call__(self, texts: list[str]) -> Matrix:
        vectors = self._encode(texts, self.dtype)
        # Some models overflow 16 bits, on some texts.
        overflowed = np.flatnonzero(~np.isfinite(vectors).all(axis=1))
        if len(overflowed) and self.dtype != "float32":
            vectors[overflowed] = self._encode([texts[at] for at in overflowed], "float32")
        return vectors

    def encode_singly(self, texts: list[str]) -> Matrix:
        """The model's own output, which every faster way is checked against."""
        return self.model.encode(texts, batch_size=1)

    def _encode(self, texts: list[str], dtype: str) -> Matrix:
        import torch

        if dtype not in self._on_device:
            is_same = (self.device, dtype) == ("cpu", "float32")
            model = self.model if is_same else deepcopy(self.model)
            self._on_device[dtype] = model.to(self.device, getattr(torch, dtype))
        model = self._on_device[dtype]
        if self._can_batch:
            return _in_batches(model, texts)
        return model.encode(texts, batch_size=1).astype(np.float32)


def _in_batches(model: Any, texts: list[str]) -> Matrix:
    import torch

    features = model.preprocess(texts, prompt=model.prompts.get(model.default_prompt_name))
    mask = features.get("attention_mask")
    if mask is None or not mask[:, 0].all():
        # Padding that is not on the right cannot be cut off below.
        return model.encode(texts, batch_size=1).astype(np.float32)
    lengths = round_up(mask.sum(dim=1).numpy(), _STEP).clip(max=model.max_seq_length)
    tensors = {
        key: torch.nn.functional.pad(value, (0, _STEP)).to(model.device)
        for key, value in features.items()
        if torch.is_tensor(value)
    }
    batches, results = [], []
    with torch.inference_mode():
        for length, batch in fixed_batches(lengths, tokens=_BATCH_TOKENS[model.device.type]):
            cut = {key: value[batch, :length] for key, value in tensors.items()}
            embedded = model({**features, **cut})["sentence_embedding"]
            results.append(embedded[:, : model.truncate_dim].contiguous())
            batches.append(batch)
    vectors = np.empty((len(texts), results[0].shape[1]), dtype=np.float32)
    vectors[np.concatenate(batches)] = torch.cat(results).float().cpu().numpy()
    return vectors
