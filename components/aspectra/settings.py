"""The base of all typed settings. Their defaults stand once, in `params.yaml`."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from aspectra.errors import suggest


class Section(BaseModel):
    """One block of settings, which refuses a name that it does not know."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_names(cls, values: Any) -> Any:
        for name in values if isinstance(values, dict) else ():
            if name not in cls.model_fields:
                raise ValueError(f"{name} is not a setting. {suggest(str(name), cls.model_fields)}")
        return values
