"""The converter, on a miniature model. The recognisers' tests hear speech with the real one."""

import json

import ctranslate2
import numpy as np
import pytest
from ctranslate2.specs import WhisperSpec

from cqd.hearing.engines.whisper.weights import Weights
from cqd.models.whisper import convert

WIDTH, WORDS = 16, ["a", "b", "c"]
SPECIAL = ["endoftext", "startoftranscript", "en", "transcribe", "nocaptions", "notimestamps"]
SIZE = len(WORDS) + len(SPECIAL) + 3


def shapes(width=WIDTH):
    yield "decoder.embed_tokens.weight", (SIZE, width)
    layers = {"encoder.conv1": (width, 80, 3), "encoder.conv2": (width, width, 3)}
    for stack, attentions in {"encoder": ["self_attn"], "decoder": ["self_attn", "encoder_attn"]}.items():
        yield f"{stack}.embed_positions.weight", (20, width)
        layer = f"{stack}.layers.0"
        layers |= {f"{stack}.layer_norm": (width,), f"{layer}.final_layer_norm": (width,)}
        layers |= {f"{layer}.fc1": (32, width), f"{layer}.fc2": (width, 32)}
        for name in attentions:
            layers[f"{layer}.{name}_layer_norm"] = (width,)
            layers |= {f"{layer}.{name}.{part}_proj": (width, width) for part in ("q", "k", "v", "out")}
    for name, shape in layers.items():
        yield f"{name}.weight", shape
        if not name.endswith("k_proj"):
            yield f"{name}.bias", shape[:1]


def write_miniature(folder):
    numbers, index, data = np.random.default_rng(0), {}, b""
    for name, shape in shapes():
        tensor = numbers.normal(size=shape).astype("<f4").tobytes()
        index[f"model.{name}"] = {"shape": shape, "data_offsets": [len(data), len(data) + len(tensor)]}
        data += tensor
    header = json.dumps(index).encode()
    (folder / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + data)
    sizes = {f"{side}_{part}": 1 for side in ("encoder", "decoder") for part in ("layers", "attention_heads")}
    files = {
        "config": sizes | {"vocab_size": SIZE},
        "generation_config": {
            "suppress_tokens": [1],
            "begin_suppress_tokens": [3],
            "alignment_heads": [[0, 0]],
            "lang_to_id": {"<|en|>": 5},
        },
        "tokenizer": {
            "model": {"vocab": {word: number for number, word in enumerate(WORDS)}},
            "added_tokens": [{"id": n, "content": f"<|{name}|>"} for n, name in enumerate(SPECIAL, 3)],
        },
    }
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))


def test_the_converted_folder_runs_in_ctranslate2(tmp_path):
    write_miniature(tmp_path)
    target = tmp_path / "converted"
    target.mkdir()
    convert(tmp_path, target)
    names = {path.name for path in target.iterdir()}
    assert names == {"model.bin", "config.json", "vocabulary.json", "tokenizer.json"}
    assert json.loads((target / "vocabulary.json").read_text())[-3:] == ["<|0.00|>", "<|0.02|>", "<|0.04|>"]
    model = ctranslate2.models.Whisper(str(target), intra_threads=1)
    assert model.compute_type.startswith("int8")
    features = ctranslate2.StorageView.from_array(np.ones((1, 80, 40), np.float32))
    (result,) = model.generate(features, [[4, 5, 6, 8]], beam_size=1, max_length=10)
    assert result.sequences_ids[0] and 1 not in result.sequences_ids[0]


def converted(source, name):
    (target := source / name).mkdir()
    convert(source, target)
    return Weights(target / "model.bin")


@pytest.mark.parametrize("kind", ["int8", "int16", "float16", "int8_float16"])
def test_weights_are_read_however_a_users_own_model_stores_them(tmp_path, monkeypatch, kind):
    write_miniature(tmp_path)
    optimize = WhisperSpec.optimize
    monkeypatch.setattr(WhisperSpec, "optimize", lambda spec, quantization: optimize(spec, "float32"))
    exact = converted(tmp_path, "exact")
    monkeypatch.setattr(WhisperSpec, "optimize", lambda spec, quantization: optimize(spec, kind))
    stored = converted(tmp_path, "stored")
    for name in ("decoder/projection/weight", "encoder/layer_0/ffn/linear_0/weight"):
        matrix, scales = stored.rounded(name)
        np.testing.assert_allclose(matrix * scales[:, None], exact.floats(name), atol=0.03)
    for name in ("encoder/conv1/weight", "decoder/layer_norm/gamma"):
        np.testing.assert_allclose(stored.floats(name), exact.floats(name), atol=0.03)
