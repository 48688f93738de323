"""The example bot with the real encoder, trained once by the `rasa` command."""

import pytest

from tests.support.servers import Clinic, command
from training.servers import copy_example_bot

MODEL = "models/clinic.tar.gz"


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    folder = copy_example_bot(tmp_path_factory.mktemp("example") / "bot")
    command("rasa", "train", "--fixed-model-name", "clinic", folder=folder)
    return folder


@pytest.fixture(scope="session")
def clinic(example):
    with Clinic(example, MODEL) as running:
        yield running


@pytest.fixture
def patient(request):
    return request.node.name.replace("[", "-").replace("]", "")
