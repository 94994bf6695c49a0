"""Fingerprints of the code that each stage runs, since DVC does not watch installed code."""

import ast
import re
from functools import cache
from hashlib import sha256
from importlib.metadata import requires, version
from pathlib import Path

import aspectra
import aspectra_flows

PACKAGES = {package.__name__: Path(package.__path__[0]) for package in (aspectra, aspectra_flows)}
STAGES = PACKAGES["aspectra_flows"] / "stages"


def fingerprints() -> dict[str, str]:
    """For each stage, a hash of all that it imports of ours and of the libraries' versions."""
    names = (re.split(r"[^\w-]", line)[0] for line in requires("aspectra") or [] if ";" not in line)
    libraries = " ".join(f"{name}=={version(name)}" for name in names).encode()
    return {
        stage.stem: sha256(b"".join([libraries, *map(_digest, sources(stage))])).hexdigest()
        for stage in sorted(STAGES.glob("[!_]*.py"))
    }


def sources(module: Path) -> list[Path]:
    """The module, those that it imports however indirectly, and the word lists beside them."""
    found, pending = set(), [module]
    while pending:
        if (current := pending.pop()) not in found:
            found.add(current)
            pending += _imports(current)
    folders = {path.parent for path in found} - set(PACKAGES.values())
    found |= {
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.suffix != ".py"
    }
    return sorted(found)


@cache
def _imports(module: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    paths = [
        PACKAGES[package].joinpath(*rest)
        for package, *rest in (name.split(".") for name in names)
        if package in PACKAGES
    ]
    files = (file for path in paths for file in (path.with_suffix(".py"), path / "__init__.py"))
    return [file for file in files if file.is_file()]


@cache
def _digest(file: Path) -> bytes:
    return sha256(file.read_bytes()).digest()
