"""The dialogue's ladder as a Rasa policy."""

import json
import logging
from pathlib import Path
from typing import Any, Optional

from pydantic import Field
from rasa.core.constants import RULE_POLICY_PRIORITY
from rasa.core.policies.policy import Policy, PolicyPrediction, confidence_scores_for
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.constants import ACTION_DEACTIVATE_LOOP_NAME, ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.components import processor_hooks
from rasa_mvdb.components.base import Component
from rasa_mvdb.components.form_slots import withhold
from rasa_mvdb.components.pipeline import language_of
from rasa_mvdb.components.stories import exchanges_of
from rasa_mvdb.components.tracker import (
    lend_variables,
    notes_of,
    split_at_message,
    state_is_far_back,
    state_of,
    turn_of,
)
from rasa_mvdb.dialogue.channels import NO_PAYLOAD
from rasa_mvdb.dialogue.handoff import OUTCOME, outcome
from rasa_mvdb.dialogue.ladder import Ladder
from rasa_mvdb.dialogue.responses import check_domain
from rasa_mvdb.dialogue.script import Script
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import TAKEN, WAITING, State, state_note
from rasa_mvdb.dialogue.turn import ENTITY
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.intents import FALLBACK_INTENT
from rasa_mvdb.storage import Bundle

logger = logging.getLogger(__name__)

_RESUME = "mvdb_resume"
"""The last step of a plan inside a form: ask for the slot again, or give the form up."""


class PolicySettings(DialogueSettings):
    priority: int = Field(
        RULE_POLICY_PRIORITY + 2,
        gt=RULE_POLICY_PRIORITY,
        description="Rasa's tie-break between policies. It stays above RulePolicy's, or a rule "
        "could answer an emergency.",
    )


@DefaultV1Recipe.register(
    DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True
)
class UnknownIntentPolicy(Component[PolicySettings], Policy):
    """Gives emergencies and unknown messages a curated response or a person."""

    settings_class = PolicySettings

    def __init__(self, config: dict[str, Any], *graph_arguments: Any) -> None:
        Component.__init__(self, config, *graph_arguments)
        Policy.__init__(self, config, *graph_arguments)
        self._ladder = Ladder(self.settings, Script())

    def train(
        self, training_trackers: list[TrackerWithCachedStates], domain: Domain, **kwargs: Any
    ) -> Resource:
        with self.one_line_errors():
            self._check_names(domain)
            self._check_routes(domain)
            language = language_of(self.context.graph_schema)
            check_domain(self.settings, domain.action_names_or_texts, language)
        if any(map(_handles_fallback, training_trackers)):
            logger.warning(
                "UnknownIntentPolicy answers %s, so the rules and stories for it never run. "
                "Move their text to utter_unknown_intent and delete them.",
                FALLBACK_INTENT,
            )
        written = (story for story in training_trackers if not story.is_augmented)
        script = Script.learn(
            (e for story in written for e in exchanges_of(story)), domain.form_names
        )
        with self.storage.write_to(self.resource) as folder:
            Bundle(vars(script)).save(folder, "policy")
        return self.resource

    def restore(self, folder: Path) -> None:
        self._script = Script(**Bundle.load(folder, "policy").values)
        self._ladder = Ladder(self.settings, self._script)
        processor_hooks.listeners.add(self)

    def serve(self, has_broker: bool) -> None:
        if self.settings.handoff_route == "broker" and not has_broker:
            logger.error(
                "'handoff_route: broker' needs an event_broker in endpoints.yml. "
                "Until it has one, no patient is promised a person."
            )
            self._ladder = Ladder(
                self.settings.model_copy(update={"handoff_route": "none"}), self._script
            )

    def sounds_urgent(self, text: str) -> bool:
        return self._ladder.sounds_urgent(text)

    def has_emergency(self, tracker: DialogueStateTracker, domain: Domain) -> bool:
        """Whether the latest message is one, and its reply is yet to be finished."""
        _, this_turn = split_at_message(tracker)
        if any(isinstance(event, ActionExecuted) for event in this_turn):
            return _noted_steps(this_turn) is not None
        return (
            bool(this_turn)
            and self._ladder.decide(
                turn_of(tracker, domain), state_of(tracker), domain.action_names_or_texts
            ).urgent
        )

    def predict_action_probabilities(
        self,
        tracker: DialogueStateTracker,
        domain: Domain,
        rule_only_data: Optional[dict[str, Any]] = None,  # noqa: UP045 - Rasa cannot read `|`.
        **kwargs: Any,
    ) -> PolicyPrediction:
        _, this_turn = split_at_message(tracker)
        state = state_of(tracker)
        steps = _noted_steps(this_turn)
        actions = [event for event in this_turn if isinstance(event, ActionExecuted)]
        done = len(actions)
        events: list[Event] = []
        if this_turn and not done:
            state, steps, events = self._plan(tracker, domain, state)
        elif steps is None and done and actions[0].policy in (None, type(self).__name__):
            # `rasa test` replays a story's actions without our notes, so the plan is made again.
            state, replayed, _ = self._plan(tracker, domain, state)
            steps = replayed if replayed and replayed[0] == actions[0].action_name else None
        if steps is None or done > len(steps):
            return self._prediction(self._default_predictions(domain), events=events)

        lend_variables(tracker, _variables(state))
        action = _resolve(steps[done], state, tracker) if steps[done:] else ACTION_LISTEN_NAME
        return PolicyPrediction(
            confidence_scores_for(action, 1.0, domain),
            type(self).__name__,
            self.priority,
            optional_events=events,
            is_no_user_prediction=True,  # The only kind of prediction that beats an active form.
            hide_rule_turn=True,  # Stories go on as if the turn had not happened.
        )

    def _plan(
        self, tracker: DialogueStateTracker, domain: Domain, state: State
    ) -> tuple[State, list[str] | None, list[Event]]:
        turn = turn_of(tracker, domain)
        plan = self._ladder.decide(turn, state, domain.action_names_or_texts)
        written = turn.form.written.items() if turn.form and plan.steps is not None else ()
        withhold(tracker, [*plan.withheld, *(slot for slot, source in written if source != ENTITY)])
        slots = [SlotSet(slot, value) for slot, value in plan.slots.items()]
        if plan.steps is None:
            worth_noting = plan.state != state or state_is_far_back(tracker)
            notes = [Event.from_parameters(state_note(plan.state))] if worth_noting else []
            return plan.state, None, [*slots, *notes]

        # A bot with no route need not have the responses of one, but a desk can still step in.
        runnable = {OUTCOME, *domain.action_names_or_texts}
        steps = [step for step in plan.steps if step in runnable]
        if (
            turn.form
            and not (plan.silent or plan.ends_form or plan.waits)
            and plan.state.status != TAKEN
        ):
            steps.append(ACTION_DEACTIVATE_LOOP_NAME if plan.urgent else _RESUME)
        elif plan.reopens and plan.reopens in domain.form_names:
            steps.append(plan.reopens)
        content: dict[str, Any] = {"steps": steps}
        if plan.raised:
            content["handoff"] = plan.state.handoff
        if plan.deliver:
            content["deliver"] = True
        note = Event.from_parameters(state_note(plan.state, **content))
        return plan.state, steps, [*slots, note]

    def _check_routes(self, domain: Domain) -> None:
        own = self.settings.handoff_action
        if own and (own not in domain.user_actions or own.startswith("utter_")):
            raise MvdbError(
                f"'handoff_action' is '{own}', which is no custom action of the domain."
            )
        if unfit := {*self.settings.handoff_channels} & {*NO_PAYLOAD}:
            raise MvdbError(
                f"'handoff_channels' lists '{min(unfit)}', which cannot carry a handoff. "
                "Remove it, and set a 'handoff_route'."
            )

    def _check_names(self, domain: Domain) -> None:
        known = {"intents": domain.intents, "slots": [slot.name for slot in domain.slots]}
        for key in (
            "urgent_intents",
            "restricted_intents",
            "own_handoff_intents",
            "free_text_slots",
        ):
            for name in getattr(self.settings, key):
                if name not in known[key.rpartition("_")[2]]:
                    raise MvdbError(
                        f"'{key}' lists '{name}', which is not in the domain. Mend the name."
                    )


def _noted_steps(events: list[Event]) -> list[str] | None:
    return next((note["steps"] for note in notes_of(events) if "steps" in note), None)


def _resolve(step: str, state: State, tracker: DialogueStateTracker) -> str:
    if step == OUTCOME:
        return outcome(state)
    if step == _RESUME:
        return ACTION_DEACTIVATE_LOOP_NAME if state.status == WAITING else tracker.active_loop_name
    return step


def _variables(state: State) -> dict[str, str]:
    guesses = state.offer["guesses"] if state.offer else []
    variables = {f"mvdb_guess_{n}": guess["description"] for n, guess in enumerate(guesses, 1)}
    if state.handoff:
        variables["mvdb_handoff"] = json.dumps(state.handoff, ensure_ascii=False)
    return variables


def _handles_fallback(tracker: DialogueStateTracker) -> bool:
    messages = (event for event in tracker.events if isinstance(event, UserUttered))
    return any(message.intent_name == FALLBACK_INTENT for message in messages)
