"""The error that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

_ADVICE = {
    "rasa": "needs Rasa 3.6, which runs only on Python 3.10. Install rasa_mvdb there.",
    "rasa_sdk": "needs rasa-sdk. Install it, or install rasa_mvdb on Python 3.10.",
    "transformers": "needs the extra `train`. In rasa_mvdb's folder, run: pip install '.[train]'",
}


class MvdbError(Exception):
    """A fault in a user's config, data or model. The message says how to mend it."""


class MissingLibraryError(MvdbError, ImportError):
    """The job needs a part of the install that was left out."""


@contextmanager
def naming_missing_libraries(job: str, needs: str = "rasa") -> Iterator[None]:
    """Turns a failed import into one line, where the library that `job` needs is absent."""
    try:
        yield
    except ModuleNotFoundError:
        if find_spec(needs):
            raise
        raise MissingLibraryError(f"{job} {_ADVICE[needs]}") from None


def first_line(error: BaseException) -> str:
    """The gist of a library's error, for quoting inside one of ours."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


def one_line(error: BaseException) -> str:
    """All of a parser's error, which names the file and the line only further down."""
    return " ".join(str(error).split())


def cannot_read(path: Path, error: OSError) -> MvdbError:
    return MvdbError(
        f"cannot read '{path}' ({error.strerror}). "
        "Give a file's path, relative to the folder that the command runs in."
    )
