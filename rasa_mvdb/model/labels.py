"""The system developer's view: the intent labels as one vector."""

from collections.abc import Sequence

import numpy as np
import torch

from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.attention import LabelAttention
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.settings import EncoderSettings
from rasa_mvdb.runtime.graphs import tree_inputs
from rasa_mvdb.runtime.sentence_tree import SentenceTree, TreeBuilder
from rasa_mvdb.storage import Bundle


def label_sentences(labels: Sequence[str], trees: TreeBuilder) -> list[SentenceTree]:
    """The labels joined by spaces, in as few sentences as fit the window."""
    sentences: list[SentenceTree] = []
    chunk: list[str] = []
    for label in labels:
        extended = trees.build(LinkedText.unlinked(" ".join([*chunk, label])))
        if chunk and not extended.cut:
            sentences[-1] = extended
            chunk.append(label)
        else:
            sentences.append(trees.build(LinkedText.unlinked(label)))
            chunk = [label]
    return sentences


@torch.no_grad()
def encode_labels(labels: Sequence[str], encoder: Encoder, trees: TreeBuilder) -> torch.Tensor:
    """MVDB's e: the mean over all label tokens of the pretrained encoder's last layer."""
    if not labels:
        return torch.zeros(encoder.width)
    whole = encoder.trunk(encoder.depth)
    tokens = []
    for sentence in label_sentences(labels, trees):
        inputs = {k: torch.from_numpy(v[np.newaxis]) for k, v in tree_inputs(sentence).items()}
        tokens.append(whole(inputs["ids"], inputs["positions"], inputs["visible"])[0])
    return torch.cat(tokens).mean(dim=0)


def export_label_view(labels: Sequence[str], settings: EncoderSettings, language: str) -> Bundle:
    """What `LabelView` serves from."""
    encoder = Encoder(settings.encoder_name(language))
    trees = encoder.tree_builder(settings.max_tokens)
    attention = LabelAttention(encode_labels(labels, encoder, trees))
    sample = {"hidden": np.ones((2, encoder.width), np.float32), "words": np.ones(2, bool)}
    return Bundle(
        {"trees": trees.arguments()},
        {
            "trunk.onnx": encoder.exported_trunk(encoder.depth),
            "attention.onnx": export_int8(attention, ["sentence", "attention"], [sample]),
        },
    )
