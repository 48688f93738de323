"""What a bot can set about the fallback, beyond its boundaries."""

from pydantic import Field

from rasa_mvdb.boundary.settings import BoundarySettings


class FallbackSettings(BoundarySettings):
    calibration_data: str | None = Field(
        None, description="Path of an NLU file of real labelled messages to calibrate on."
    )
    shadow: bool = Field(
        False, description="Whether to record each verdict in the `mvdb` block and change nothing."
    )
