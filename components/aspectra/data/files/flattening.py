"""From a JSON value to flat rows, whose cells are text or null."""

from collections.abc import Iterator
from typing import Any

from aspectra.data.files.limits import MAX_NESTING
from aspectra.data.headers import known, meanings, names_any
from aspectra.data.settings import ColumnNames

Row = dict[str, Any]
FLAT = {str, type(None)}


class TooDeep(Exception):
    """A value nests deeper than the limit."""


def flat_rows(value: Any, names: ColumnNames, depth: int = 0) -> Iterator[Row]:
    """One row, unless the value wraps a list of reviews or holds a whole table by columns."""
    if not isinstance(value, dict):
        yield {"text": None if isinstance(value, list) else _cell(value)}
    elif FLAT.issuperset(map(type, value.values())):
        yield value
    elif rows := _by_columns(value):
        for row in rows:
            yield from flat_rows(row, names, depth + 1)
    else:
        cells: Row = {}
        lists: dict[str, list[Any]] = {}
        _flatten(value, "", cells, lists, depth)
        inner = _reviews(cells, lists, names) if lists else None
        if inner is None:
            yield cells
            return
        # What stands beside the list describes the item, unless it only describes the export.
        about_item = known(cells, names)
        for review in inner:
            for row in flat_rows(review, names, depth + 2):
                yield _within(cells, row) if about_item else row


def _flatten(value: Row, prefix: str, cells: Row, lists: dict[str, list[Any]], depth: int) -> None:
    if depth >= MAX_NESTING:
        raise TooDeep
    for key, entry in value.items():
        if isinstance(entry, dict):
            _flatten(entry, f"{prefix}{key}.", cells, lists, depth + 1)
        elif not isinstance(entry, list):
            cells[prefix + key] = _cell(entry)
        elif _is_reviews(key) or any(isinstance(part, dict | list) for part in entry):
            lists[prefix + key] = entry
        elif entry:
            cells[prefix + key] = "\n".join(filter(None, map(_cell, entry)))


def _cell(value: str | bool | None) -> str | None:
    return str(value).lower() if isinstance(value, bool) else value


def _reviews(cells: Row, lists: dict[str, list[Any]], names: ColumnNames) -> list[Any] | None:
    """The list that holds the reviews. A review's own lists, such as its replies, do not."""
    if names_any(cells, "text") or names.get("text") in cells:
        return None
    for key, entries in lists.items():
        if _is_reviews(key):
            return entries
    if names_any(cells, "rating"):
        return None
    wrapped = [
        entries
        for key, entries in lists.items()
        if all(isinstance(entry, dict) for entry in entries)
        and ("text" in meanings(key) or not known(cells, names) or known(entries[0], names) > 1)
    ]
    return max(wrapped, key=len, default=None)


def _is_reviews(key: str) -> bool:
    return key.casefold().endswith("reviews")


def _within(item: Row, review: Row) -> Row:
    if any(key.startswith("reviews.") for key in review):
        return item | review
    return item | {f"reviews.{key}": cell for key, cell in review.items()}


def _by_columns(value: Row) -> list[Row]:
    """The rows of `{"text": ["a", "b"]}`, or of pandas' `{"text": {"0": "a", "1": "b"}}`."""
    columns = list(value.values())
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        if not all(map(str.isdigit, columns[0])):
            return []
        columns = [[column[key] for key in columns[0]] for column in columns]
    for column in columns:
        if not isinstance(column, list) or len(column) != len(columns[0]):
            return []
        if any(isinstance(cell, dict) for cell in column):
            return []
    return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
