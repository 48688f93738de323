"""What the dialogue is told about a message, and what it answers."""

from dataclasses import dataclass, field

from rasa_mvdb.dialogue.state import Json, State

TEXT, ENTITY, INTENT = "text", "entity", "intent"


@dataclass(frozen=True)
class Form:
    name: str
    asked: str | None = None
    """The slot that it waits for."""
    prompt: str = ""
    written: dict[str, str] = field(default_factory=dict)
    """The slots that this message has just filled: with its whole text, an entity or its intent."""
    answered: list[str] = field(default_factory=list)
    """Those that were filled before, since the form began."""
    text_slots: list[str] = field(default_factory=list)
    refused: bool = False


@dataclass(frozen=True)
class Turn:
    sender: str
    text: str
    intent: str | None
    time: float
    previous_time: float = 0.0
    """Of the message before, or 0."""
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
    act: str | None = None
    """None if the NLU cannot tell."""
    follows_up: bool = False
    questions: list[Json] = field(default_factory=list)
    new_value: tuple[str, str | None] | None = None
    clauses: list[tuple[str, str]] = field(default_factory=list)
    """If it has several, each with its act."""
    last_action: str = ""
    was_asked: bool = False
    """Whether the bot's last words were a question."""
    form: Form | None = None
    has_mail: bool = False
    """Whether messages that could not be sent earlier go out with this reply."""


@dataclass(frozen=True)
class Plan:
    state: State
    steps: list[str] | None = None
    """The actions to run before listening, or None to leave the turn to the bot's own rules."""
    urgent: bool = False
    withheld: list[str] = field(default_factory=list)
    """The slots that the message must not fill. Under `steps`, only its entities fill any."""
    slots: Json = field(default_factory=dict)
    ends_form: bool = False
    waits: bool = False
    """Whether the steps ask a question, so that the form must not ask its own."""
    reopens: str | None = None
    """The form to take up again after a false alarm."""
    silent: bool = False
    raised: bool = False
    """Whether this turn raised a new handoff."""
    deliver: bool = False
    """Whether the action is to post the handoff, and not only to set the timer."""
