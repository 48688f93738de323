from unittest.mock import Mock

import numpy as np
import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_mvdb.fitting import tuning
from rasa_mvdb.fitting.checkpoint import Checkpoint
from tests.support.encoders import make_encoder
from tests.support.project import Bot, intent_block


def test_the_network_goes_on_and_the_boundaries_are_set_anew(project, monkeypatch):
    project.classifier |= {"trainable_layers": 1, "epochs": 4, "learning_rate": 0.003}
    first = project.train()
    monkeypatch.setattr(tuning, "set_weights", resumed := Mock(wraps=tuning.set_weights))
    monkeypatch.setattr(tuning, "train_head", trained := Mock(wraps=tuning.train_head))
    project.nlu.append(intent_block("ask_price", ["花费是多少", "检查费呢"]))
    tuned = project.train(model_to_finetune=str(first), finetuning_epoch_fraction=0.25)
    assert (resumed.call_count, trained.call_args.args[3].epochs) == (1, 1)
    before, after = (Bot(archive).parse("检查花费是多少")["mvdb"] for archive in (first, tuned))
    assert after["nearest_intent"] == "ask_price"
    assert after["radius"] != before["radius"]


def test_a_small_bot_is_fitted_anew(project):
    first = project.train()
    project.nlu.append(intent_block("ask_price", ["花费是多少", "检查费呢"]))
    tuned = Bot(project.train(model_to_finetune=str(first))).parse("检查花费是多少")["mvdb"]
    assert tuned == project.bot().parse("检查花费是多少")["mvdb"]


def test_another_encoder_is_refused(project):
    (folder := project.folder / "encoder").mkdir()
    project.classifier |= {"model_name": make_encoder(folder), "trainable_layers": 1}
    first = project.train()
    make_encoder(folder, seed=1)
    with pytest.raises(InvalidConfigException, match="Train without --finetune"):
        project.train(model_to_finetune=str(first))


def test_a_large_set_holds_out_nothing_that_the_network_has_seen():
    keys, usual = np.array(list("abcdefgh")), np.array([1, 0, 0, 0, 0, 0, 1, 0], bool)
    earlier = Checkpoint(b"", "", 5, trained=list("abcd"), held_out=list("ef"))
    mask = earlier.keeping_its_split(usual, keys, np.zeros(8, int))
    assert "".join(keys[mask]) == "efg"
    assert earlier.has_seen(keys[usual])
    assert not earlier.has_seen(keys[mask])
