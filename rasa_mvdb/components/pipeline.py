"""What the training graph says about `config.yml`, and the shapes that cannot work."""

from rasa.engine.graph import GraphSchema, SchemaNode
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.tokenizers.tokenizer import Tokenizer

from rasa_mvdb.errors import MvdbError

GRAPH = "KGEntityFeaturizer"
LABELS = "IntentLabelAttentionFeaturizer"
CLASSIFIER = "MSAKBertClassifier"
FALLBACK = "AdaptiveBoundaryFallback"
POLICY = "UnknownIntentPolicy"

_LEAVE_THE_INTENT_ALONE = ("FallbackClassifier", "ResponseSelector")


def language_of(schema: GraphSchema) -> str:
    """The primary subtag, so `zh-CN` is `zh`. `rasa train core` knows no language."""
    provider = schema.nodes.get("nlu_training_data_provider")
    tag = provider.config["language"] if provider else None
    return str(tag or "").lower().replace("_", "-").partition("-")[0]


def node_of(schema: GraphSchema, component: str) -> SchemaNode | None:
    """The node that trains a component or, in a loaded model, the one that serves it."""
    return next((node for node in schema.nodes.values() if _is(node, component)), None)


def check_pipeline(schema: GraphSchema) -> None:
    steps = [
        node
        for name, node in schema.nodes.items()
        if name.startswith("train_")
        or (name.startswith("run_") and issubclass(node.uses, Tokenizer))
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
    if FALLBACK in places and places.get(CLASSIFIER, len(steps)) > places[FALLBACK]:
        raise MvdbError(f"put rasa_mvdb.{CLASSIFIER} above {FALLBACK} in the pipeline.")
    if LABELS in places:
        _check_label_mode(steps[places[LABELS]], has_classifier=CLASSIFIER in places)
    if CLASSIFIER in places:
        _check_no_intent_is_overwritten(steps[places.get(FALLBACK, places[CLASSIFIER]) + 1 :])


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


def _check_no_intent_is_overwritten(later_steps: list[SchemaNode]) -> None:
    for node in later_steps:
        if (
            issubclass(node.uses, IntentClassifier)
            and node.config.get("intent_classification", True)
            and not any(_is(node, harmless) for harmless in _LEAVE_THE_INTENT_ALONE)
        ):
            raise MvdbError(
                f"{node.uses.__name__} would overwrite the verdict of {CLASSIFIER}. Remove it, "
                "or, to keep DIET for entities, give it `intent_classification: false`."
            )


def _is(node: SchemaNode, component: str) -> bool:
    # By name, because the components themselves import this module.
    return any(base.__name__ == component for base in node.uses.__mro__)
