"""Runs a bot's custom actions in this process, so that a chat needs no action server."""

import json
import sys
from pathlib import Path
from typing import Any

from rasa.utils.endpoints import ClientResponseError, EndpointConfig
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import ActionExecutionRejection


class LocalActions(EndpointConfig):
    def __init__(self, project: Path, module: str = "actions") -> None:
        super().__init__(url="local")
        sys.path.insert(0, str(project.resolve()))
        self._executor = ActionExecutor()
        self._executor.register_package(module)

    @classmethod
    def of(cls, project: Path) -> "LocalActions | None":
        """What `rasa run actions` would serve there."""
        found = (project / "actions.py").is_file() or (project / "actions").is_dir()
        return cls(project) if found else None

    async def request(self, *_: Any, **options: Any) -> Any:
        try:
            # Through JSON, so that an action gets its own copy, as over HTTP.
            return await self._executor.run(json.loads(json.dumps(options["json"])))
        except ActionExecutionRejection as refusal:
            body = {"action_name": refusal.action_name, "error": refusal.message}
            raise ClientResponseError(400, "Bad Request", json.dumps(body)) from None
