"""What a bot's verdicts on labelled messages add up to."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rasa_mvdb.analysis.masking import masked
from rasa_mvdb.analysis.metrics import Outcome, open_intent_metrics, rejection_by_label


@dataclass(frozen=True)
class Evaluation:
    texts: list[str]
    outcomes: list[Outcome]
    known: Collection[str]
    listed: int
    """How many of the messages are training examples."""
    coordinates: np.ndarray
    placed: Sequence[int]
    """The messages that `coordinates` has a row for."""

    def is_right(self, outcome: Outcome) -> bool:
        return outcome.answer == (outcome.gold if outcome.gold in self.known else None)

    def summary(self) -> dict[str, Any]:
        wrong = [(t, o) for t, o in self._pairs if not self.is_right(o)]
        confusions = Counter((o.gold, o.answer) for _, o in wrong if o.answer)
        # The worst answers lie deepest inside a boundary, and the worst rejections farthest out.
        wrong.sort(key=lambda pair: -pair[1].score if pair[1].rejected else pair[1].score)
        return {
            "metrics": open_intent_metrics(self.outcomes, self.known),
            "labels": {
                label: {"known": label in self.known, "messages": total, "rejected": rejected}
                for label, (rejected, total) in rejection_by_label(self.outcomes).items()
            },
            "training_examples": self.listed,
            "confusions": [
                {"label": label, "answer": answer, "messages": count}
                for (label, answer), count in confusions.most_common()
            ],
            "wrong_answers": [_mistake(t, o) for t, o in wrong if not o.rejected],
            "wrong_rejections": [_mistake(t, o) for t, o in wrong if o.rejected],
        }

    def changes_since(self, earlier: Sequence[Outcome]) -> list[dict[str, Any]]:
        """Those for the worse come first. An answer of None is a rejection."""
        changes = [
            {
                "text": masked(text),
                "label": now.gold,
                "before": before.answer,
                "now": now.answer,
                "change": ("worse", "still wrong", "better")[
                    1 + self.is_right(now) - self.is_right(before)
                ],
            }
            for (text, now), before in zip(self._pairs, earlier, strict=True)
            if before.answer != now.answer
        ]
        return sorted(changes, key=lambda row: str(row["change"]), reverse=True)

    @property
    def _pairs(self) -> list[tuple[str, Outcome]]:
        return list(zip(self.texts, self.outcomes, strict=True))


def _mistake(text: str, outcome: Outcome) -> dict[str, Any]:
    score = outcome.score if outcome.was_measured else None
    return {
        "text": masked(text),
        "label": outcome.gold,
        "nearest_intent": outcome.guess,
        "score": score,
    }
