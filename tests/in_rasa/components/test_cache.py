import logging
import re

import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_mvdb.knowledge import rotate
from rasa_mvdb.model import settings, training
from tests.support.encoders import make_encoder
from tests.support.project import intent_block

NETWORK = {"MSAKBertClassifier", "AdaptiveBoundaryFallback"}


@pytest.fixture
def retrained(project, caplog):
    """Trains, and gives the names of our components that Rasa did not take from its cache."""

    def train():
        caplog.clear()
        with caplog.at_level(logging.INFO, logger="rasa"):
            project.train()
        started = set(re.findall(r"Starting to train component '(\w+)'", caplog.text))
        return started - {"JiebaTokenizer", "RulePolicy"}

    return train


def test_only_what_a_change_touches_retrains(project, retrained, monkeypatch):
    assert len(retrained()) == 5
    assert retrained() == set()

    project.fallback["false_rejection_rate"] = 0.2
    assert retrained() == {"AdaptiveBoundaryFallback"}

    project.graph_file.write_text(project.graph_file.read_text() + "肺炎\t症状\t头痛\n")
    assert retrained() >= {"KGEntityFeaturizer", *NETWORK}

    monkeypatch.setattr(rotate, "_learn", lambda *_: pytest.fail("RotatE ran again"))
    project.nlu.append(intent_block("ask_price", ["贵不贵"]))
    assert retrained() >= NETWORK


def test_editing_a_retrieval_response_trains_no_network(project, retrained, monkeypatch):
    project.nlu[0]["intent"] = "faq/price"
    project.domain["intents"].append("faq")
    project.domain["responses"]["utter_faq/price"] = [{"text": "十元"}]
    retrained()
    monkeypatch.setattr(training, "_descend", lambda *_: pytest.fail("a network trained again"))
    project.domain["responses"]["utter_faq/price"] = [{"text": "二十元"}]
    assert retrained() >= NETWORK


def test_a_boundary_is_never_paired_with_another_network(project):
    verdicts = []
    for attention in (True, False, True):
        project.classifier["multi_scale_attention"] = attention
        verdicts.append(project.bot().parse("看胃炎要多少钱")["mvdb"])
    assert verdicts[0] == verdicts[2] != verdicts[1]


def test_language_and_encoder_files_are_part_of_the_key(project, retrained, monkeypatch):
    folder = project.folder / "encoder"
    folder.mkdir()
    encoders = {"en": project.classifier.pop("model_name"), "de": make_encoder(folder, seed=1)}
    monkeypatch.setattr(settings, "_ENCODERS", encoders)
    monkeypatch.setattr("rasa_mvdb.fitting.question_model.train_head", lambda *_: None)
    project.tokenizer["name"], project.language = "WhitespaceTokenizer", "en"
    retrained()
    project.language = "de"
    assert retrained() == NETWORK
    make_encoder(folder, seed=2)
    assert retrained() == NETWORK


def test_the_pipeline_is_checked_on_a_cache_hit_too(project):
    project.pipeline = project.pipeline[:4]
    project.train()
    project.pipeline.pop()
    with pytest.raises(InvalidConfigException, match="standalone: true"):
        project.train()
