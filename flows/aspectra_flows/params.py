"""Reads, checks and edits `params.yaml`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from aspectra.errors import InputError

Params = dict[str, Any]
Overrides = dict[str, Any]  # by dotted name, such as `topics.count`

PACKAGED = Path(__file__).with_name("template")
# A wheel carries dvc.yaml and params.yaml. In a checkout they are the root workspace's own.
TEMPLATE = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2]

FILE = "params.yaml"
SAMPLE = "build/sample"  # the `data.source` that asks for the synthetic sample
# The settings that name a file, and what the `prepare` stage calls its copy.
RESOURCES = {"text.dictionary": "dictionary", "aspects.annotations": "annotations"}
PATHS = ("data.source", *RESOURCES)


def read(path: Path) -> Params:
    """The settings as plain values."""
    params = _load(YAML(typ="safe", pure=True), path, str(path))
    if not isinstance(params, dict):
        raise InputError(f"{path} holds no settings. Restore it from git or a new workspace.")
    return params


def rewrite(source: Path, target: Path, overrides: Overrides) -> None:
    """Writes `source` to `target` with these values changed and its comments kept."""
    yaml = YAML()
    yaml.width, yaml.default_flow_style = 200, None  # a new list goes on one line
    draft = target.with_name(f".{target.name}.new")  # a full disk must not cost the settings
    yaml.dump(apply(_load(yaml, source, str(source)), overrides), draft)
    with suppress(InputError):
        if read(draft) == apply(read(source), overrides):
            draft.replace(target)
            return
    draft.unlink()  # ruamel can garble a commented list of several lines when it is emptied
    raise InputError(f"{', '.join(overrides)} cannot be set in {source}. Edit it by hand.")


def apply(params: Params, overrides: Overrides) -> Params:
    """Changes `params` in place."""
    for name, value in overrides.items():
        *sections, key = name.split(".")
        block = params
        for section in sections:
            block = block.setdefault(section, {})
            if not isinstance(block, dict):
                raise InputError(f"{name} is not a setting: {section} takes a value of its own.")
        block[key] = value
    return params


def lookup(params: Params, name: str) -> Any:
    value: Any = params
    for key in name.split("."):
        value = value[key]
    return value


def flatten(params: Mapping[str, Any], prefix: str = "") -> Overrides:
    flat: Overrides = {}
    for key, value in params.items():
        nested = isinstance(value, Mapping) and value
        flat |= flatten(value, f"{prefix}{key}.") if nested else {f"{prefix}{key}": value}
    return flat


def parse_overrides(assignments: Iterable[str]) -> Overrides:
    """From `KEY=VALUE` as typed in a shell: a value is YAML, and a path starts from here."""
    overrides: Overrides = {}
    for assignment in assignments:
        if not (found := re.fullmatch(r"\s*([^=\s]+)\s*=(.*)", assignment, re.DOTALL)):
            raise InputError(f"--set takes KEY=VALUE, such as topics.count=20, not {assignment!r}.")
        name, text = found.groups()
        if name in PATHS and text not in ("", "null", SAMPLE):
            overrides[name] = str(Path(text).expanduser().resolve())
        else:
            overrides[name] = _load(YAML(typ="safe", pure=True), text, f"--set {name}")
    return overrides


def typed[T](kind: type[T], values: Any) -> T:
    """`values` as the typed settings `kind`, or an error that names the first wrong one."""
    try:
        return TypeAdapter(kind).validate_python(values)
    except ValidationError as error:
        name, faults = _first_fault(error, values)
        stop = "" if faults.endswith((".", "?")) else "."
        raise InputError(f"Bad setting {name}".strip() + f": {faults}{stop}") from None


def _first_fault(error: ValidationError, values: Any) -> tuple[str, str]:
    """A setting that may have several types fails once for each; they make one message."""
    faults: dict[str, list[str]] = {}
    for fault in error.errors():
        names, block = [], values
        for key in fault["loc"]:
            if isinstance(block, dict) and (key in block or fault["type"] == "missing"):
                names.append(str(key))
                block = block.get(key)
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        faults.setdefault(".".join(names), []).append(message)
    name, messages = next(iter(faults.items()))
    return name, ", or ".join(dict.fromkeys(messages))


def _load(yaml: YAML, source: Path | str, origin: str) -> Any:
    try:
        return yaml.load(source)
    except YAMLError as error:
        raise InputError(f"{origin} is not valid YAML: {' '.join(str(error).split())}") from None
