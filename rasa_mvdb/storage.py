"""The stored format: a JSON manifest that carries a version and each file's hash."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from rasa_mvdb.cache import digest
from rasa_mvdb.errors import MvdbError, first_line

FORMAT_VERSION = 5

Arrays = dict[str, np.ndarray]


@dataclass
class Bundle:
    """One stored part of a model: JSON values, and files such as ONNX graphs."""

    values: dict[str, Any]
    files: dict[str, bytes] = field(default_factory=dict)
    format: int = FORMAT_VERSION

    def save(self, folder: Path, name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for suffix, content in self.files.items():
            (folder / f"{name}.{suffix}").write_bytes(content)
        manifest = {
            "format": self.format,
            "files": {suffix: digest(content) for suffix, content in self.files.items()},
            "values": self.values,
        }
        (folder / f"{name}.json").write_text(json.dumps(manifest), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, name: str) -> "Bundle":
        try:
            manifest = json.loads((folder / f"{name}.json").read_bytes())
            if manifest["format"] > FORMAT_VERSION:
                raise MvdbError(
                    f"this model has format {manifest['format']}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade rasa_mvdb, or train the model again."
                )
            files = {key: (folder / f"{name}.{key}").read_bytes() for key in manifest["files"]}
            for suffix, content in files.items():
                if digest(content) != manifest["files"][suffix]:
                    raise ValueError(f"{name}.{suffix} does not match its checksum")
            return cls(manifest["values"], files, manifest["format"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise MvdbError(
                f"the stored '{name}' is damaged ({first_line(error)}). "
                "Copy the model again, or retrain with --force."
            ) from None


def is_stored(folder: Path, name: str) -> bool:
    return (folder / f"{name}.json").is_file()


def stored_digest(folder: Path, name: str) -> str:
    """Identifies a saved bundle. The manifest is enough, since it holds the files' hashes."""
    return digest((folder / f"{name}.json").read_bytes())


def pack(arrays: Mapping[str, np.ndarray]) -> bytes:
    return safetensors.numpy.save({key: np.ascontiguousarray(a) for key, a in arrays.items()})


def unpack(content: bytes) -> Arrays:
    return safetensors.numpy.load(content)


def flatten(part: str, arrays: Arrays) -> Arrays:
    return {f"{part}.{key}": array for key, array in arrays.items()}


def part_of(arrays: Arrays, part: str) -> Arrays:
    """Undoes `flatten`."""
    return {k.removeprefix(f"{part}."): a for k, a in arrays.items() if k.startswith(f"{part}.")}
