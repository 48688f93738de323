"""What a bot can set about its dialogue."""

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from rasa_mvdb.dialogue.service_hours import parse_hours
from rasa_mvdb.dialogue.state import HANDOFF_ACTION
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.safety.settings import SafetySettings


class DialogueSettings(SafetySettings):
    urgent_intents: list[str] = Field([], description="Intents that are emergencies.")
    urgent_lasts: float = Field(
        900, ge=0, description="Seconds after an emergency in which the bot follows it up."
    )
    restricted_intents: list[str] = Field([], description="Intents that only a person may answer.")
    person_phrases: list[str] = Field([], description="More phrases that ask for a person.")
    own_handoff_intents: list[str] = Field(
        [], description="Intents that ask for a person, and that the bot's own rules hand over."
    )
    handoff_after: int = Field(
        2, ge=1, description="How many unknown turns in a row lead to a handoff."
    )
    near_miss_ratio: float = Field(
        1.25, ge=1, description="A rejected message within this many radii is a near miss."
    )
    did_you_mean: bool = Field(True, description="Whether a near miss gets a question back.")
    free_text_slots: list[str] = Field(
        [], description="Form slots whose answer may itself be a question."
    )
    handoff_route: Literal["none", "webhook", "broker", "action"] = Field(
        "none",
        description="How a handoff reaches a person: `webhook` through our action, `broker` if "
        "your own service watches Rasa's events, `action` through one of yours.",
    )
    handoff_action: str | None = Field(None, description="Your own action, for the route `action`.")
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

    @property
    def delivering_action(self) -> str | None:
        return HANDOFF_ACTION if self.handoff_route == "webhook" else self.handoff_action

    def model_post_init(self, context: object, /) -> None:
        super().model_post_init(context)
        if (self.handoff_route == "action") != bool(self.handoff_action):
            raise MvdbError("set 'handoff_route: action' and 'handoff_action' together.")
        for line in self.service_hours:
            parse_hours(line)
        # Servers mostly run on UTC, so a default would silently shift a clinic's day.
        if self.timezone or self.service_hours:
            try:
                ZoneInfo(self.timezone or "")
            except (KeyError, ValueError, OSError):
                raise MvdbError(
                    f"'timezone' cannot be {self.timezone!r}: "
                    "service_hours needs one such as Asia/Shanghai."
                ) from None
