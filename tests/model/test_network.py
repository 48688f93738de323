import copy

import numpy as np
import pytest
import torch

from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model import training
from rasa_mvdb.model.delta import KindLearner, apply_delta
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.network import Head, Reader
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import collate, train_head
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.runtime.session import Session
from tests.support import clinic

CLASSES = np.repeat(np.arange(4), 6)
TEXTS = [text for texts in clinic.EXAMPLES.values() for text in texts]


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return Encoder(tiny_encoder)


@pytest.fixture(scope="module")
def encode(encoder, tmp_path_factory):
    graph = str(clinic.write_graph(tmp_path_factory.mktemp("graph")))
    knowledge = build_knowledge(
        KnowledgeSettings(knowledge_graph=graph, dimensions=4, graph_epochs=2)
    )

    def encode(texts, max_fact_tokens=16):
        frozen = FrozenLayers(encoder.exported_trunk(1), encoder.tree_builder(64, max_fact_tokens))
        return frozen.encode([knowledge.link(text) for text in texts])

    return encode


def reader(encoder):
    torch.manual_seed(0)
    labels = encode_labels(list(clinic.EXAMPLES), encoder, encoder.tree_builder(64))
    return Reader(encoder.top(1), encoder.output_scale, labels)


def trained_head(encoder, encode):
    head = Head(reader(encoder), encoder.top(1).requires_grad_(False), intents=4)
    train_head(head, encode(TEXTS), CLASSES, NetworkSettings(epochs=20, learning_rate=0.003), "")
    return head


@pytest.fixture(scope="module")
def head(encoder, encode):
    return trained_head(encoder, encode)


@torch.no_grad()
def z(head, messages):
    return head(**collate(messages))[2]


def test_each_precision_learns_the_intents_and_is_cached_apart(encoder, encode, monkeypatch):
    results = []
    for narrow in (False, True):
        monkeypatch.setattr(training, "multiplies_in_bfloat16", lambda narrow=narrow: narrow)
        logits = trained_head(encoder, encode)(**collate(encode(TEXTS)))[3]
        assert logits[:, :4].argmax(dim=1).tolist() == CLASSES.tolist()
        results.append(logits)
    assert not torch.equal(*results)


def test_training_learns_the_intents_and_moves_the_top_layer(head, encode, encoder):
    logits = head(**collate(encode(TEXTS)))[3]
    assert logits[:, :4].argmax(dim=1).tolist() == CLASSES.tolist()
    pretrained = encoder.top(1).blocks[0].widen.weight
    assert not torch.equal(head.reader.top.blocks[0].widen.weight, pretrained)
    assert torch.equal(head.untouched.blocks[0].widen.weight, pretrained)


def test_a_delta_gives_a_fresh_reader_what_was_learned(encoder, encode):
    learner, fresh, batch = KindLearner(reader(encoder), 4), reader(encoder), collate(encode(TEXTS))
    train_head(learner, encode(TEXTS), CLASSES, NetworkSettings(epochs=20, learning_rate=0.001), "")
    learned = learner.reader(**batch)[0]
    assert torch.cosine_similarity(fresh.eval()(**batch)[0], learned).min() < 0.9
    apply_delta(fresh, learner.delta())
    assert torch.cosine_similarity(fresh(**batch)[0], learned).min() > 0.999


def test_padding_and_neighbours_change_nothing(head, encode):
    messages = encode(TEXTS)
    alone = torch.cat([z(head, [message]) for message in messages])
    assert torch.allclose(z(head, messages), alone, atol=1e-4)


def test_the_served_head_agrees_with_the_trained_one(head, encode):
    session = Session(export_int8(head, head.outputs, [m.inputs() for m in encode(TEXTS[:4])]))
    for message, intent in zip(encode(TEXTS), CLASSES, strict=True):
        _, _, served, logits, _ = session.run(message.inputs()).values()
        assert torch.cosine_similarity(torch.from_numpy(served), z(head, [message])) > 0.995
        assert logits[:4].argmax() == intent


@pytest.mark.parametrize("part", ["facts", "labels", "multi-scale attention"])
def test_each_part_changes_the_result_when_removed(head, encode, part):
    head = copy.deepcopy(head)
    [message] = encode(["感冒头痛挂什么科"])
    whole = z(head, [message])
    if part == "facts":
        [message] = encode(["感冒头痛挂什么科"], max_fact_tokens=0)
    elif part == "labels":
        head.reader.label_attention.labels.zero_()
    else:
        head.reader.multi_scale = None
    assert (z(head, [message]) - whole).abs().max() > 0.01
