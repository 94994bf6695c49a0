"""The commands that ask the champion."""

from collections.abc import Callable
from pathlib import Path

import polars as pl

from aspectra.bundle import Bundle
from aspectra.data.formats import read_table, table_format, write_table
from aspectra.errors import InputError
from aspectra_flows import progress
from aspectra_flows.champion import load_champion
from aspectra_flows.cli.terminal import line, print_json, table

SHOWN = 200  # rows that a person would read


def predict(workspace: Path, pairs: Path, out: Path | None, as_json: bool) -> None:
    rows = _read(pairs, out)
    _deliver(_ask(workspace, lambda bundle: bundle.predict(rows)), out, as_json, _show)


def recommend(
    workspace: Path,
    user: str | None,
    users: Path | None,
    reviews: Path | None,
    k: int,
    allow: Path | None,
    exclude: Path | None,
    out: Path | None,
    as_json: bool,
) -> None:
    def show(answer: pl.DataFrame) -> None:
        for (name,), ranked in answer.group_by("user", maintain_order=True):
            line(f"For {name}", "bold")
            rows = ranked.select("rank", "item", "score", "why").rows()
            table([(rank, item, f"{score:.3f}", why) for rank, item, score, why in rows])

    known, *tables = (
        _read(file, out) if file else None for file in (users, reviews, allow, exclude)
    )
    who = known if user is None else [user]
    _deliver(_ask(workspace, lambda bundle: bundle.recommend(who, k, *tables)), out, as_json, show)


def similar(workspace: Path, item: str, k: int, out: Path | None, as_json: bool) -> None:
    answer = _ask(workspace, lambda bundle: bundle.similar([item], k))
    _deliver(answer, out, as_json, lambda rows: _show(rows.drop("item", "parts")))


def profile(
    workspace: Path, item: str | None, user: str | None, out: Path | None, as_json: bool
) -> None:
    def ask(bundle: Bundle) -> pl.DataFrame:
        return bundle.user_profiles([user]) if item is None else bundle.item_profiles([item])

    _deliver(_ask(workspace, ask), out, as_json, lambda rows: _show(rows.drop(rows.columns[0])))


def analyze(
    workspace: Path, file: Path | None, text: str | None, out: Path | None, as_json: bool
) -> None:
    def show(answer: pl.DataFrame) -> None:
        for number, row in enumerate(answer.rows(named=True), 1):
            sure = (
                f"{row['sentiment']} ({row['confidence']:.0%})" if row["sentiment"] else "no text"
            )
            line(f"{number}. {sure}" if file else sure, "bold")
            opinions = [
                (o["aspect"], o["term"] or "–", o["opinion"], o["polarity"], f"{o['score']:+.2f}")
                for o in row["opinions"]
            ]
            if opinions:
                table(opinions, ("aspect", "term", "opinion", "polarity", "score"))

    if out and table_format(out) == ".csv":
        raise InputError(f"A CSV file cannot hold lists of opinions. Write {out.stem}.jsonl.")
    rows = _read(file, out) if file else [text]
    _deliver(_ask(workspace, lambda bundle: bundle.analyze(rows)), out, as_json, show)


def _show(rows: pl.DataFrame) -> None:
    def cell(value: object) -> object:
        return f"{value:.2f}" if isinstance(value, float) else "–" if value is None else value

    table(([cell(value) for value in row] for row in rows.rows()), rows.columns)


def _read(source: Path, out: Path | None) -> pl.DataFrame:
    rows = read_table(source)
    if out and table_format(out) and out.exists() and out.samefile(source):
        raise InputError(f"{out} is the input too, and would be lost. Write to another file.")
    return rows


def _ask(workspace: Path, query: Callable[[Bundle], pl.DataFrame]) -> pl.DataFrame:
    with progress.working("Asking the champion"):
        return query(load_champion(workspace))


def _deliver(
    answer: pl.DataFrame, out: Path | None, as_json: bool, show: Callable[[pl.DataFrame], None]
) -> None:
    if out:
        write_table(answer, out)
    if as_json:
        print_json(answer.to_dicts())
    elif out:
        line(f"Wrote {len(answer):,} rows to {out}.")
    elif answer.is_empty():
        line("There is nothing to show.")
    else:
        show(answer.head(SHOWN))
        if len(answer) > SHOWN:
            line(f"{len(answer) - SHOWN:,} more rows. Get them all with --out FILE or --json.")
