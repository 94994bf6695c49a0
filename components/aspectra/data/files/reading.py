"""Finds the files of a source, and reads each in the format that its extension names."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from aspectra.data.files.archives import ARCHIVES, Allowance, extension, is_hidden, unpack
from aspectra.data.files.delimited import read_delimited
from aspectra.data.files.limits import MAX_FILE_BYTES
from aspectra.data.files.parquet import read_parquet
from aspectra.data.files.records import read_records
from aspectra.data.files.sheet import Sheet, Skipped
from aspectra.data.files.workbook import read_workbook
from aspectra.data.settings import ColumnNames
from aspectra.errors import InputError

READERS: dict[str, Callable[[str, bytes, ColumnNames], Sequence[Sheet | Skipped]]] = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_workbook),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_records),
    ".parquet": read_parquet,
}
# What people and programs leave beside data.
COMPANION = re.compile(
    r"/((readme|license|licence)[^/]*|thumbs\.db|desktop\.ini|_success|[^/]*\.(md|dvc))$", re.I
)


def read_source(source: Path, names: ColumnNames) -> Iterator[Sheet | Skipped]:
    """The tables of a file, or of all the files in a folder, named as they are within it."""
    if source.is_dir():
        paths = {path.relative_to(source).as_posix(): path for path in source.rglob("*")}
        files = sorted(name for name in paths if paths[name].is_file() and not is_hidden(name))
        if not files:
            raise InputError(f"{source} holds no files. Put your review files there.")
        for name in files:
            if COMPANION.search(f"/{name}"):
                yield Skipped(name)
            else:
                yield from _read_file(name, paths[name], names)
    elif source.is_file():
        yield from _read_file(source.name, source, names)
    else:
        raise InputError(f"There is no file or folder {source}.")


def _read_file(label: str, path: Path, names: ColumnNames) -> Iterator[Sheet | Skipped]:
    label = label.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise InputError(f"{label} is larger than {MAX_FILE_BYTES // 10**9} GB. Split it.")
    for name, data in unpack(label, path.read_bytes(), Allowance(label, size)):
        if name != label and COMPANION.search(name):
            yield Skipped(name)
        elif extension(name) not in READERS:
            raise InputError(
                f"{name} is not a table file. Remove it, or give it the extension of its format: "
                f"{', '.join([*READERS, *ARCHIVES])}."
            )
        elif not data or data.isspace():
            raise InputError(f"{name} is empty. Export it again, or remove it.")
        else:
            yield from READERS[extension(name)](name, data, names)
