"""Our spans against those of the tokenizers release that transformers holds, which has its own."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from rasa_mvdb.compat.tokenizer import portable
from rasa_mvdb.runtime.tokens import Tokens
from rasa_mvdb.text import normalize

ENCODERS = [
    "google-bert/bert-base-chinese",
    "sentence-transformers/all-mpnet-base-v2",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
]
PIECES = [
    "头疼",
    "龘",
    "𠀀",
    " ",
    "ibuprofen",
    "é",
    "한국",
    "मुझे",
    "ꙮ",
    "38.5",
    "#",
    "，",
    "[SEP]",
    "a",
]


@cache
def tokenizers_of(name):
    loaded = AutoTokenizer.from_pretrained(name)
    spec = portable(loaded.backend_tokenizer.to_str())
    library = Tokenizer.from_str(spec)
    library.no_padding()
    library.encode_special_tokens = True
    return Tokens(spec, loaded.unk_token_id), library


@pytest.mark.parametrize("name", ENCODERS)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=8))
def test_spans_are_the_librarys(name, pieces):
    text = normalize("".join(pieces)).text
    tokens, library = tokenizers_of(name)
    expected = library.encode(text, add_special_tokens=False)
    assert tokens.spans(text, tokens.ids(text)) == expected.offsets
    assert tokens.start + tokens.ids(text) + tokens.end == library.encode(text).ids


def test_a_stored_tokenizer_is_spelled_as_rasas_release_reads_it():
    spec = {"model": {"type": "BPE", "merges": [["a", "b"]]}, "decoder": {"type": "Metaspace"}}
    stored = json.loads(portable(json.dumps(spec)))
    assert (stored["model"]["merges"], stored["decoder"]["add_prefix_space"]) == (["a b"], True)
