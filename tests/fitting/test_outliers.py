import logging

import numpy as np

from rasa_mvdb.examples.example import Example
from rasa_mvdb.fitting.network import fit_network
from rasa_mvdb.model.settings import NetworkSettings

PRICES = [f"{a}{b}多少钱" for a in "你我这做看" for b in "天次个药每"]
STRAY = "the pharmacy closes at nine"
EXAMPLES = [Example(text, "ask_price") for text in (*PRICES[:19], STRAY)]
EXAMPLES += [Example(text, "ask_hours") for text in ("几点开门", "几点下班", "晚上到几点", "abc")]


def test_the_stray_example_is_dropped_from_training_and_still_calibrates(tiny_encoder, caplog):
    settings = NetworkSettings(
        model_name=tiny_encoder, background_questions=False, outlier_share=0.25
    )
    with caplog.at_level(logging.DEBUG, "rasa_mvdb"):
        evidence = fit_network(EXAMPLES, settings, "xx").evidence
    texts = np.array([e.text for e in sorted(EXAMPLES, key=lambda e: (e.intent, e.text))])
    dropped = set(texts[~evidence.runs[-1].trained])
    assert len(dropped) == 5
    assert STRAY in dropped <= {*PRICES, STRAY}
    assert (np.sum([run.held_out for run in evidence.runs], axis=0) == 1).all()
    assert [r.levelname for r in caplog.records if STRAY in r.getMessage()] == ["DEBUG"]
