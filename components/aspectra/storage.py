"""Saves any fitted model as JSON, NumPy and Parquet files. Loading one runs no stored code."""

import dataclasses
import json
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl

from aspectra.errors import InputError

FORMAT = 1
MANIFEST = "model.json"


class Stored:
    """The base of every dataclass that is saved.

    A field holds a JSON value, a NumPy array of numbers, a polars table, another `Stored`, or a
    list or string-keyed dict of these. Class and field names are part of the saved format.
    """

    kinds: ClassVar[dict[str, type["Stored"]]] = {}

    def __init_subclass__(cls) -> None:
        if Stored.kinds.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"Two stored classes are named {cls.__name__}")

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        manifest = {"format": FORMAT, "model": _Writer(folder).encode(self, "model")}
        (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise InputError(
                f"{folder} is saved in format {manifest['format']}, and this version of Aspectra "
                f"reads format {FORMAT}. Upgrade Aspectra."
            )
        model = _decode(manifest["model"], folder)
        if not isinstance(model, cls):
            raise InputError(f"{folder} holds a {type(model).__name__}, not a {cls.__name__}.")
        return model


@dataclasses.dataclass
class _Writer:
    """Turns values into JSON, and writes the arrays and tables among them to numbered files."""

    folder: Path
    files: int = 0

    def encode(self, value: Any, field: str) -> Any:
        match value:
            case Stored():
                fields = (f.name for f in dataclasses.fields(value))  # type: ignore[arg-type]
                state = {name: self.encode(getattr(value, name), name) for name in fields}
                return {"kind": type(value).__name__, "fields": state}
            case np.ndarray():
                path = self._next_file(f"{field}.npy")
                np.save(path, value, allow_pickle=False)
                return {"array": path.name}
            case pl.DataFrame():
                path = self._next_file(f"{field}.parquet")
                value.rechunk().write_parquet(path)
                return {"table": path.name}
            case dict() if all(isinstance(key, str) for key in value):
                return {"dict": {key: self.encode(entry, field) for key, entry in value.items()}}
            case list():
                return [self.encode(entry, field) for entry in value]
            case np.generic():
                return value.item()
            case None | bool() | int() | float() | str():
                return value
        raise TypeError(f"Cannot store {field}, a {type(value).__name__}")

    def _next_file(self, name: str) -> Path:
        self.files += 1
        return self.folder / f"{self.files:03}_{name}"


def _decode(value: Any, folder: Path) -> Any:
    match value:
        case {"kind": kind, "fields": fields}:
            state = {name: _decode(entry, folder) for name, entry in fields.items()}
            return Stored.kinds[kind](**state)
        case {"array": name}:
            return np.load(folder / Path(name).name, allow_pickle=False)
        case {"table": name}:
            return pl.read_parquet(folder / Path(name).name, glob=False)
        case {"dict": entries}:
            return {key: _decode(entry, folder) for key, entry in entries.items()}
        case list():
            return [_decode(entry, folder) for entry in value]
    return value
