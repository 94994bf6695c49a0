"""The word lists of `words.toml`."""

import tomllib
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def values(kind: str) -> list[str]:
    return _phrases(WORDS["values"][kind])


def numbered(kind: str) -> dict[str, str]:
    """From each word to the number that it stands for."""
    return {word: number for number, words in WORDS[kind].items() for word in _phrases(words)}


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split("|")]
