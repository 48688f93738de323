"""A strict, frozen model with pydantic 2's names, on pydantic 1 too."""

from typing import TYPE_CHECKING, Any

import pydantic

_RULES: Any = {"extra": "forbid", "frozen": True, "allow_inf_nan": False}

if TYPE_CHECKING or not pydantic.VERSION.startswith("1."):

    class BaseModel(pydantic.BaseModel):
        # YAML reads a phrase such as 120 as a number, which pydantic 1 turns into text by itself.
        model_config = pydantic.ConfigDict(**_RULES, coerce_numbers_to_str=True)

else:

    class _Fields:
        def __get__(self, _: object, model: Any) -> dict[str, Any]:
            return {name: field.field_info for name, field in model.__fields__.items()}

    class BaseModel(pydantic.BaseModel, **_RULES, keep_untouched=(_Fields,)):
        model_fields = _Fields()
        model_copy = pydantic.BaseModel.copy
        model_dump = pydantic.BaseModel.dict
        model_construct = classmethod(pydantic.BaseModel.construct.__func__)

        def __init__(self, **values: Any) -> None:
            super().__init__(**values)
            self.model_post_init(None)

        def model_post_init(self, context: Any, /) -> None:
            pass
