"""The command that builds the screen's weights."""

from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np
import torch

from rasa_mvdb.compat.tokenizer import encoder_of
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.encoder_files import encoder_folder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.safety.labels import PLEA
from rasa_mvdb.safety.ngrams import NgramModel
from rasa_mvdb.safety.screen import BUNDLE, MOST_TOKENS, WEIGHTS
from rasa_mvdb.storage import Bundle, pack
from training.commands import data_argument
from training.safety.lessons import REPEATS, Lessons
from training.safety.network import Network, fit_network
from training.safety.ngram_fit import fit_ngrams
from training.safety.sets import NONE, Sets, training_sets
from training.safety.variations import Variations, as_read
from training.safety.vocabulary import smaller_vocabulary

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_DEPTH, _VOCABULARY = 5, 12_000
"""As much as fits in 15 MB."""
_LEARNING_RATE = 2e-4


@click.command()
@data_argument
@click.option("--epochs", default=3, show_default=True)
@click.option("--out", type=Path, default=WEIGHTS, help="[default: the package's weights]")
def main(data: Path, epochs: int, out: Path) -> None:
    """Train the safety screen, in about half an hour on two cores."""
    sets = training_sets(data)
    variations = Variations(sets)
    texts = [as_read(message) for messages in sets.values() for message in messages]
    ngrams = _ngram_model(sets, variations)
    spec, rows = smaller_vocabulary(encoder_folder(ENCODER), texts, _VOCABULARY)
    encode, _ = encoder_of(spec)

    torch.manual_seed(0)
    network = Network.cut_from(Encoder(ENCODER), _DEPTH, rows, MOST_TOKENS)
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    fit_network(network, Lessons(sets, variations, encode), epochs, _LEARNING_RATE)
    files = {
        "ngrams.safetensors": pack({"weights": ngrams.weights.astype(np.float16)}),
        "tokenizer.json": spec.encode(),
        "onnx": _exported(network.cpu(), (encode(text, True) for text in texts[::300])),
    }
    Bundle({"ngram_bias": ngrams.bias}, files).save(out, BUNDLE)


def _ngram_model(sets: Sets, variations: Variations) -> NgramModel:
    rows = [
        (text, message.label != NONE, repeats)
        for name, repeats in REPEATS.items()
        for message in sets[name]
        for text in (as_read(message), variations.of(message))
    ]
    rows += [(as_read(m), False, 1) for m in sets["replies"] if m.label != PLEA]
    texts, urgent, weights = zip(*rows, strict=True)
    return fit_ngrams(texts, urgent, weights)


def _exported(network: Network, samples: Iterable[list[int]]) -> bytes:
    inputs = [{"ids": np.array(ids[:MOST_TOKENS])} for ids in samples]
    return export_int8(network, ["odds", "categories", "replies"], inputs)


if __name__ == "__main__":
    main()
