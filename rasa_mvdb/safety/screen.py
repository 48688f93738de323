"""The learned screen. N-grams read everything, and a small network reads what worries them."""

from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
from scipy.special import expit, softmax

from rasa_mvdb.compat.tokenizer import encoder_of
from rasa_mvdb.runtime.session import Session
from rasa_mvdb.safety.labels import CATEGORIES, REPLY_KINDS
from rasa_mvdb.safety.ngrams import NgramModel
from rasa_mvdb.storage import Bundle, unpack

WEIGHTS, BUNDLE = Path(__file__).with_name("weights"), "screen"
MOST_TOKENS = 128
_MOST_PASSAGES = 3
GATE, GATE_FOR_TURNS = -2.5, -1.0
"""Below these log-odds from the n-grams, the network is not asked. Most messages are. Turns that
are read together have each passed the first gate already."""
_NETWORK_SHARE = 0.5
_OUT_OF_CONTEXT = 2.0
"""What a clause's log-odds lose for being read alone, since the rest may explain it."""
_CLAUSE = regex.compile(r"(?:[^\s,.!?;。]|(?<=\p{ASCII}) (?=\p{ASCII}))+")
_SHIFT = 0.05
"""Puts the balance that was chosen on dev rows at a score of 0.5."""


class Finding(NamedTuple):
    score: float
    category: str


class Screen:
    """All methods take spelled text."""

    def __init__(self, bundle: Bundle) -> None:
        weights = unpack(bundle.files["ngrams.safetensors"])["weights"]
        self.ngrams = NgramModel(weights.astype(np.float32), bundle.values["ngram_bias"])
        self._encode, _ = encoder_of(bundle.files["tokenizer.json"].decode())
        self._network = Session(bundle.files["onnx"], threads=1)

    def read(self, text: str, gate: float) -> Finding:
        odds, category = self.odds(text, gate)
        return Finding(float(expit(odds + _SHIFT)), category)

    def odds(self, text: str, gate: float = GATE) -> tuple[float, str]:
        """The log-odds and category of the most alarming passage."""
        passages = self.ngrams.passages(text, _MOST_PASSAGES)
        return max(self._weigh(*passage, gate) for passage in passages)

    def reply_kinds(self, text: str) -> dict[str, float]:
        """How likely each kind is, for a message that follows an alarm."""
        [(passage, _)] = self.ngrams.passages(text, 1)
        chances = softmax(self.run_network(passage)["replies"])
        return dict(zip(REPLY_KINDS, chances.tolist(), strict=True))

    def run_network(self, passage: str) -> dict[str, np.ndarray]:
        return self._network.run({"ids": np.array(self._encode(passage, True)[:MOST_TOKENS])})

    def _weigh(self, passage: str, ngram_odds: float, gate: float) -> tuple[float, str]:
        """Ordinary talk around an emergency soothes both readers, so its clause is read alone."""
        clauses = {*_CLAUSE.findall(passage)} - {passage}
        scored = sorted(self.ngrams.passages(clause, 1)[0] for clause in clauses)
        clause, clause_odds = max(scored, key=itemgetter(1), default=("", 0))
        if ngram_odds < gate and clause_odds <= 0:
            return ngram_odds, CATEGORIES[-1]
        whole = self._blend(passage, ngram_odds)
        if whole[0] > 0 or clause_odds <= 0:
            return whole
        odds, category = self._blend(clause, clause_odds)
        return max(whole, (odds - _OUT_OF_CONTEXT, category))

    def _blend(self, passage: str, ngram_odds: float) -> tuple[float, str]:
        outputs = self.run_network(passage)
        odds = ngram_odds + _NETWORK_SHARE * (float(outputs["odds"][0]) - ngram_odds)
        return odds, CATEGORIES[outputs["categories"].argmax()]


@cache
def shipped_screen() -> Screen:
    return Screen(Bundle.load(WEIGHTS, BUNDLE))
