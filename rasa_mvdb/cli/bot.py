"""A trained archive, loaded and run as `rasa run` does it."""

import asyncio
import logging
import tarfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.engine.exceptions import GraphComponentException
from rasa.shared.exceptions import RasaException
from rasa.utils.endpoints import read_endpoint_config
from rasa.utils.log_utils import configure_structlog
from tqdm import tqdm

from rasa_mvdb.components.fallback import AdaptiveBoundaryFallback
from rasa_mvdb.errors import MvdbError, first_line


class Bot:
    def __init__(self, model: Path, endpoints: Path | None = None) -> None:
        # Left unconfigured, Rasa prints every message at debug level.
        configure_structlog(logging.WARNING)
        logging.getLogger("jieba").disabled = True
        try:
            actions = read_endpoint_config(str(endpoints), "action_endpoint") if endpoints else None
            self._agent = Agent.load(str(model), action_endpoint=actions)
        except (
            RasaException,
            GraphComponentException,
            tarfile.TarError,
            EOFError,
            OSError,
            ValueError,
        ) as error:
            raise MvdbError(f"cannot load a model from '{model}': {first_line(error)}") from None

    @property
    def taught_intents(self) -> set[str]:
        # The domain will not do: it is empty after `rasa train nlu`, and may list untaught intents.
        for node in self._agent.processor.graph_runner._instantiated_nodes.values():
            if isinstance(node._component, AdaptiveBoundaryFallback):
                return node._component.taught_intents
        raise MvdbError("this model has no rasa_mvdb.AdaptiveBoundaryFallback. Add it and retrain.")

    async def reply_to(self, text: str) -> list[dict[str, Any]]:
        return await self._agent.handle_message(UserMessage(text, input_channel="cmdline")) or []

    def parse(self, texts: Sequence[str]) -> list[dict[str, Any]]:
        async def parse_all() -> list[dict[str, Any]]:
            progress = tqdm(texts, "Parsing", unit="message", delay=2, mininterval=1)
            return [await self._agent.parse_message(text) for text in progress]

        return asyncio.run(parse_all())
