"""What a bot can set about its boundaries."""

from typing import Literal

from pydantic import Field

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.settings import Settings

_DEFAULT_RATE = 0.1
_OTHER_INTENTS = "default"


class BoundarySettings(Settings):
    false_rejection_rate: float | dict[str, float] = Field(
        _DEFAULT_RATE,
        description="The share of valid questions that may be rejected, between 0 and 1. "
        "A higher rate catches more unknown questions. It may be a mapping from intents to "
        "rates, with `default` for the rest.",
    )
    boundary: Literal["neighbours", "sphere"] = Field(
        "neighbours",
        description="`neighbours` measures to an intent's nearest examples and its centre. "
        "`sphere` is MVDB's boundary, and catches fewer unknown questions.",
    )
    neighbours: int = Field(
        5, ge=1, description="How many nearest examples are averaged. The nearer count more."
    )
    tie_margin: float = Field(
        0.05,
        ge=0,
        lt=1,
        description="A message whose two best confidences are closer than this is ambiguous.",
    )
    exact_match: bool = Field(
        True, description="Whether a text listed under exactly one intent always parses to it."
    )

    def model_post_init(self, context: object, /) -> None:
        super().model_post_init(context)
        rates = self.false_rejection_rate
        for rate in rates.values() if isinstance(rates, dict) else [rates]:
            if not 0 < rate < 1:
                raise MvdbError(
                    f"'false_rejection_rate' cannot be {rate:g}: give a share between 0 and 1."
                )

    @property
    def intents_with_own_rate(self) -> set[str]:
        rates = self.false_rejection_rate
        return set(rates) - {_OTHER_INTENTS} if isinstance(rates, dict) else set()

    def rate_of(self, *names: str) -> float:
        """The rate of the first of `names` that has its own, or else the default."""
        rates = self.false_rejection_rate
        if not isinstance(rates, dict):
            return rates
        return next((rates[n] for n in (*names, _OTHER_INTENTS) if n in rates), _DEFAULT_RATE)
