"""What must be mended before a bot meets patients."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from rasa_mvdb.analysis.typical import is_an_answer
from rasa_mvdb.cli.new_intents import TO_FILL_IN
from rasa_mvdb.cli.project import Block, block_of, read_domain
from rasa_mvdb.components.names import FALLBACK, POLICY
from rasa_mvdb.detector.judge import MIN_CALIBRATION_MESSAGES
from rasa_mvdb.dialogue.responses import HANDOFF_UNAVAILABLE, URGENT, starter_responses
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.examples.example import Example
from rasa_mvdb.intents import UNKNOWN_INTENTS

_EMERGENCY_NUMBERS = {
    "Asia/Shanghai": "120 110 119 12356",
    "Asia/Taipei": "119 110 112 1925",
    "Asia/Hong_Kong": "999 112",
    "Europe/London": "999 112 111",
    "Europe/": "112 999 110",
    "America/": "911 988",
    "Australia/": "000 112",
}


def faults(
    config: Block,
    domain: Path,
    examples: Sequence[Example],
    descriptions: dict[str, str],
    language: str,
) -> Iterator[str]:
    live = sum(example.live and example.parent not in UNKNOWN_INTENTS for example in examples)
    if live < MIN_CALIBRATION_MESSAGES and not (block_of(config, FALLBACK) or {}).get(
        "calibration_data"
    ):
        yield "No live messages back false_rejection_rate. Label some with `rasa-mvdb review`."
    if not (policy := block_of(config, POLICY)):
        yield f"There is no {POLICY}, so an emergency reaches nobody. Run `rasa-mvdb init`."
        return
    settings = DialogueSettings.read_own(policy)
    if settings.handoff_route == "none" and not {*settings.handoff_channels} - {"cmdline"}:
        yield "There is no route to a person. Set handoff_route."
    offered = {e.intent for e in examples if e.intent == e.parent} - {
        *UNKNOWN_INTENTS,
        *descriptions,
    }
    blank = [n for n in sorted(offered) if not is_an_answer([e for e in examples if e.intent == n])]
    if blank and settings.did_you_mean:
        yield f"These have no description, so they are never offered: {', '.join(blank)}."
    yield from _response_faults(read_domain(domain).responses, language, settings.timezone)


def _response_faults(
    responses: dict[str, list[Block]], language: str, zone: str | None
) -> Iterator[str]:
    texts = {name: [str(one.get("text", "")) for one in own] for name, own in responses.items()}
    if unfilled := [
        n
        for n, own in responses.items()
        if any((r.get("metadata") or {}).get(TO_FILL_IN) for r in own)
    ]:
        yield f"Write these responses, and delete their `{TO_FILL_IN}`: {', '.join(unfilled)}."
    # Only those that tell a patient where to turn, which no starter can know.
    directing = [name for name in texts if name.startswith((URGENT, HANDOFF_UNAVAILABLE))]
    starters = starter_responses(language)
    if same := [n for n in directing if n in starters and starters[n][0]["text"] in texts[n]]:
        yield f"Fit these starter responses, which are as they came: {', '.join(same)}."
    zone = zone or ("Asia/Shanghai" if language == "zh" else "")
    own = next(
        (numbers for place, numbers in _EMERGENCY_NUMBERS.items() if zone.startswith(place)), ""
    )
    foreign = {*" ".join(_EMERGENCY_NUMBERS.values()).split()} - {*own.split()} if own else set()
    for name in directing:
        if found := foreign & {
            *regex.findall(r"(?<![\d-] ?)\d+(?! ?[\d-])", " ".join(texts[name]))
        }:
            yield f"{name} gives {min(found)}, no emergency number in {zone}. Or set `timezone`."
