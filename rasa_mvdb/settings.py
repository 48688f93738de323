"""The base of every component's settings."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import ValidationError

from rasa_mvdb.compat.base_model import BaseModel
from rasa_mvdb.errors import MvdbError

S = TypeVar("S", bound="Settings")


class Settings(BaseModel):
    """Declares each setting once: its type, default, limits and reference entry.

    A check that types cannot state goes in `model_post_init`, and raises `MvdbError`.
    """

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return cls.model_construct().model_dump()

    @classmethod
    def read_own(cls: type[S], config: Mapping[str, Any]) -> S:
        """From a block that has other settings too. Training is what checks those."""
        return cls.read({key: value for key, value in config.items() if key in cls.model_fields})

    @classmethod
    def read(cls: type[S], config: Mapping[str, Any]) -> S:
        """Validates a component's block of `config.yml`."""
        fields, values = cls.model_fields, dict(config)
        for key, value in config.items():
            if key not in fields:
                close = get_close_matches(str(key).lower(), fields, n=1)
                hint = f"Did you mean '{close[0]}'?" if close else "Remove it."
                raise MvdbError(
                    f"there is no setting '{key}'. {hint} The settings are: {', '.join(fields)}."
                )
            if fields[key].default == []:
                values[key] = [value] if isinstance(value, str) else value or []
        try:
            return cls(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            key = str(problem["loc"][0])
            meaning = fields[key].description
            if key not in config:
                raise MvdbError(f"add the setting '{key}'. {meaning}") from None
            raise MvdbError(
                f"'{key}' cannot be {config[key]!r}: {problem['msg']}. {meaning}"
            ) from None
