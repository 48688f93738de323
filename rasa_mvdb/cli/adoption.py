"""What `init` changes in a bot's config, domain, rules and NLU data, as plain values."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.resources import files

import regex
import yaml

from rasa_mvdb.analysis.typical import typical_examples
from rasa_mvdb.cli.project import Block, block_of, class_name
from rasa_mvdb.components.names import CLASSIFIER, FALLBACK, GRAPH, LABELS, POLICY
from rasa_mvdb.dialogue.phrasebook import Phrasebook
from rasa_mvdb.dialogue.responses import UNKNOWN, missing_from_domain
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.examples.example import Example
from rasa_mvdb.intents import OUT_OF_SCOPE, UNKNOWN_INTENTS

_REPLACED = {
    "FallbackClassifier",
    "KeywordIntentClassifier",
    "LogisticRegressionClassifier",
    "MitieIntentClassifier",
    "SklearnIntentClassifier",
}


def likely_language(examples: Sequence[Example]) -> str:
    chinese = sum(bool(regex.search(r"\p{Han}", example.text)) for example in examples)
    return "zh" if 2 * chinese > len(examples) else "en"


def add_components(
    config: Block, language: str, examples: Sequence[Example], graph: Block | None, shadow: bool
) -> None:
    """Ours go last, where no stock component takes up the graph's features."""
    if block_of(config, FALLBACK) and not block_of(config, CLASSIFIER):
        return  # It has been put behind another classifier on purpose.
    written = config.get("pipeline")
    pipeline = config["pipeline"] = written or _stock_pipeline(language)
    if not shadow:
        pipeline[:] = [b for b in pipeline if _is_still_needed(b, examples, bool(written))]
        for block in pipeline:
            if class_name(block) == "DIETClassifier":
                block["intent_classification"] = False
    if not block_of(config, CLASSIFIER):
        views = [] if block_of(config, LABELS) else [_ours(LABELS)]
        pipeline += [*views, _ours(CLASSIFIER)]
    if graph and not block_of(config, GRAPH):
        place = next(n for n, b in enumerate(pipeline) if class_name(b) in (LABELS, CLASSIFIER))
        pipeline.insert(place, _ours(GRAPH, **graph))
    if not (fallback := block_of(config, FALLBACK)):
        pipeline.append(fallback := _ours(FALLBACK))
    if shadow or fallback.get("shadow"):
        fallback["shadow"] = shadow


def _is_still_needed(block: Block, examples: Sequence[Example], chosen_by_bot: bool) -> bool:
    name = class_name(block)
    has_entities = any(example.annotations for example in examples)
    has_topics = any(example.intent != example.parent for example in examples)
    if name == "DIETClassifier":
        return has_entities and block.get("entity_recognition", True)
    if chosen_by_bot:
        return name not in _REPLACED
    wanted = {"ResponseSelector": has_topics, "FallbackClassifier": False}
    return wanted.get(name, has_entities or has_topics or not name.endswith("Featurizer"))


def add_policy(config: Block, examples: Sequence[Example]) -> DialogueSettings:
    if not (policy := block_of(config, POLICY)):
        asks = Phrasebook(DialogueSettings.read({})).asks_for_person
        sizes = Counter(example.parent for example in examples)
        asking = Counter(example.parent for example in examples if asks(example.text))
        own = sorted(name for name, count in asking.items() if 3 * count >= sizes[name])
        policy = _ours(POLICY, **({"own_handoff_intents": own} if own else {}))
        config["policies"] = [*(config.get("policies") or _stock_config()["policies"]), policy]
    return DialogueSettings.read_own(policy)


def retire_fallback_rules(data: Sequence[Block]) -> dict[str, list[str]]:
    """Removes the rules that our policy outranks, and gives the actions of each intent's."""
    actions: dict[str, list[str]] = defaultdict(list)
    for content in data:
        for rule in list(content.get("rules") or []):
            first, *others = rule.get("steps") or [{}]
            if first.get("intent") in UNKNOWN_INTENTS:
                actions[first["intent"]] += [step["action"] for step in others if "action" in step]
                if first["intent"] != OUT_OF_SCOPE and len(content["rules"]) > 1:
                    content["rules"].remove(rule)
    return actions


def add_responses(
    domains: Sequence[Block], settings: DialogueSettings, language: str, fallback: Sequence[str]
) -> None:
    """To the last of `domains`. The bot's own fallback response becomes the curated one."""
    responses = {k: v for domain in domains for k, v in (domain.get("responses") or {}).items()}
    listed = [action for domain in domains for action in domain.get("actions") or []]
    names = [*responses, *(next(iter(a)) if isinstance(a, dict) else a for a in listed)]
    missing = missing_from_domain(settings, names, language, optional=True)
    if wanted := missing.get("responses"):
        if UNKNOWN in wanted and (own := next(filter(None, map(responses.get, fallback)), None)):
            wanted[UNKNOWN] = own
        domains[-1]["responses"] = (domains[-1].get("responses") or {}) | wanted
    if "actions" in missing:
        domains[-1]["actions"] = [*(domains[-1].get("actions") or []), *missing["actions"]]


def add_descriptions(data: Sequence[Block], examples: Sequence[Example]) -> list[str]:
    """Gives each intent that lacks one its most typical example. Returns those intents."""
    blocks = defaultdict(list)
    for content in data:
        for block in content.get("nlu") or []:
            blocks[str(block.get("intent"))].append(block)
    described = []
    for name, typical in typical_examples(examples).items():
        notes = [block.get("metadata") or {} for block in blocks[name]]
        free = notes and all(isinstance(n, dict) and "description" not in n for n in notes)
        if free and name not in UNKNOWN_INTENTS and "/" not in name:
            block = blocks[name][0]
            rest = {key: block.pop(key) for key in list(block) if key != "intent"}
            block |= {"metadata": {}, **rest}
            block["metadata"] = notes[0] | {"description": typical}
            described.append(name)
    return described


def _ours(component: str, **settings: object) -> Block:
    return {"name": f"rasa_mvdb.{component}", **settings}


def _stock_config() -> Block:
    """What Rasa trains where a config leaves its pipeline or its policies empty."""
    file = files("rasa") / "engine" / "recipes" / "config_files" / "default_config.yml"
    return yaml.safe_load(file.read_bytes())


def _stock_pipeline(language: str) -> list[Block]:
    tokenizer, *others = _stock_config()["pipeline"]
    return [{"name": "JiebaTokenizer"} if language == "zh" else tokenizer, *others]
