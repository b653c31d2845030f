"""Converts Hugging Face's Whisper weights to CTranslate2's int8 format, with NumPy alone."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]
_TIMESTAMP_STEP = 0.02


def convert(source: Path, target: Path) -> None:
    """Turn the safetensors model in `source` into a folder that faster-whisper can load too."""
    from ctranslate2.specs import WhisperSpec

    config, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_bytes())
        for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = _Weights(source / "model.safetensors")
    _fill_stack(spec.encoder, weights, "model.encoder")
    _fill_stack(spec.decoder, weights, "model.decoder")
    for name in ("conv1", "conv2"):
        _fill_linear(getattr(spec.encoder, name), weights, f"model.encoder.{name}")
    # Whisper ties these two. CTranslate2 notices, and stores the matrix once.
    embeddings = weights.read("model.decoder.embed_tokens.weight")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings

    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


class _Weights:
    """A safetensors file of 32-bit floats: a length, a JSON index, then the bare numbers."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self.index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._start = file.tell()

    def read(self, name: str) -> Tensor:
        entry = self.index[name]
        begin, end = entry["data_offsets"]
        numbers = np.fromfile(self._path, "<f4", (end - begin) // 4, offset=self._start + begin)
        return numbers.reshape(entry["shape"])


def _fill_stack(spec: Any, weights: _Weights, stack: str) -> None:
    spec.position_encodings.encodings = weights.read(f"{stack}.embed_positions.weight")
    _fill_norm(spec.layer_norm, weights, f"{stack}.layer_norm")
    for number, layer in enumerate(spec.layer):
        name = f"{stack}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{name}.self_attn", ["q k v", "out"])
        if stack.endswith("decoder"):
            _fill_attention(layer.attention, weights, f"{name}.encoder_attn", ["q", "k v", "out"])
        _fill_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{name}.fc2")


def _fill_attention(spec: Any, weights: _Weights, name: str, groups: list[str]) -> None:
    """CTranslate2 stacks the projections that share an input; `groups` says which."""
    _fill_norm(spec.layer_norm, weights, f"{name}_layer_norm")
    for linear, group in zip(spec.linear, groups, strict=True):
        _fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in group.split()))


def _fill_linear(spec: Any, weights: _Weights, *names: str) -> None:
    matrices = [weights.read(f"{name}.weight") for name in names]
    biases = [
        weights.read(f"{name}.bias")
        if f"{name}.bias" in weights.index
        else np.zeros(len(matrix), np.float32)  # The keys' projection has no bias.
        for name, matrix in zip(names, matrices, strict=True)
    ]
    spec.weight, spec.bias = np.concatenate(matrices), np.concatenate(biases)


def _fill_norm(spec: Any, weights: _Weights, name: str) -> None:
    spec.gamma, spec.beta = weights.read(f"{name}.weight"), weights.read(f"{name}.bias")


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    listed = [tokens[number] for number in range(len(tokens))]
    return listed + [f"<|{step * _TIMESTAMP_STEP:.2f}|>" for step in range(size - len(listed))]
