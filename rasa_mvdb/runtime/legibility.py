"""Checks that the encoder knows the script of a bot's examples."""

import logging
from collections.abc import Sequence

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.runtime.sentence_tree import SentenceTree, TreeBuilder

logger = logging.getLogger(__name__)


def check_legible(
    examples: Sequence[tuple[str, SentenceTree]], trees: TreeBuilder, encoder: str
) -> None:
    """Each example comes with its intent. To the encoder, illegible ones all look alike."""
    illegible = [intent for intent, tree in examples if not trees.is_legible(tree)]
    fault = (
        f"'{encoder}' cannot read {len(illegible)} of the {len(examples)} examples. Set "
        "`language` to theirs, or `model_name` to an encoder that knows their script."
    )
    if 2 * len(illegible) > len(examples):
        raise MvdbError(fault)
    if illegible:
        logger.warning("%s They are in: %s.", fault, ", ".join(sorted(set(illegible))))
