"""The action server's module: the booking, and the handoff."""

from datetime import datetime
from typing import Any

from rasa_sdk import Action, FormValidationAction, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from clinic_data import DEPARTMENTS, TIMEZONE, find_department, find_name, find_time
from rasa_mvdb.actions import ActionHandoff

__all__ = ["ActionFinishBooking", "ActionHandoff", "ValidateBookingForm"]

Json = dict[str, Any]
DETAILS = ("department", "visit_time", "patient_name")


class ValidateBookingForm(FormValidationAction):
    def name(self) -> str:
        return "validate_booking_form"

    def validate_department(self, text: str, dispatcher: CollectingDispatcher, *_: Any) -> Json:
        if not (department := find_department(text)):
            listed = "、".join(DEPARTMENTS)
            dispatcher.utter_message(response="utter_no_such_department", departments=listed)
        return {"department": department}

    def validate_visit_time(self, text: str, dispatcher: CollectingDispatcher, *_: Any) -> Json:
        if not (time := find_time(text, datetime.now(TIMEZONE).date())):
            dispatcher.utter_message(response="utter_no_such_time")
        return {"visit_time": time}

    def validate_patient_name(self, text: str, *_: Any) -> Json:
        return {"patient_name": find_name(text)}

    def validate_confirmed(self, answer: bool, *_: Any) -> Json:
        return {"confirmed": answer}


class ActionFinishBooking(Action):
    """Books if the patient said yes, and empties the form either way."""

    def name(self) -> str:
        return "action_finish_booking"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Json]:
        if tracker.get_slot("confirmed"):
            # A real bot would call the clinic's booking system here.
            details = {slot: tracker.get_slot(slot) for slot in DETAILS}
            dispatcher.utter_message(response="utter_booking_noted", **details)
        else:
            dispatcher.utter_message(response="utter_booking_stopped")
        return [SlotSet(slot, None) for slot in (*DETAILS, "confirmed")]
