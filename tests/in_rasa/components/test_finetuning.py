import numpy as np
import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_mvdb.detector import fitting
from rasa_mvdb.detector.checkpoint import Checkpoint
from tests.support.encoders import make_encoder
from tests.support.project import Bot, intent_block


def test_the_served_network_goes_on_and_the_boundaries_are_set_anew(project, monkeypatch):
    first, starts = project.train(), []
    train = fitting._Fit.train

    def record(fit, trained, start, epochs, title):
        starts.append((start is not None, epochs))
        return train(fit, trained, start, epochs, title)

    monkeypatch.setattr(fitting._Fit, "train", record)
    project.nlu.append(intent_block("ask_price", ["花费是多少", "检查费呢"]))
    tuned = project.train(model_to_finetune=str(first), finetuning_epoch_fraction=0.25)
    # The first model has seen what the folds hold out, so they start afresh.
    assert starts == [(False, 4)] * 4 + [(True, 1)]
    before, after = (Bot(archive).parse("检查花费是多少")["mvdb"] for archive in (first, tuned))
    assert after["nearest_intent"] == "ask_price"
    assert after["radius"] != before["radius"]


def test_another_encoder_is_refused(project):
    (folder := project.folder / "encoder").mkdir()
    project.classifier["model_name"] = make_encoder(folder)
    first = project.train()
    make_encoder(folder, seed=1)
    with pytest.raises(InvalidConfigException, match="Train without --finetune"):
        project.train(model_to_finetune=str(first))


def test_a_large_set_holds_out_nothing_that_the_network_has_seen():
    keys, usual = np.array(list("abcdefgh")), np.array([0, 1, 1, 1, 1, 1, 0, 1], bool)
    earlier = Checkpoint(b"", "", 5, trained=list("abcd"), held_out=list("ef"))
    [mask] = earlier.keeping_its_split([usual], keys, np.zeros(8, int))
    assert "".join(keys[~mask]) == "efg"
    assert earlier.has_seen(keys[~usual])
    assert not earlier.has_seen(keys[~mask])
