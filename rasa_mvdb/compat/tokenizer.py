"""Text to token ids, on tokenizers 1 and on the older releases that transformers needs."""

import json
from collections.abc import Callable
from typing import Any

import tokenizers

Encode = Callable[[str, bool], list[int]]
"""Takes a text, and whether to add the start and end marks."""


def encoder_of(spec: str) -> tuple[Encode, Callable[[int], str]]:
    """It neither pads nor cuts, and a typed "<s>" stays text. The second gives an id's token."""
    tokenizer: Any = tokenizers.Tokenizer.from_str(spec)
    options: dict[str, Any] = {}
    if hasattr(tokenizer, "compile"):
        tokenizer = tokenizer.compile()
        options = {"encode_special_tokens": True, "padding": None, "truncation": None}
    else:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True

    def encode(text: str, marks: bool) -> list[int]:
        return tokenizer.encode(text, add_special_tokens=marks, **options).ids

    return encode, tokenizer.id_to_token


def portable(spec: str) -> str:
    """The same `tokenizer.json` in the spelling that every release reads, for storing."""

    def respell(part: dict[str, Any]) -> dict[str, Any]:
        if part.get("type") == "BPE":
            part["merges"] = [m if isinstance(m, str) else " ".join(m) for m in part["merges"]]
        elif part.get("type") == "Metaspace":
            part.setdefault("add_prefix_space", part.get("prepend_scheme") != "never")
        return part

    return json.dumps(json.loads(spec, object_hook=respell), ensure_ascii=False)
