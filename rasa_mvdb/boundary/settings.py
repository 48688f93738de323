"""What a bot can set about its boundaries."""

from typing import Literal

from pydantic import Field

from rasa_mvdb.settings import Settings


class BoundarySettings(Settings):
    false_rejection_rate: float = Field(
        0.1,
        gt=0,
        lt=1,
        description="The share of valid questions that may be rejected, between 0 and 1. "
        "A higher rate catches more unknown questions.",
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
        0.1,
        ge=0,
        lt=1,
        description="A message whose two best confidences are closer than this is ambiguous.",
    )
    exact_match: bool = Field(
        True, description="Whether a text listed under exactly one intent always parses to it."
    )
    calibration_data: str | None = Field(
        None, description="Path of an NLU file of real labelled messages to calibrate on."
    )
