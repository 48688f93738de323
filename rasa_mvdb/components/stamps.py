"""How a trained component tells later ones where its resource is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.storage import stored_digest


def stamp(data: TrainingData, bundle: str, storage: ModelStorage, resource: Resource) -> None:
    """The hash enters later components' cache keys, so they retrain when the content changes."""
    with storage.read_from(resource) as folder:
        mark = {"resource": resource.name, "digest": stored_digest(folder, bundle)}
    for example in data.intent_examples:
        example.set(f"mvdb_{bundle}", mark)


@contextmanager
def stamped_folder(data: TrainingData, bundle: str, storage: ModelStorage) -> Iterator[Path | None]:
    """The folder of an earlier component's `bundle`, if the pipeline has that component."""
    mark = next((example.get(f"mvdb_{bundle}") for example in data.intent_examples), None)
    if mark is None:
        yield None
        return
    with storage.read_from(Resource(mark["resource"])) as folder:
        yield folder
