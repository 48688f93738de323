"""Gets verdicts on labelled messages: from a model, or from models trained without some intents."""

import os
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np
import yaml
from rasa.model_training import train_nlu
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.analysis.evaluation import Evaluation
from rasa_mvdb.cli.loading import prepare_rasa
from rasa_mvdb.cli.parser import Parser
from rasa_mvdb.cli.project import block_of, class_name, read_config
from rasa_mvdb.components.names import CLASSIFIER, FALLBACK
from rasa_mvdb.components.nlu_data import example_of, read_nlu
from rasa_mvdb.errors import MvdbError, first_line
from rasa_mvdb.examples.example import Example, frame
from rasa_mvdb.examples.splits import deal
from rasa_mvdb.intents import UNKNOWN_INTENTS, parent_intent
from rasa_mvdb.knowledge.base import LinkedText

_ROUNDS = 3
_SHARES = 4


def try_model(parser: Parser, examples: Sequence[Example]) -> Evaluation:
    judge, texts = parser.judge, [example.text for example in examples]
    parses = parser.parse(texts)
    placed = {n: p.reading for n, p in enumerate(parses) if p.reading and p.reading.point}
    return Evaluation(
        texts,
        [parse.outcome(example.parent) for parse, example in zip(parses, examples, strict=True)],
        judge.taught_intents,
        sum(parse.reason == "listed_example" for parse in parses),
        judge.coordinates(list(placed.values())),
        list(placed),
    )


def try_leaving_intents_out(config_file: Path, nlu: Path) -> Evaluation:
    """Each round trains without a third of the intents and a quarter of the others' wordings.

    It is scored on that quarter of every intent. The map is of the last round.
    """
    config, data = read_config(config_file), read_nlu(nlu)
    if block_of(config, FALLBACK) is None:
        raise MvdbError(f"'{config_file}' has no rasa_mvdb.{FALLBACK}. Run `rasa-mvdb init`.")
    examples = [example_of(message) for message in data.intent_examples]
    names, intents = np.unique([example.intent for example in examples], return_inverse=True)
    taught = sorted(set(map(parent_intent, names)) - {*UNKNOWN_INTENTS})
    if len(taught) < _ROUNDS:
        raise MvdbError(f"leaving intents out needs {_ROUNDS}, and '{nlu}' has {len(taught)}.")
    frames = [frame(LinkedText.unlinked(e.text), e.annotations) for e in examples]
    shares = deal(frames, intents, seed=0, shares=_SHARES)
    order = np.random.default_rng(0).permutation(taught)

    prepare_rasa()
    os.environ["RASA_MAX_CACHE_SIZE"] = "0"  # These models would push the bot's own out.
    rounds = []
    for number in range(_ROUNDS):
        left_out = set(order[number::_ROUNDS])
        click.echo(f"Round {number + 1}/{_ROUNDS}, without {', '.join(sorted(left_out))}", err=True)
        rows = list(zip(data.intent_examples, examples, shares == number, strict=True))
        kept = [message for message, e, held in rows if not held and e.parent not in left_out]
        scored = [
            replace(e, intent=f"{e.parent} (left out)") if e.parent in left_out else e
            for _, e, held in rows
            if held
        ]
        part = TrainingData(kept, data.entity_synonyms, data.regex_features, data.lookup_tables)
        rounds.append(try_model(_trained(_trial_config(config, left_out), part), scored))
    before_last = sum(len(one.texts) for one in rounds[:-1])
    return Evaluation(
        [text for one in rounds for text in one.texts],
        [outcome for one in rounds for outcome in one.outcomes],
        taught,
        sum(one.listed for one in rounds),
        rounds[-1].coordinates,
        [before_last + row for row in rounds[-1].placed],
    )


def _trial_config(config: dict[str, Any], left_out: Collection[str]) -> dict[str, Any]:
    """Without the components that take minutes to train and decide no intent."""
    idle = {"ResponseSelector", "CRFEntityExtractor"}
    if block_of(config, CLASSIFIER) is not None:
        idle |= {"DIETClassifier", "LanguageModelFeaturizer"}
    pipeline = [dict(block) for block in config["pipeline"] if class_name(block) not in idle]
    for block in pipeline:
        if isinstance(rates := block.get("false_rejection_rate"), dict):
            kept = {k: v for k, v in rates.items() if parent_intent(k) not in left_out}
            block["false_rejection_rate"] = kept
    return {**config, "assistant_id": "trial", "pipeline": pipeline}


def _trained(config: dict[str, Any], data: TrainingData) -> Parser:
    with tempfile.TemporaryDirectory() as folder:
        config_file, nlu = Path(folder, "config.yml"), Path(folder, "nlu.yml")
        config_file.write_text(yaml.safe_dump(config), encoding="utf-8")
        data.persist_nlu(str(nlu))
        try:
            return Parser(Path(train_nlu(str(config_file), str(nlu), folder)))
        except RasaException as error:
            raise MvdbError(first_line(error)) from None
