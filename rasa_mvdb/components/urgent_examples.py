"""Tells whoever trains which of their examples the safety net would catch."""

from rasa.shared.utils.cli import print_warning

from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.examples.example import Example
from rasa_mvdb.safety.net import SafetyNet


def report_urgent_examples(settings: DialogueSettings, examples: list[Example]) -> None:
    net = SafetyNet(settings)
    ordinary = (example for example in examples if example.parent not in settings.urgent_intents)
    caught = [example for example in ordinary if net.assess(example.text).categories]
    if caught:
        # Printed for whoever trains, and kept out of the logs: examples may be patients' words.
        lines = "".join(f"\n  {example.intent}: {example.text}" for example in caught)
        print_warning(
            "These examples read as emergencies, so they get the urgent response and not "
            f"their intent's. If that is wrong, add to `urgent_exceptions`.{lines}"
        )
