"""The example bot with the real encoder, trained once by the `rasa` command."""

import shutil
from pathlib import Path

import pytest

from tests.support.servers import Clinic, command

MODEL = "models/clinic.tar.gz"


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "bot"
    source = Path(__file__).parents[3] / "bot_example"
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(".rasa", "models"))
    command("rasa", "train", "--fixed-model-name", "clinic", folder=folder)
    return folder


@pytest.fixture(scope="session")
def clinic(example):
    with Clinic(example, MODEL) as running:
        yield running


@pytest.fixture
def patient(request):
    return request.node.name.replace("[", "-").replace("]", "")
