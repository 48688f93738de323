"""Finds a pretrained encoder's files, in a folder or on the hub."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import snapshot_download

from rasa_mvdb.cache import digest, file_digest
from rasa_mvdb.errors import MvdbError, first_line

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "sentencepiece.bpe.model")
_OTHERS = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "sentencepiece.bpe.model",
)
_MODULES, _POOLING, _PROMPTS = (
    "modules.json",
    "1_Pooling/config.json",
    "config_sentence_transformers.json",
)


class Conventions(NamedTuple):
    """How a sentence encoder was trained to be read."""

    pools_first_token: bool
    prompt: str


def cannot_load(name: str, cause: str) -> MvdbError:
    return MvdbError(
        f"cannot load the encoder '{name}' ({cause}). Set `model_name` to the folder or hub name "
        "of a BERT-style model, or HF_ENDPOINT to a hub mirror that you can reach."
    )


def encoder_folder(name: str) -> Path:
    """A downloaded copy is used as it is, so retraining needs no network and stays repeatable."""
    if Path(name).is_dir():
        if lacking := _lacking(Path(name)):
            raise cannot_load(name, f"the folder needs {lacking}")
        return Path(name)
    for offline, weights in [(True, _WEIGHTS[0]), *((False, weights) for weights in _WEIGHTS)]:
        try:
            wanted = [*_OTHERS, _MODULES, _POOLING, _PROMPTS, weights]
            folder = Path(snapshot_download(name, allow_patterns=wanted, local_files_only=offline))
        except (OSError, ValueError) as error:
            cause = first_line(error)[:100]
            if not offline:
                break
        else:
            # The hub's cache may hold only what another program fetched.
            if not (lacking := _lacking(folder)):
                return folder
            cause = f"it has no {lacking}"
    raise cannot_load(name, cause)


def is_sentence_encoder(name: str) -> bool:
    return name.startswith("sentence-transformers/") or (encoder_folder(name) / _MODULES).is_file()


def conventions(name: str) -> Conventions:
    def read(file: str) -> dict[str, Any]:
        path = encoder_folder(name) / file
        try:
            return dict(json.loads(path.read_bytes())) if path.is_file() else {}
        except (ValueError, TypeError):
            raise cannot_load(name, f"its {file} is not a JSON object") from None

    pooling, settings = read(_POOLING), read(_PROMPTS)
    prompt = (settings.get("prompts") or {}).get(settings.get("default_prompt_name") or "query")
    # The first E5 models tell of theirs only in prose.
    usual = "query: " if re.search(r"\be5\b", Path(name).name.lower()) else ""
    first = pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls"
    return Conventions(bool(first), prompt or usual)


def encoder_digest(name: str) -> str:
    folder = encoder_folder(name)
    paths = [folder / file for file in (*_WEIGHTS, *_OTHERS) if (folder / file).is_file()]
    digests = [_digest(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return digest(digests)


@lru_cache(maxsize=64)
def _digest(path: Path, *_version: int) -> str:
    # One training asks several times, and the weights are hundreds of megabytes.
    return file_digest(path)


def _lacking(folder: Path) -> str | None:
    needs = (("config.json",), _WEIGHTS, _VOCABULARIES)
    unmet = (files for files in needs if not any((folder / file).is_file() for file in files))
    return next(map(" or ".join, unmet), None)
