"""The models that `cqd setup` knows: their sources, checksums and preparation."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from cqd.models.archive import unzip
from cqd.models.download import Download

_VOSK = "vosk-model-small-en-us-0.15"
_VOICE = "en_US-ljspeech-medium"
# Each file's SHA-256 and size.
_VOSK_FILES = {
    f"{_VOSK}.zip": ("30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498", 41_000_000)
}
_WHISPER_FILES = {
    "config.json": ("b5366317df280f79e6cc366f259f379674f81a8721d458acf2e00680ccb10b1d", 1937),
    "generation_config.json": ("38744c19d5cede6ff4dab5079c6d6ddc02ca726960bbef208fb602ad5a030eab", 1621),
    "tokenizer.json": ("5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0", 2_405_679),
    "model.safetensors": ("db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad", 151_060_136),
}
_WHISPER_BASE_FILES = {
    "config.json": ("160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76", 1937),
    "generation_config.json": ("c5750f05d94777579e00ce26ef65e5d87c108439f90e3ac519df2587b9d5d41f", 1531),
    "tokenizer.json": _WHISPER_FILES["tokenizer.json"],
    "model.safetensors": ("d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5", 290_401_888),
}
_VOICE_FILES = {
    f"{_VOICE}.onnx.json": ("141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860", 4972),
    f"{_VOICE}.onnx": ("6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22", 63_531_379),
}


@dataclass(frozen=True)
class Installable:
    """One model. `prepare(source, target)` makes its folder from the downloaded files."""

    name: str
    title: str
    downloads: tuple[Download, ...]
    prepare: Callable[[Path, Path], None]
    modules: tuple[str, ...]  # The libraries that prepare and run it,
    package: str  # and what to install to get those.
    without: str  # What its absence means for the user.


def catalogue() -> dict[str, Installable]:
    """Return every model by name, in the order to set them up: Vosk is not needed once Whisper is there."""
    hub = _hub()
    vosk = Installable(
        name="vosk",
        title=_VOSK,
        downloads=_downloads("https://alphacephei.com/vosk/models/", _VOSK_FILES),
        prepare=lambda source, target: unzip(source / f"{_VOSK}.zip", target),
        modules=("vosk",),
        package="vosk",
        without="cqd listens with the built-in PocketSphinx, unless it has Whisper and room for it",
    )
    whisper = Installable(
        name="whisper",
        title="openai/whisper-tiny.en",
        downloads=_downloads(f"{hub}/openai/whisper-tiny.en/resolve/main/", _WHISPER_FILES),
        prepare=_convert_whisper,
        modules=("ctranslate2", "onnx", "onnxruntime"),
        package="cqd[whisper]",
        without="cqd listens with Vosk or PocketSphinx alone, and mishears more names",
    )
    voices = f"{hub}/rhasspy/piper-voices/resolve/main"
    piper = Installable(
        name="piper",
        title=_VOICE,
        downloads=_downloads(f"{voices}/en/en_US/ljspeech/medium/", _VOICE_FILES),
        prepare=_copy_voice,
        modules=("piper",),
        package="cqd[piper]",
        without="cqd speaks with espeak-ng, which sounds robotic",
    )
    return {model.name: model for model in (whisper, vosk, piper)}


def whisper_sizes() -> dict[str, Installable]:
    """Return the models that can fill the folder `whisper`, one at a time."""
    tiny = catalogue()["whisper"]
    files = _downloads(f"{_hub()}/openai/whisper-base.en/resolve/main/", _WHISPER_BASE_FILES)
    return {"tiny.en": tiny, "base.en": replace(tiny, title="openai/whisper-base.en", downloads=files)}


def _hub() -> str:
    """HF_ENDPOINT names a mirror of Hugging Face, as is usual."""
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def _downloads(folder: str, files: dict[str, tuple[str, int]]) -> tuple[Download, ...]:
    return tuple(Download(folder + name, sha256, size) for name, (sha256, size) in files.items())


def _convert_whisper(source: Path, target: Path) -> None:
    from cqd.models.whisper import convert

    convert(source, target)


def _copy_voice(source: Path, target: Path) -> None:
    for name in _VOICE_FILES:
        shutil.copyfile(source / name, target / name)
