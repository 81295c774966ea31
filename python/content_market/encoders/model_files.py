"""Find a sentence-transformers model's files, downloading them only the first time."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from content_market.common.errors import UserError

_NEEDED = ["*.json", "*.txt", "*.model", "*.codes", "*.safetensors"]
_USUAL = (
    *("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json"),
    *("tokenizer.json", "tokenizer_config.json"),
)
_OLD_WEIGHTS = "*pytorch_model*.bin"
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]


@dataclass(frozen=True)
class ModelFiles:
    """A model's folder, and its commit on the hub or else a checksum of its files."""

    folder: Path
    revision: str

    def read(self, name: str) -> Any:
        """One of the model's JSON files, or an empty dict without it."""
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.exists() else {}

    def tokenizer(self) -> Tokenizer:
        """The tokenizer, cutting long texts where sentence-transformers does."""
        longest = self.read("sentence_bert_config.json").get("max_seq_length") or min(
            self.read("tokenizer_config.json")["model_max_length"],
            self.read("config.json")["max_position_embeddings"],
        )
        tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(longest)
        return tokenizer

    def is_plain_bert(self) -> bool:
        """Whether the model is BERT and mean pooling with nothing added, so that it may compile."""
        config, pooling = self.read("config.json"), self.read("1_Pooling/config.json")
        modules = [module["type"].rpartition(".")[2] for module in self.read("modules.json")]
        modes = [pooling.get("pooling_mode")] if "pooling_mode" in pooling else []
        modes += [
            key for key, value in pooling.items() if key.startswith("pooling_mode_") and value
        ]
        return (
            modules in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
            and modes in (["mean"], ["pooling_mode_mean_tokens"])
            and config.get("architectures") == ["BertModel"]
            and config.get("hidden_act") == "gelu"
            and config.get("max_position_embeddings", 0) % 2 == 0
            and config.get("position_embedding_type", "absolute") == "absolute"
            and config.get("dtype", config.get("torch_dtype")) != "bfloat16"
            and not self.read("sentence_bert_config.json").get("do_lower_case")
            and not self.read("config_sentence_transformers.json").get("default_prompt_name")
            and all(
                (self.folder / name).exists() for name in ("model.safetensors", "tokenizer.json")
            )
        )


def find_model(name: str) -> ModelFiles:
    """The model in the folder `name`, or else the one of that name on the Hugging Face hub."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not any((folder / marker).exists() for marker in ("modules.json", "config.json")):
            raise UserError(f"encoder: {folder} holds no model: it has no modules.json.")
        return ModelFiles(folder, checksum(sorted(folder.rglob("*.*"))))
    try:
        folder = _snapshot(repository(name))
    except (OSError, ValueError) as error:
        raise UserError(
            f"encoder: the model {name} could not be downloaded ({type(error).__name__}). Check "
            "the connection and the name. With no network, set `encoder` to a model's folder or "
            "`given`, or give `word_average` a file of `word_vectors`."
        ) from error
    return ModelFiles(folder, folder.name)


def repository(name: str) -> str:
    return name if "/" in name else f"sentence-transformers/{name}"


def checksum(paths: Iterable[Path]) -> str:
    """A revision for files that have no other."""
    digest = hashlib.sha256()
    for path in filter(Path.is_file, paths):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]


def _snapshot(repository: str) -> Path:
    """The cached copy, completed at its own revision where a download left it in part."""
    from huggingface_hub import constants, snapshot_download

    download = partial(snapshot_download, repository, ignore_patterns=_OTHER_RUNTIMES)
    cached = Path(constants.HF_HUB_CACHE, "--".join(["models", *repository.split("/")]))
    revision = None
    with suppress(OSError):
        revision = (cached / "refs" / "main").read_text().strip() or None
    if revision and _is_whole(folder := cached / "snapshots" / revision):
        return folder
    folder = Path(download(revision=revision, allow_patterns=_NEEDED))
    if not any(folder.rglob("*.safetensors")):
        download(revision=folder.name, allow_patterns=[*_NEEDED, _OLD_WEIGHTS])
    # With no network, the hub's library hands back what there is.
    if not _is_usable(folder):
        raise FileNotFoundError(folder)
    return folder


def _is_whole(folder: Path) -> bool:
    """Whether every file that can change a vector is there. Some models never had them all."""
    return _is_usable(folder) and all((folder / name).exists() for name in _USUAL)


def _is_usable(folder: Path) -> bool:
    """Whether there are weights, a vocabulary, and every part that the model's files name."""
    read = ModelFiles(folder, "").read
    kinds = ("Transformer", "Pooling", "Dense")
    modules = [each for each in read("modules.json") if each["type"].endswith(kinds)]
    named = [
        *read("model.safetensors.index.json").get("weight_map", {}).values(),
        *(Path(each["path"], "config.json") for each in modules),
    ]
    return all((folder / name).exists() for name in named) and all(
        any(any(folder.rglob(pattern)) for pattern in patterns)
        for patterns in (("*.safetensors", _OLD_WEIGHTS), ("tokenizer.json", "vocab*", "*.model"))
    )
