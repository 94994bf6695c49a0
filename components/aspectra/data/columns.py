"""Chooses which column of a table holds each field of the review table."""

import re
import shlex
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import polars as pl

from aspectra.data.cells import kinds
from aspectra.data.headers import fold, meanings, mentions
from aspectra.data.settings import ColumnNames
from aspectra.errors import InputError

Choice = dict[str, list[str]]  # from a field to its header; a text may have two halves
# A header that suits two fields goes to the earlier one.
FIELDS = (
    *("text", "rating", "user", "item", "item_name", "title", "time"),
    *("total_votes", "helpful_votes", "label", "term", "aspect"),
)


def choose_columns(
    rows: pl.DataFrame, names: ColumnNames, origin: str, needed: Collection[str] = FIELDS
) -> Choice:
    """Asks where a needed field is in doubt, and leaves out any other that is."""
    columns = {column.name: text for column in rows if (text := kinds.as_text(column)) is not None}
    chooser = _Chooser(columns, origin, needed)
    for name, header in names.items():
        if header is None:
            chooser.choice[name] = []
        elif found := own_headers(rows.columns, header):
            if found[0] not in columns:
                raise InputError(
                    f"The column {found[0]} of {origin} holds {rows[found[0]].dtype}, not one "
                    "value a row. Flatten it."
                )
            chooser.take(name, found)
    for name in FIELDS:
        if name not in chooser.choice:
            chooser.by_header(name)
    chooser.by_values()
    chooser.ask_about_strangers()
    return {name: headers for name, headers in chooser.choice.items() if headers}


def own_headers(headers: list[str], name: str) -> list[str]:
    """The headers that a name in `data.columns` stands for."""
    return [name] if name in headers else [h for h in headers if fold(h) == fold(name) != ""]


def list_columns(headers: Iterable[str]) -> str:
    return ", ".join(repr(header[:80]) for header in list(headers)[:30]) or "no columns"


@dataclass
class _Chooser:
    columns: dict[str, pl.Series]
    origin: str
    needed: Collection[str]
    choice: Choice = field(default_factory=dict)

    def by_header(self, name: str) -> None:
        found = [header for header in self._free(name) if self._suits(name, header)]
        found = [header for header in found if self.columns[header].count()] or found
        if found:
            best = min(meanings(header)[name] for header in found)
            self.take(name, [header for header in found if meanings(header)[name] == best])
        elif name == "text" and (halves := self._free("pros")[:1] + self._free("cons")[:1]):
            self.choice[name] = halves

    def take(self, name: str, headers: list[str]) -> None:
        first = self.columns[headers[0]]
        if all(self.columns[header].equals(first) for header in headers):
            self.choice[name] = headers[:1]
        elif name in self.needed:
            raise self._question(f"has more than one {name} column", name, headers)

    def by_values(self) -> None:
        """`id`, `name` and `title` may be the item's, the user's or the review's own."""
        # Beside `reviews.text`, whatever lacks that prefix is about the item.
        listed = any(re.match(r"(?i)reviews[\W_]", h) for h in self._taken())
        if listed and "item" not in self.choice and (found := self._free("id")):
            self.choice["item"] = found[:1]
        for header in (header for header in self.columns if fold(header) == "title"):
            own = self.choice.get("title") == [header]
            if own or header not in self._taken():
                spare = self._free("title") or ("user" in self.choice and "text" not in self.choice)
                shared = bool(spare) and kinds.repeats(self.columns[header])
                self._claim_for_item(header, listed or not own or shared)
                if own and [header] in (self.choice.get("item"), self.choice.get("item_name")):
                    del self.choice["title"]
                    self.by_header("title")
        for header in self._free("name")[:1]:
            user, name = self._values("user"), self.columns[header]
            if listed or user is None or not (kinds.repeats(user) and kinds.describes(name, user)):
                self._claim_for_item(header, listed or kinds.repeats(name))
            if header not in self._taken():
                self.choice.setdefault("user", [header])

    def ask_about_strangers(self) -> None:
        """A run without the texts or the ratings would look like a success."""
        free = {h: column for h, column in self.columns.items() if h not in self._taken()}
        if "text" in self.needed and "text" not in self.choice:
            found = [header for header, column in free.items() if kinds.holds_prose(column)]
            if found:
                raise self._question("has no text column of a usual name", "text", found, "null")
        if "rating" in self.needed and "rating" not in self.choice:
            found = [h for h in free if mentions(h, "rating") and kinds.holds_ratings(free[h])]
            if found:
                raise self._question(
                    "has no rating column of a usual name", "rating", found, "null"
                )

    def _claim_for_item(self, header: str, likely: bool) -> None:
        item, column = self._values("item"), self.columns[header]
        if item is None:
            if likely and column.count():
                self.choice.setdefault("item", [header])
        elif kinds.describes(column, item):
            named = item.filter(column.is_not_null())
            if likely or (kinds.repeats(named) and named.n_unique() > 1):
                self.choice.setdefault("item_name", [header])

    def _suits(self, name: str, header: str) -> bool:
        column = self.columns[header]
        if fold(header) == fold(name) and name != "time":
            return True
        if name == "item_name":
            item = self._values("item")
            return item is not None and kinds.describes(column, item)
        if name == "rating" and "text" in meanings(header):
            return kinds.holds_ratings(column, top=10)  # or else it numbers or counts the reviews
        return kinds.fits(name, column)

    def _taken(self) -> set[str]:
        return {header for headers in self.choice.values() for header in headers}

    def _free(self, name: str) -> list[str]:
        taken = self._taken()
        return [h for h in self.columns if name in meanings(h) and h not in taken]

    def _values(self, name: str) -> pl.Series | None:
        return self.columns[self.choice[name][0]] if self.choice.get(name) else None

    def _question(self, fault: str, name: str, headers: list[str], *more: str) -> InputError:
        plain = (h if re.fullmatch(r"[^\W\d][\w .]*", h) else f'"{h}"' for h in headers[:5])
        options = (shlex.quote(f"data.columns.{name}={value}") for value in (*plain, *more))
        return InputError(
            f"{self.origin} {fault}: {list_columns(headers)} could be it. "
            f"Choose with --set {' or --set '.join(options)}."
        )
