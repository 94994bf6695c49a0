"""Unpacks gzip and zip files in memory, up to a limit."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

from aspectra.data.files.limits import (
    FREE_BYTES,
    MAX_ARCHIVE_DEPTH,
    MAX_ARCHIVE_FILES,
    MAX_FILE_BYTES,
    MAX_GROWTH,
)
from aspectra.errors import InputError

ARCHIVES = (".gz", ".zip")
# A password raises RuntimeError, and so does a method of compression that Python lacks.
DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError)


class Allowance:
    """The bytes that one file may still unpack to, with all the archives inside it."""

    def __init__(self, origin: str, size: int) -> None:
        self.origin = origin
        self.limit = self.left = min(max(FREE_BYTES, MAX_GROWTH * size), MAX_FILE_BYTES)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise InputError(
                f"{self.origin} unpacks to more than {self.limit // 10**6:,} MB, the limit for an "
                "archive of its size. If you trust it, give its tables as plain CSV or JSON files."
            )

    def read(self, stream: IO[bytes] | gzip.GzipFile) -> bytes:
        content = io.BytesIO()
        while chunk := stream.read(2**20):
            self.spend(content.write(chunk))
        return content.getvalue()


def extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_hidden(path: str) -> bool:
    """Hidden files, Office's lock files and the folder that macOS adds to a zip file."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(path).parts)


def unpack(
    name: str, data: bytes, allowance: Allowance, depth: int = 0
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file inside, or of the file itself if it is no archive."""
    if extension(name) not in ARCHIVES:
        yield name, data
        return
    if depth == MAX_ARCHIVE_DEPTH:
        raise InputError(f"{name} is an archive inside {depth} others. Unpack it first.")
    try:
        for member, content in _members(name, data, allowance):
            yield from unpack(member, content, allowance, depth + 1)
    except DAMAGE as error:
        raise InputError(
            f"Cannot unpack {name} ({str(error)[:200]}). Fetch it again, or unpack it yourself."
        ) from None


def _members(name: str, data: bytes, allowance: Allowance) -> Iterator[tuple[str, bytes]]:
    if extension(name) == ".gz":
        yield name[: -len(".gz")], allowance.read(gzip.GzipFile(fileobj=io.BytesIO(data)))
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = [f for f in archive.infolist() if not f.is_dir() and not is_hidden(f.filename)]
        if not 0 < len(files) <= MAX_ARCHIVE_FILES:
            raise InputError(
                f"{name} holds {len(files):,} files. An archive takes 1 to {MAX_ARCHIVE_FILES:,}."
            )
        for file in sorted(files, key=lambda file: file.filename):
            with archive.open(file) as stream:
                yield f"{name}/{file.filename}", allowance.read(stream)
