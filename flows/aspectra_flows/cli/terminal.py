"""Prints for a person. Users' text is never read as markup, and cannot steer the terminal."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")

console = Console(markup=False, highlight=False, emoji=False)


def plain(value: object, style: str = "") -> Text:
    return Text(CONTROLS.sub(" ", str(value)), style)


def line(value: object = "", style: str = "") -> None:
    console.print(plain(value, style), soft_wrap=True)


def heading(text: str) -> None:
    line()
    line(text, "bold")


def table(rows: Iterable[Sequence[object]], headers: Sequence[str] = ()) -> None:
    grid = Table(box=None, show_header=bool(headers), header_style="dim", padding=(0, 0, 0, 2))
    rows = list(rows)
    for header in headers or [""] * len(rows[0]):
        grid.add_column(header, overflow="fold")
    for row in rows:
        grid.add_row(*map(plain, row))
    console.print(grid)


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, default=str))
