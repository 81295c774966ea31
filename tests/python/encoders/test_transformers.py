"""The compiled and the torch paths, against sentence-transformers itself."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from content_market import embed
from content_market.common.errors import UserError
from content_market.encoders.catalogue import DEFAULT, Recipe
from content_market.encoders.compiled import CompiledBert
from content_market.encoders.model_files import find_model
from content_market.encoders.shapes import fixed_batches
from content_market.encoders.stock import StockModel

TEXTS = [
    "The Senate passed the relief bill late on Tuesday. #COVID19",
    "Yes",
    "",
    "  Él dijo: ¡mañana votamos! 😂 [SEP]\n",
    "今日はとても良い天気ですね",
    "wildfire smoke " * 200,
]


@pytest.fixture(scope="module")
def stock():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(find_model(DEFAULT).folder), device="cpu")


@pytest.mark.parametrize(("precision", "worst"), [("float32", 0.99999), ("auto", 0.999)])
def test_the_compiled_model_agrees_with_sentence_transformers(stock, precision, worst):
    vectors = embed(TEXTS, precision=precision)
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-6)
    assert (vectors * stock.encode(TEXTS)).sum(axis=1).min() > worst


@settings(max_examples=10)
@given(st.lists(st.text(max_size=12), min_size=1, max_size=5))
def test_a_vector_does_not_depend_on_its_batch(texts):
    together = embed([*texts, "Yes", "No"])
    assert np.array_equal(embed(texts[-1:])[0], together[len(texts) - 1])


@given(st.lists(st.integers(1, 40)), st.integers(1, 64))
def test_batches_cover_every_text_in_a_shape_set_by_its_length(lengths, tokens):
    lengths = np.array(lengths, dtype=np.int64)
    seen = set()
    for length, batch in fixed_batches(lengths, tokens=tokens):
        assert lengths[batch].tolist() == [length] * max(1, tokens // length)
        seen.update(batch.tolist())
    assert seen == set(range(len(lengths)))


@pytest.fixture(scope="module")
def small_model(stock, tmp_path_factory):
    """The folder of a BERT with one small layer of random weights, and mean pooling."""
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
    from transformers import BertConfig, BertModel

    folder = tmp_path_factory.mktemp("small")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 32}
    config = BertConfig(num_hidden_layers=1, initializer_range=0.5, **sizes)
    BertModel(config).save_pretrained(folder / "bert")
    stock.tokenizer.save_pretrained(folder / "bert")
    transformer = Transformer(str(folder / "bert"), max_seq_length=50)
    model = SentenceTransformer(modules=[transformer, Pooling(16, "mean")], device="cpu")
    model.save(str(folder / "model"), create_model_card=False)
    return folder / "model"


@pytest.fixture
def folder(small_model, tmp_path, monkeypatch):
    monkeypatch.setenv("CONTENT_MARKET_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(small_model, tmp_path / "model")


def with_config(name, **changes):
    def change(folder):
        (folder / name).write_text(json.dumps(json.loads((folder / name).read_text()) | changes))

    return change


def with_weights(change):
    def rewrite(folder):
        weights = dict(change(*pair) for pair in load_file(folder / "model.safetensors").items())
        save_file(weights, folder / "model.safetensors", {"format": "pt"})

    return rewrite


def with_text_options(**options):
    return with_config("sentence_bert_config.json", processing_kwargs={"text": options})


CHANGES = {
    "none": lambda folder: None,
    "cls": with_config("1_Pooling/config.json", pooling_mode="cls"),
    "cased": with_config("tokenizer_config.json", do_lower_case=False),
    "fewer dimensions": with_config("config_sentence_transformers.json", truncate_dim=8),
    "shorter texts": with_text_options(max_length=6),
    "longer texts": with_text_options(max_length=90),
    "prefixed weights": with_weights(lambda name, value: (f"bert.{name}", value)),
    "gamma": with_weights(lambda name, value: (name.replace("Norm.weight", "Norm.gamma"), value)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_folder_gives_what_sentence_transformers_gives(folder, change):
    from sentence_transformers import SentenceTransformer

    CHANGES[change](folder)
    expected = SentenceTransformer(str(folder)).encode(TEXTS, normalize_embeddings=True)
    vectors = embed(TEXTS, encoder=str(folder), precision="float32")
    assert vectors == pytest.approx(expected, abs=1e-4)
    assert np.array_equal(
        embed(TEXTS[1:2], encoder=str(folder), precision="float32")[0], vectors[1]
    )
    assert (Recipe(str(folder), "float32").open().load.func is CompiledBert) == (change == "none")


def test_a_model_that_overflows_16_bits_runs_in_32(folder):
    with_weights(lambda name, value: (name, value * (1e6 if "word_emb" in name else 1)))(folder)
    model = StockModel(find_model(str(folder)), device="cpu", dtype="float16")
    assert model(TEXTS) == pytest.approx(model.encode_singly(TEXTS), abs=1e-4)


def test_a_vector_that_is_not_finite_is_refused(folder):
    with_weights(lambda name, value: (name, value * np.nan))(folder)
    with pytest.raises(UserError, match="not finite"):
        embed(TEXTS, encoder=str(folder))


@pytest.mark.parametrize("lost", ["model.safetensors", "tokenizer.json", "1_Pooling/config.json"])
def test_an_interrupted_download_is_completed_at_its_revision(folder, tmp_path, monkeypatch, lost):
    cached = tmp_path / "hub" / "models--owner--model"
    snapshot = shutil.copytree(folder, cached / "snapshots" / "abc")
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text("abc")
    (snapshot / lost).unlink()
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(cached.parent))

    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: snapshot)
    with pytest.raises(UserError, match=r"could not be downloaded.*a file of `word_vectors`"):
        find_model("owner/model")

    def download(repository, *, revision, **_):
        return shutil.copytree(folder, cached / "snapshots" / revision, dirs_exist_ok=True)

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert (find_model("owner/model").folder / lost).exists()


@pytest.mark.parametrize("encoder", ["folder", "tweet2vec"])
def test_only_an_encoder_that_needs_torch_asks_for_it(folder, embedded, monkeypatch, encoder):
    monkeypatch.setitem(sys.modules, "torch", None)
    posts = [f"post {number} #tag{number % 2}" for number in range(200)]
    assert embedded(posts[:2])[0]["embedded"] == 2
    with pytest.raises(UserError, match=r"needs PyTorch.*pip install sentence-transformers"):
        embedded(posts, encoder=str(folder) if encoder == "folder" else encoder)


def test_no_texts_give_no_rows():
    assert embed([]).shape == (0, 384)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(UserError, match="holds no model"):
        Recipe(str(tmp_path)).open()


def test_a_cached_model_needs_no_network_or_torch_and_leaves_home_empty(tmp_path):
    hub = find_model(DEFAULT).folder.parents[2]
    script = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print(event)
        raise OSError
sys.addaudithook(refuse)
from content_market import embed
print(embed(["hello"]).shape, "torch" in sys.modules)
"""
    # With no nvidia-smi to find, and without the CI variable, which itself silences OpenVINO.
    environment = {"HOME": str(tmp_path), "HF_HUB_CACHE": str(hub), "PATH": ""}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == "(1, 384) False\n"
    assert not list(tmp_path.iterdir())
