"""The error that users are meant to read."""

from pathlib import Path


class MvdbError(Exception):
    """A fault in a user's config, data or model. The message says how to mend it."""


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
