"""What the training graph says about `config.yml`, and the shapes that cannot work."""

from rasa.engine.graph import GraphSchema, SchemaNode
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.nlu.tokenizers.tokenizer import Tokenizer

from rasa_mvdb.components.fallback_settings import FallbackSettings
from rasa_mvdb.components.names import CLASSIFIER, FALLBACK, GRAPH, LABELS, POLICY
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.text import primary_language

_LEAVE_THE_INTENT_ALONE = ("FallbackClassifier", "ResponseSelector")


def language_of(schema: GraphSchema) -> str:
    """The primary subtag, so `zh-CN` is `zh`. `rasa train core` knows no language."""
    provider = schema.nodes.get("nlu_training_data_provider")
    return primary_language(str(provider.config["language"] or "")) if provider else ""


def node_of(schema: GraphSchema, component: str) -> SchemaNode | None:
    """The node that trains a component or, in a loaded model, the one that serves it."""
    return next((node for node in schema.nodes.values() if _is(node, component)), None)


def in_shadow(schema: GraphSchema) -> bool:
    fallback = node_of(schema, FALLBACK)
    return bool(fallback and FallbackSettings.read(fallback.config).shadow)


def check_pipeline(schema: GraphSchema) -> None:
    steps = [
        node
        for name, node in schema.nodes.items()
        if name.startswith("train_")
        or (name.startswith("run_") and f"train_{name[4:]}" not in schema.nodes)
    ]
    places = {}
    for component in (GRAPH, LABELS, CLASSIFIER, FALLBACK, POLICY):
        found = [place for place, node in enumerate(steps) if _is(node, component)]
        if len(found) > 1:
            raise MvdbError(f"{component} is listed {len(found)} times. Keep one.")
        if found:
            places[component] = found[0]

    for featurizer in (GRAPH, LABELS):
        if featurizer not in places:
            continue
        if not any(issubclass(node.uses, Tokenizer) for node in steps[: places[featurizer]]):
            raise MvdbError(f"put a tokenizer, such as JiebaTokenizer, above {featurizer}.")
        if places[featurizer] > places.get(CLASSIFIER, len(steps)):
            raise MvdbError(f"move {featurizer} above {CLASSIFIER} in the pipeline.")
    if FALLBACK in places and CLASSIFIER not in places:
        _check_behind_another_classifier(steps[: places[FALLBACK]], steps[places[FALLBACK]])
    elif places.get(CLASSIFIER, 0) > places.get(FALLBACK, len(steps)):
        raise MvdbError(f"put rasa_mvdb.{CLASSIFIER} above {FALLBACK} in the pipeline.")
    if LABELS in places:
        _check_label_mode(steps[places[LABELS]], has_classifier=CLASSIFIER in places)
    last = places.get(FALLBACK, places.get(CLASSIFIER))
    if last is not None and not in_shadow(schema):
        _check_no_intent_is_overwritten(steps[last], steps[last + 1 :])


def _check_behind_another_classifier(earlier: list[SchemaNode], fallback: SchemaNode) -> None:
    dense = any(issubclass(n.uses, DenseFeaturizer) and not _is(n, GRAPH) for n in earlier)
    if not (dense and any(map(_sets_the_intent, earlier))):
        raise MvdbError(
            f"put rasa_mvdb.{CLASSIFIER} above {FALLBACK}. Or put a dense featurizer, such as "
            f"rasa_mvdb.{LABELS} with `standalone: true`, and then a classifier such as DIET."
        )
    if fallback.config.get("calibration_data"):
        raise MvdbError(f"'calibration_data' needs {CLASSIFIER}. Add that, or remove the setting.")


def _check_label_mode(node: SchemaNode, has_classifier: bool) -> None:
    standalone = bool(node.config.get("standalone"))
    if standalone and has_classifier:
        raise MvdbError(
            f"remove `standalone: true` from {LABELS}: {CLASSIFIER} already runs the encoder."
        )
    if not standalone and not has_classifier:
        raise MvdbError(
            f"add rasa_mvdb.{CLASSIFIER} below {LABELS}, or give the latter `standalone: true`."
        )


def _check_no_intent_is_overwritten(ours: SchemaNode, later: list[SchemaNode]) -> None:
    if node := next(filter(_sets_the_intent, later), None):
        raise MvdbError(
            f"{node.uses.__name__} would overwrite the verdict of {ours.uses.__name__}. Remove it, "
            "or, to keep DIET for entities, give it `intent_classification: false`."
        )


def _sets_the_intent(node: SchemaNode) -> bool:
    return (
        issubclass(node.uses, IntentClassifier)
        and node.config.get("intent_classification", True)
        and not any(_is(node, harmless) for harmless in _LEAVE_THE_INTENT_ALONE)
    )


def _is(node: SchemaNode, component: str) -> bool:
    # By name, because the components themselves import this module.
    return any(base.__name__ == component for base in node.uses.__mro__)
