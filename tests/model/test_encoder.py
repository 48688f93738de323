import json
import shutil

import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.encoder_files import encoder_folder
from rasa_mvdb.runtime.graphs import run_trunk, tree_inputs
from rasa_mvdb.runtime.sentence_tree import Branch, SentenceTree
from rasa_mvdb.runtime.session import Session
from tests.support.encoders import make_encoder

FAMILIES = ["bert", "electra", "roberta", "xlm-roberta", "mpnet", "distilbert"]


@torch.no_grad()
def hidden(encoder, tree, depth):
    inputs = {name: torch.from_numpy(value[None]) for name, value in tree_inputs(tree).items()}
    return encoder.trunk(depth)(inputs["ids"], inputs["positions"], inputs["visible"])[0]


@pytest.mark.parametrize("name", [*FAMILIES, "google-bert/bert-base-chinese"])
def test_with_no_facts_the_masked_encoder_is_the_plain_one(name, tmp_path):
    name = make_encoder(tmp_path, name) if name in FAMILIES else name
    encoder = Encoder(name)
    tree = encoder.tree_builder(64).build(
        LinkedText.unlinked("感冒咳嗽应该挂什么科，做胃镜一共要多少钱")
    )
    plain = AutoModel.from_pretrained(encoder_folder(name))(torch.tensor([tree.ids]))[0][0]
    assert torch.allclose(hidden(encoder, tree, encoder.frozen_depth(0)), plain, atol=1e-4)


@pytest.mark.parametrize("family", ["bert", "roberta", "mpnet"])
def test_a_fact_is_encoded_as_if_it_followed_its_entity(family, tmp_path):
    encoder = Encoder(make_encoder(tmp_path, family))
    hung = hidden(encoder, SentenceTree([20, 21, 30, 31], [], [Branch(0, 2, [40, 41])]), 1)
    inline = hidden(encoder, SentenceTree([20, 21, 40, 41], [], []), 1)
    assert torch.allclose(hung[4:], inline[2:], atol=1e-5)


def test_a_hidden_fact_changes_no_other_token_within_any_layer(tiny_encoder):
    encoder = Encoder(tiny_encoder)
    tree = SentenceTree([0, 20, 21, 22, 2], [], [Branch(1, 2, [30, 31]), Branch(3, 4, [32])])
    inputs = {name: torch.from_numpy(value[None]) for name, value in tree_inputs(tree).items()}
    before = torch.randn(1, 8, encoder.width)
    after = before.clone()
    after[0, 5:7] = torch.randn(2, encoder.width)
    for layers in (encoder.trunk(1).layers, encoder.top(1).eval()):
        outputs = [layers(x, inputs["positions"], inputs["visible"])[0] for x in (before, after)]
        changed = (outputs[0] != outputs[1]).any(dim=1)
        assert changed.nonzero().flatten().tolist() == [1, 5, 6]


@pytest.mark.parametrize("family", ["bert", "mpnet"])
@pytest.mark.parametrize("depth", [0, 2])
def test_the_exported_trunk_agrees_at_any_length(family, depth, tmp_path):
    encoder = Encoder(make_encoder(tmp_path, family))
    session = Session(encoder.exported_trunk(depth))
    for length in (3, 40):
        tree = SentenceTree(list(range(10, 10 + length)), [], [Branch(1, 2, [7, 8])])
        served = torch.from_numpy(run_trunk(session, tree)).float()
        assert torch.cosine_similarity(served, hidden(encoder, tree, depth)).min() > 0.99


def test_all_layers_can_train_but_no_more(tiny_encoder):
    encoder = Encoder(tiny_encoder)
    assert encoder.frozen_depth("all") == 0
    with pytest.raises(MvdbError, match="has 2 layers"):
        encoder.frozen_depth(3)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"model_type": "gpt2"}, "its kind is gpt2"), ({"num_hidden_layers": 3}, "its weights lack")],
)
def test_an_encoder_that_would_give_wrong_vectors_is_refused(tiny_encoder, tmp_path, change, cause):
    config = shutil.copytree(tiny_encoder, tmp_path / "other") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(MvdbError, match=cause):
        Encoder(str(config.parent))


def test_a_checkpoint_without_a_pooler_loads(tmp_path):
    config = AutoConfig.from_pretrained(make_encoder(tmp_path, "roberta"))
    AutoModelForMaskedLM.from_config(config).save_pretrained(tmp_path)
    assert Encoder(str(tmp_path)).width == 32


def test_a_folder_without_a_vocabulary_is_refused_with_what_it_needs(tiny_encoder, tmp_path):
    unwanted = shutil.ignore_patterns("tokenizer.json", "vocab.txt")
    with pytest.raises(MvdbError, match=r"the folder needs tokenizer\.json or vocab\.txt"):
        Encoder(str(shutil.copytree(tiny_encoder, tmp_path / "other", ignore=unwanted)))


def test_code_that_comes_with_an_encoder_never_runs(tmp_path):
    make_encoder(tmp_path)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for file, kinds in (
        ("config.json", {"AutoConfig": "own.Config", "AutoModel": "own.Model"}),
        ("tokenizer_config.json", {"AutoTokenizer": [None, "own.Tokenizer"]}),
    ):
        content = json.loads((tmp_path / file).read_text())
        (tmp_path / file).write_text(json.dumps(content | {"auto_map": kinds}))
    assert Encoder(str(tmp_path)).width == 32
    assert not (tmp_path / "ran").exists()
