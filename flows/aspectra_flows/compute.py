"""The `compute` block of the settings."""

from importlib.util import find_spec

from pydantic import PositiveInt, field_validator

from aspectra.settings import Section


class ComputeSettings(Section):
    partition_reviews: PositiveInt
    dask_address: str | None

    @field_validator("dask_address")
    @classmethod
    def _need_the_extra(cls, address: str | None) -> str | None:
        if address and not find_spec("distributed"):
            raise ValueError(
                'Install the dask extra: run `pip install ".[dask]"` in a clone of Aspectra.'
            )
        return address
