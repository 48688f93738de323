"""The base of every component's settings."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rasa_mvdb.errors import MvdbError

S = TypeVar("S", bound="Settings")


class Settings(BaseModel):
    """Declares each setting once: its type, default, limits and reference entry."""

    class Config:
        extra = "forbid"
        allow_mutation = False
        allow_inf_nan = False

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {name: f.get_default() for name, f in cls.__fields__.items() if not f.required}

    @classmethod
    def read(cls: type[S], config: Mapping[str, Any]) -> S:
        """Validates a component's block of `config.yml`."""
        for key in config:
            if key not in cls.__fields__:
                close = get_close_matches(str(key).lower(), cls.__fields__, n=1)
                hint = f"Did you mean '{close[0]}'?" if close else "Remove it."
                raise MvdbError(
                    f"there is no setting '{key}'. {hint} "
                    f"The settings are: {', '.join(cls.__fields__)}."
                )
        try:
            return cls(**config)
        except ValidationError as error:
            problem = error.errors()[0]
            key = str(problem["loc"][0])
            meaning = cls.__fields__[key].field_info.description
            if problem["type"] == "value_error.missing":
                raise MvdbError(f"add the setting '{key}'. {meaning}") from None
            if problem["type"] == "value_error":  # One of our own validators has said it all.
                raise MvdbError(f"{problem['msg']}.") from None
            raise MvdbError(
                f"'{key}' cannot be {config[key]!r}: {problem['msg']}. {meaning}"
            ) from None
