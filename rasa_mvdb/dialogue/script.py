"""What the bot's own rules and stories do, as far as the policy needs to know."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

DEACTIVATE = "action_deactivate_loop"


class Exchange(NamedTuple):
    """One user turn of a rule or a story."""

    intent: str
    after: str
    """The action before it, or blank at the start."""
    form: str | None
    actions: tuple[str, ...]


@dataclass(frozen=True)
class Script:
    answers: dict[str, list[str]] = field(default_factory=dict)
    """For each intent that always gets the same actions, and no form."""
    starts: dict[str, list[str]] = field(default_factory=dict)
    """The intents that start each form."""
    stops: dict[str, list[str]] = field(default_factory=dict)
    """The actions with which the bot gives each form up. A blank name is any form."""
    follows: dict[str, list[str]] = field(default_factory=dict)
    """The actions that each intent comes after."""

    @classmethod
    def learn(cls, exchanges: Iterable[Exchange], forms: Collection[str]) -> "Script":
        answers, starts, follows = defaultdict(set), defaultdict(set), defaultdict(set)
        stops: dict[str, list[str]] = {}
        for intent, after, form, actions in sorted(set(exchanges), key=repr):
            follows[intent].add(after)
            started = [action for action in actions if action in forms]
            if not form:
                answers[intent].add(() if started or DEACTIVATE in actions else actions)
                for name in started:
                    starts[name].add(intent)
            # After another action, it answers a question of the bot's own.
            if DEACTIVATE in actions and not started and after in ("", form):
                stops.setdefault(form or "", list(actions))
        return cls(
            {intent: list(*own) for intent, own in answers.items() if len(own) == 1 and all(own)},
            {form: sorted(intents) for form, intents in starts.items()},
            stops,
            {intent: sorted(actions) for intent, actions in follows.items()},
        )

    def expects(self, intent: str | None, after: str) -> bool:
        return not {"", after}.isdisjoint(self.follows.get(intent or "", ()))
