"""What a bot can set about its safety net."""

from pydantic import Field

from rasa_mvdb.settings import Settings


class SafetySettings(Settings):
    starter_phrases: bool = Field(
        True,
        description="Whether the shipped screen, urgent phrases and ask-for-a-person list apply.",
    )
    urgent_threshold: float = Field(
        0.5,
        gt=0,
        le=1,
        description="The screen's score above which a message is urgent. Lower misses fewer "
        "emergencies and gives more false alarms.",
    )
    urgent_phrases: dict[str, list[str]] = Field(
        {}, description="More urgent phrases, as lists under a category such as `self_harm`."
    )
    urgent_exceptions: list[str] = Field(
        [], description="Phrases that are no sign of an emergency. The rest of a message is read."
    )
