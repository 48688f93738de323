"""What a bot can set about its dialogue."""

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field, validator

from rasa_mvdb.dialogue.service_hours import parse_hours
from rasa_mvdb.settings import Settings


class DialogueSettings(Settings):
    starter_phrases: bool = Field(
        True, description="Whether the shipped urgent and ask-for-a-person lists apply."
    )
    urgent_phrases: dict[str, list[str]] = Field(
        {}, description="More urgent phrases, as lists under a category such as `self_harm`."
    )
    urgent_exceptions: list[str] = Field(
        [], description="Phrases inside which an urgent phrase does not count."
    )
    urgent_intents: list[str] = Field([], description="Intents that are emergencies.")
    restricted_intents: list[str] = Field([], description="Intents that only a person may answer.")
    person_phrases: list[str] = Field([], description="More phrases that ask for a person.")
    own_handoff_intents: list[str] = Field(
        [], description="Intents that ask for a person, and that the bot's own rules hand over."
    )
    handoff_after: int = Field(
        2, ge=1, description="How many unknown turns in a row lead to a handoff."
    )
    near_miss_ratio: float = Field(
        1.1, ge=1, description="A rejected message within this many radii is a near miss."
    )
    did_you_mean: bool = Field(True, description="Whether a near miss gets a question back.")
    free_text_slots: list[str] = Field(
        [], description="Form slots whose answer may itself be a question."
    )
    handoff_route: Literal["none", "webhook", "broker"] = Field(
        "none",
        description="How a handoff reaches a person: `webhook` through our action, `broker` if "
        "your own service watches Rasa's events.",
    )
    handoff_channels: list[str] = Field(
        [], description="Channels that route handoffs themselves, from a custom message."
    )
    handoff_timeout: float = Field(
        600, gt=0, description="Seconds without a word from a person before the bot comes back."
    )
    send_transcript: bool = Field(
        False, description="Whether the webhook also gets the conversation's messages."
    )
    service_hours: list[str] = Field(
        [], description="When people are there, such as `mon-fri 08:00-17:30`. Empty is always."
    )
    timezone: str | None = Field(
        None, description="The zone of `service_hours`, such as `Asia/Shanghai`."
    )

    @validator(
        "urgent_exceptions",
        "urgent_intents",
        "restricted_intents",
        "person_phrases",
        "own_handoff_intents",
        "free_text_slots",
        "handoff_channels",
        "service_hours",
        pre=True,
    )
    def _one_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value or []

    @validator("service_hours", each_item=True)
    def _readable_hours(cls, line: str) -> str:
        parse_hours(line)
        return line

    @validator("timezone", always=True)
    def _known_zone(cls, zone: str | None, values: dict[str, object]) -> str | None:
        # Servers mostly run on UTC, so a default would silently shift a clinic's day.
        if zone or values.get("service_hours"):
            try:
                ZoneInfo(zone or "")
            except (KeyError, ValueError, OSError):
                raise ValueError(
                    f"'timezone' cannot be {zone!r}: service_hours needs one such as Asia/Shanghai"
                ) from None
        return zone
