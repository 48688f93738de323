"""What the dialogue is told about a message, and what it answers."""

from dataclasses import dataclass, field

from rasa_mvdb.dialogue.state import Json, State


@dataclass(frozen=True)
class Turn:
    sender: str
    text: str
    intent: str | None
    time: float
    previous_time: float = 0.0
    """When the bot last began to listen."""
    earlier: list[tuple[float, str]] = field(default_factory=list)
    """The patient's last few messages before this one, each after its time."""
    spoken: bool = True
    """False for a button's payload, or an event from outside."""
    paused: bool = False
    """Whether the bot's own action has paused the conversation."""
    channel: str | None = None
    entities: list[Json] = field(default_factory=list)
    """Rasa's entities."""
    linked: list[Json] = field(default_factory=list)
    """The knowledge graph's entities."""
    ranking: list[Json] = field(default_factory=list)
    candidates: list[Json] = field(default_factory=list)
    form: str | None = None
    form_refused: bool = False
    slots_holding_text: list[str] = field(default_factory=list)
    """The form's slots that this message's whole text has just been written to."""


@dataclass(frozen=True)
class Plan:
    state: State
    steps: list[str] | None = None
    """The actions to run before listening, or None to leave the turn to the bot's own rules."""
    urgent: bool = False
    reopens: str | None = None
    """The form to take up again after a false alarm."""
    silent: bool = False
    raised: bool = False
    """Whether this turn raised a new handoff."""
    deliver: bool = False
    """Whether the action is to post the handoff, and not only to set the timer."""
