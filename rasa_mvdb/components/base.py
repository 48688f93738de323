"""What every component does alike: read its settings, key Rasa's cache, report errors."""

import inspect
import signal
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from rasa.engine.graph import ExecutionContext, GraphComponent, GraphNode
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.exceptions import InvalidConfigException

from rasa_mvdb.cache import digest, source_digest
from rasa_mvdb.components.pipeline import check_pipeline
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.settings import Settings

S = TypeVar("S", bound=Settings)

_EPOCH_FRACTION = "finetuning_epoch_fraction"
"""Rasa adds this key, and has already applied it to `epochs`."""
_ONLY_IN_FORMAT_3 = {"made_examples"}
"""An archive holds every setting of its release."""


class Component(Generic[S], GraphComponent):
    settings_class: ClassVar[type[Settings]]

    def __init__(
        self,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> None:
        self.settings: S = self._read_settings(config)
        self.storage = model_storage
        self.resource = resource
        self.context = execution_context

    def restore(self, folder: Path) -> None:
        """Reads all that `train` stored, since Rasa deletes the folder once loading ends."""

    def resume(self, folder: Path) -> None:
        """Reads what `train` goes on from under `--finetune`. Most components start afresh."""

    @classmethod
    def outside_inputs(cls, settings: S, context: ExecutionContext) -> object:
        """JSON values for whatever training depends on that Rasa cannot see, such as files."""
        return None

    @classmethod
    def get_default_config(cls) -> dict[str, Any]:
        return cls.settings_class.defaults()

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        with cls.one_line_errors():
            return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        with cls.one_line_errors(), model_storage.read_from(resource) as folder:
            node = execution_context.graph_schema.nodes[execution_context.node_name]
            config = {key: value for key, value in config.items() if key not in _ONLY_IN_FORMAT_3}
            if newer := config.keys() - {*cls.settings_class.model_fields, _EPOCH_FRACTION}:
                # Training has checked the keys, so this is no misspelling.
                raise MvdbError(f"this model sets '{min(newer)}'. Upgrade rasa_mvdb to load it.")
            component = cls(config, model_storage, resource, execution_context)
            (component.resume if node.fn == "train" else component.restore)(folder)
            return component

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """Runs before anything trains, and on a cache hit too, so all checks start here."""
        context = _training_context()
        with cls.one_line_errors():
            check_pipeline(context.graph_schema)
            # On a cache hit, `config` is that of Rasa's stand-in for this component.
            node = context.graph_schema.nodes[context.node_name]
            outside = cls.outside_inputs(cls._read_settings(node.config), context)
            # Rasa's key leaves out the model that is fine-tuned, so such a result is never reused.
            return digest(source_digest(), outside, context.is_finetuning and uuid.uuid4().hex)

    @classmethod
    def _read_settings(cls, config: dict[str, Any]) -> Any:
        return cls.settings_class.read({k: v for k, v in config.items() if k != _EPOCH_FRACTION})

    @classmethod
    @contextmanager
    def one_line_errors(cls) -> Iterator[None]:
        """Rasa prints this one kind of exception without a traceback."""
        try:
            yield
        except MvdbError as error:
            raise InvalidConfigException(f"{cls.__name__}: {error}") from error
        except KeyboardInterrupt:
            raise SystemExit(128 + signal.SIGINT) from None


def _training_context() -> ExecutionContext:
    """The context of the graph node that is asking for a cache key.

    Rasa leaves `language` and the pipeline's shape out of the key, passes neither to
    `fingerprint_addon`, and runs nothing else of ours on a hit. The caller is the only source.
    """
    frame = inspect.currentframe()
    while frame:
        if isinstance(node := frame.f_locals.get("self"), GraphNode):
            return node._execution_context
        frame = frame.f_back
    raise RuntimeError("fingerprint_addon works only inside Rasa's training graph")
