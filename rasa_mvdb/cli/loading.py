"""What the commands that start Rasa do alike."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rasa.engine.exceptions import GraphComponentException
from rasa.shared.exceptions import RasaException
from rasa.utils.log_utils import configure_structlog

from rasa_mvdb.detector.archive import DAMAGE, cannot_load, latest_archive
from rasa_mvdb.errors import MvdbError


def prepare_rasa() -> None:
    """As the `rasa` command does. Or it prints every message, and finds no bot's own code."""
    if os.getcwd() not in sys.path:
        sys.path.insert(1, os.getcwd())
    configure_structlog(logging.WARNING)
    logging.getLogger("jieba").disabled = True


@contextmanager
def loading(model: Path) -> Iterator[Path]:
    """Gives the archive to load, and turns a failure to load it into one line."""
    prepare_rasa()
    if not (archive := latest_archive(model)).is_file():
        raise MvdbError(f"there is no model in '{model}'. Run `rasa train`, or give --model.")
    try:
        yield archive
    except (RasaException, GraphComponentException, ValueError, *DAMAGE) as error:
        raise cannot_load(archive, error) from None
