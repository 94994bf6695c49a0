"""The `schedule` block of the settings."""

from zoneinfo import available_timezones

from pydantic import field_validator

from aspectra.errors import suggest
from aspectra.settings import Section


class ScheduleSettings(Section):
    cron: str | None
    timezone: str

    @field_validator("timezone")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name != "UTC" and name not in (known := available_timezones()):
            hint = suggest(name, known)
            usable = hint if hint.endswith("?") else "Give one such as Europe/Paris."
            raise ValueError(f"{name} is not a time zone. {usable}")
        return name
