"""The command that builds the shipped act weights. Run it after `training.question_model`."""

import click
import numpy as np

from rasa_mvdb.fitting.act_weights import basis, learn_acts
from rasa_mvdb.fitting.question_graphs import SHIPPED, question_graphs
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.storage import Bundle, pack


@click.command()
def main() -> None:
    """Learn to tell acts apart on each default question model, in a minute or two."""
    settings = NetworkSettings.read({})
    for language in ("zh", "en"):
        weights = learn_acts(question_graphs(settings, language), language, None)
        files = {"safetensors": pack({"weights": weights.astype(np.float16)})}
        Bundle({"basis": basis(settings, language)}, files).save(SHIPPED, f"{language}-acts")


if __name__ == "__main__":
    main()
