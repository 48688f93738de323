"""What the commands that start Rasa do alike."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rasa.engine.exceptions import GraphComponentException
from rasa.shared.exceptions import RasaException
from rasa.utils.log_utils import configure_structlog

from rasa_mvdb.detector.archive import DAMAGE, cannot_load, latest_archive
from rasa_mvdb.errors import MvdbError


def quieten_rasa() -> None:
    """Left unconfigured, Rasa prints every message at debug level."""
    configure_structlog(logging.WARNING)
    logging.getLogger("jieba").disabled = True


@contextmanager
def loading(model: Path) -> Iterator[Path]:
    """Gives the archive to load, and turns a failure to load it into one line."""
    quieten_rasa()
    if not (archive := latest_archive(model)).is_file():
        raise MvdbError(f"there is no model in '{model}'. Run `rasa train`, or give --model.")
    try:
        yield archive
    except (RasaException, GraphComponentException, ValueError, *DAMAGE) as error:
        raise cannot_load(archive, error) from None
