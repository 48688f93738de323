"""Stand-ins for the helpdesk bot's actions, which need a ticket system. Rasa's Python runs them."""

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import AllSlotsReset
from rasa_sdk.executor import CollectingDispatcher


class _Says:
    action: str
    response: str | None = None

    def name(self) -> str:
        return self.action

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        if self.response:
            dispatcher.utter_message(response=self.response)
        return []


class AskEmail(_Says, Action):
    action, response = "action_ask_email", "utter_ask_email"


class HandoffOptions(_Says, Action):
    action, response = "action_handoff_options", "utter_no_handoff"


class ValidateIncident(_Says, Action):
    action = "validate_open_incident_form"


class ValidateStatus(_Says, Action):
    action = "validate_incident_status_form"


class CheckStatus(_Says, Action):
    action = "action_check_incident_status"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        dispatcher.utter_message(response="utter_incident_status")
        return [AllSlotsReset()]


class OpenIncident(_Says, Action):
    action = "action_open_incident"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        outcome = "opened" if tracker.get_slot("confirm") else "creation_canceled"
        dispatcher.utter_message(response=f"utter_incident_{outcome}")
        return [AllSlotsReset()]
