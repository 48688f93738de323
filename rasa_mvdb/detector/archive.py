"""Finds our parts in a Rasa model archive, without starting Rasa."""

import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from rasa_mvdb.errors import MvdbError, first_line

DAMAGE = (tarfile.TarError, zlib.error, EOFError, OSError)


def latest_archive(path: Path) -> Path:
    """`path` itself, unless it is a folder of archives."""
    return max(path.glob("*.tar.gz"), key=lambda archive: archive.stat().st_mtime, default=path)


def cannot_load(path: Path, error: Exception) -> MvdbError:
    return MvdbError(f"cannot load a model from '{path}': {first_line(error)}")


@contextmanager
def stored_parts(path: Path, bundles: Collection[str]) -> Iterator[Path]:
    """A folder with those of `bundles` that the model at `path` has."""
    path = latest_archive(path)
    if not path.exists():
        raise MvdbError(f"there is no model at '{path}'.")
    if path.is_dir():
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            with tarfile.open(path) as archive:
                for member in archive:
                    name = PurePosixPath(member.name).name
                    wanted = member.isfile() and name.partition(".")[0] in bundles
                    if wanted and (content := archive.extractfile(member)):
                        with Path(folder, name).open("wb") as file:
                            shutil.copyfileobj(content, file)
        except DAMAGE as error:
            raise cannot_load(path, error) from None
        yield Path(folder)
