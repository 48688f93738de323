import json

import torch

from rasa_mvdb.fitting.question_model import QuestionModel
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import collate
from tests.support.encoders import make_encoder


def test_a_sentence_encoder_is_read_with_its_own_prompt_and_pooling(tmp_path, monkeypatch):
    from transformers import AutoModel, AutoTokenizer

    name = make_encoder(tmp_path)
    (tmp_path / "1_Pooling").mkdir()
    for file, content in {
        "modules.json": [],
        "1_Pooling/config.json": {"pooling_mode_cls_token": True},
        "config_sentence_transformers.json": {"prompts": {"query": "query: "}},
    }.items():
        (tmp_path / file).write_text(json.dumps(content))
    monkeypatch.setattr("rasa_mvdb.fitting.question_model.train_head", lambda *_: None)
    model, settings = QuestionModel(name, "zh"), NetworkSettings.read({})
    messages = model.frozen_layers(settings).encode([LinkedText.unlinked("几点开门")])
    ours = model.head(settings)(**collate(messages))[-1]

    inputs = AutoTokenizer.from_pretrained(name)("query: 几点开门", return_tensors="pt")
    theirs = AutoModel.from_pretrained(name)(**inputs).last_hidden_state[:, 0]
    assert torch.allclose(ours, theirs, atol=0.02)
