"""What a header may mean, going by its words alone."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from aspectra.data.settings import ColumnNames
from aspectra.data.words import WORDS

MAX_LENGTH = 48  # characters; a longer cell is no header that we know
ARABIC_SPELLINGS = str.maketrans("أإآةى", "اااهي", "ـًٌٍَُِّْ")


def fold(header: str) -> str:
    """`Review Text`, `review_text` and `reviewText (en)` are one header."""
    text = unicodedata.normalize("NFKC", header).casefold().translate(ARABIC_SPELLINGS)
    text = text.replace("#", " num ")
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=.)[(\[][^()\[\]]*[)\]]", "", text))
    return "".join(word.removeprefix("ال") for word in words)


@lru_cache(maxsize=4096)
def meanings(header: str) -> Mapping[str, int]:
    """The fields that the header may name, each with a rank: the lower, the surer."""
    if len(header) > MAX_LENGTH:
        return {}
    folded = fold(header)
    # A field's last entry stands, and so its patterns are tried from the least sure.
    return {field: rank for field, rank, form in reversed(_forms()) if form.fullmatch(folded)}


def known(headers: Iterable[str], names: ColumnNames) -> int:
    """How many of these are usual headers, or the user's own names."""
    own = {fold(name) for name in names.values() if name}
    return sum(bool(meanings(header) or (own and fold(header) in own)) for header in set(headers))


def names_any(headers: Iterable[str], *fields: str) -> bool:
    return any(field in meanings(header) for header in headers for field in fields)


def mentions(header: str, part: str) -> bool:
    """Whether a word of that part is among the header's words, as in `stars_x`."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[^\W\dA-Za-z_]+", header)
    return any(re.fullmatch(f"[^a-z]*{_parts()[part]}[^a-z]*", fold(word)) for word in words)


@cache
def _parts() -> dict[str, str]:
    return {
        part: f"(?:{'|'.join(dict.fromkeys(map(fold, words.split())))})"
        for part, words in WORDS["parts"].items()
    }


@cache
def _forms() -> list[tuple[str, int, re.Pattern[str]]]:
    return [
        (field, rank, re.compile(form.translate(ARABIC_SPELLINGS).format_map(_parts())))
        for field, forms in WORDS["headers"].items()
        for rank, form in enumerate(forms)
    ]
