"""Tells whoever trains which of their examples the urgent phrases would catch."""

from rasa.shared.utils.cli import print_warning

from rasa_mvdb.detector.examples import Example
from rasa_mvdb.dialogue.phrasebook import Phrasebook, plain
from rasa_mvdb.dialogue.settings import DialogueSettings


def report_urgent_examples(settings: DialogueSettings, examples: list[Example]) -> None:
    phrases = Phrasebook(settings)
    ordinary = (example for example in examples if example.parent not in settings.urgent_intents)
    caught = [example for example in ordinary if phrases.urgent_category(plain(example.text))]
    if caught:
        # Printed for whoever trains, and kept out of the logs: examples may be patients' words.
        lines = "".join(f"\n  {example.intent}: {example.text}" for example in caught)
        print_warning(
            "These examples contain an urgent phrase, so they get the urgent response and not "
            f"their intent's. If that is wrong, add to `urgent_exceptions`.{lines}"
        )
