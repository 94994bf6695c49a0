"""Turns bytes into text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

import chardet

from aspectra.errors import InputError

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp1256", "cp1252"),
)
SAMPLE = 2**20  # bytes
CONTEXT = 100
BEYOND_ASCII = re.compile(rb"[^\x01-\x7f]")
# Counted in pairs of bytes, which keeps UTF-16 aligned.
INSIDE_ASCII = re.compile(rb"(?<=[ -~]{6})(?:[\t\n\r -~]{2}){4,}(?=[\t\n\r -~]{6})")
# Quotes, dashes and accented letters, as GB18030 has them.
GB_SIGNS = re.compile(rb"[\xa1-\xa9][\xa1-\xfe]|\xa8[C-F]|[\x81-\x95][0-9][\x81-\xfe][0-9]")


@contextmanager
def decoded(origin: str, data: bytes) -> Iterator[io.TextIOWrapper]:
    """The text, with its line ends as they are. A byte that does not fit is never replaced."""
    sample = _telling(data)
    # English that was saved on Chinese Windows has too little Chinese for the detector.
    gb_signs = not sample.isascii() and GB_SIGNS.sub(b"", sample).isascii()
    choices = ("utf-8", "gb18030") if gb_signs else ENCODINGS
    encoding = chardet.detect(
        sample, include_encodings=choices, no_match_encoding=choices[-1], compat_names=False
    )["encoding"]
    advice = "Export it again as UTF-8, or give it the extension of its real format."
    if not encoding:
        raise InputError(f"{origin} is not text. {advice}")
    if encoding.startswith("cp") and _is_mostly_utf8(sample):
        raise InputError(f"{origin} is UTF-8 with bytes of another encoding in it. {advice}")
    try:
        yield io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    except UnicodeError:
        raise InputError(f"{origin} starts as {encoding} text, but is not. {advice}") from None


def _telling(data: bytes) -> bytes:
    """A sample without the long runs of ASCII that would drown a few Chinese or Arabic reviews."""
    first = BEYOND_ASCII.search(data)
    start = max(0, first.start() - CONTEXT) if first else 0
    return INSIDE_ASCII.sub(b"", data[start : start + SAMPLE])


def _is_mostly_utf8(sample: bytes) -> bool:
    """Any bytes are valid in a Windows code page, so one bad byte would garble all the rest."""
    text = sample.decode(errors="replace")
    return len(text) - len(text.encode("ascii", "ignore")) > 3 * text.count("\ufffd")
