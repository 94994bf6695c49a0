"""Reads the word lists that each language keeps in its folder.

A list is a text file of sections. A line such as `[adjective -1]` heads a section, and the words
follow, separated by white space. An underscore joins the words of a phrase, and `#` starts a
comment line.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import polars as pl

FOLDER = Path(__file__).parent


def package_file(package: str, path: str) -> Path:
    """A data file of an installed package, found without the seconds that importing it takes."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}")
    return Path(spec.origin).parent / path


@cache
def sections(path: str) -> dict[str, list[str]]:
    """The words under each heading of one list, such as `en/grammar.txt`."""
    found: dict[str, list[str]] = {}
    words: list[str] = []
    for line in (FOLDER / path).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            words = found.setdefault(line.strip("[] "), [])
        elif not line.startswith("#"):
            words.extend(word.replace("_", " ") for word in line.split())
    return found


@cache
def listed_words(language: str) -> pl.DataFrame:
    """`word`, `tag` and `value`: a degree word's factor, an opinion word's polarity, or 0."""
    rows = []
    for path in (f"{language}/grammar.txt", f"{language}/opinions.txt", "emoji.txt"):
        for heading, words in sections(path).items():
            tag, _, value = heading.partition(" ")
            rows += [(word, tag, float(value or 0)) for word in words]
    schema = pl.Schema({"word": pl.String(), "tag": pl.String(), "value": pl.Float32()})
    return pl.DataFrame(rows, schema, orient="row").unique(
        "word", keep="first", maintain_order=True
    )
