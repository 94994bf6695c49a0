"""How review files would be read: the `inspect` command, and the same account for `init`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import polars as pl

from aspectra.data.formats import table_format, write_table
from aspectra.data.ingest import Reading, take_in
from aspectra.data.settings import DataSettings
from aspectra.data.table import COLUMNS, documents
from aspectra.data.validate import Validation, validate
from aspectra.errors import InputError
from aspectra.settings import Section
from aspectra.text.detection import detect
from aspectra_flows import params
from aspectra_flows.cli.terminal import heading, line, print_json, table

LANGUAGES = {"en": "English", "zh": "Chinese", "ar": "Arabic", "other": "other"}
LANGUAGE_SAMPLE = 5_000  # reviews
SHOWN = 5  # files, of a folder that may hold thousands


class Inspected(Section):
    """The settings that bear on reading."""

    data: DataSettings
    language: str


@dataclass(frozen=True)
class Account:
    readings: list[Reading]
    skipped: list[str]
    validation: Validation
    languages: dict[str, float]  # the share of the texts in each
    objection: str | None  # why a run would stop

    def insist(self) -> None:
        if self.objection:
            raise InputError(self.objection)


def inspect(file: Path, out: Path | None, settings: list[str], as_json: bool) -> None:
    if out and table_format(out) and out.resolve().is_relative_to(file.resolve()):
        raise InputError(f"{out} would change the input. Write to another file.")
    account = examine([file], params.parse_overrides(settings))
    if as_json:
        print_json(_facts(account))
    else:
        show(account)
    account.insist()
    if out:
        write_table(account.validation.reviews.select(*COLUMNS), out)
        if not as_json:
            heading(f"Wrote the review table to {out}.")


def examine(sources: Sequence[Path], overrides: params.Overrides) -> Account:
    """Reads the files as a new workspace with these settings would."""
    defaults = params.read(params.TEMPLATE / params.FILE)
    others = defaults.keys() - Inspected.model_fields.keys()
    values = params.apply(defaults, overrides)
    settings = params.typed(Inspected, {key: values[key] for key in values if key not in others})
    data = settings.data
    intake = take_in(sources, data.columns)
    validation = validate(intake.cells, data.rating_scale, data.date_order)
    languages = _languages(validation.reviews, settings.language)
    objection = validation.objection(data.max_bad_share)
    return Account(intake.readings, intake.skipped, validation, languages, objection)


def show(account: Account) -> None:
    for reading in account.readings[:SHOWN]:
        heading(f"{reading.file}: {reading.rows:,} rows ({reading.form})")
        chosen = [(n, " and ".join(reading.columns[n])) for n in COLUMNS if n in reading.columns]
        unused = [("not used", ", ".join(reading.unused))] * bool(reading.unused)
        table([*chosen, *unused], ("field", "column"))
    if more := account.readings[SHOWN:]:
        heading(f"And {len(more):,} more tables, which `aspectra inspect --json` lists.")
    if account.skipped:
        heading(f"Skipped, as they hold no reviews: {', '.join(account.skipped[:SHOWN])}")

    validation = account.validation
    counts = validation.counts()
    heading(f"{counts['kept']:,} of {counts['rows']:,} rows are kept")
    table(_summary(account))
    for note in validation.notes:
        line(f"  {note}")
    if counts["set_aside"]:
        heading(f"{len(validation.set_aside):,} are set aside")
        first = validation.set_aside.unique("reason", keep="first")
        where = {why: f"row {row:,} of {file}" for why, file, row, *_ in first.rows()}
        rows = [(f"{count:,}", why, where[why]) for why, count in counts["set_aside"].items()]
        table(rows, ("rows", "reason", "first"))


def _summary(account: Account) -> list[tuple[str, str]]:
    reviews = account.validation.reviews
    shares = (f"{LANGUAGES.get(code, code)} {part:.0%}" for code, part in account.languages.items())
    times = reviews["time"].drop_nulls().sort()
    return [
        ("language", ", ".join(shares) or "no texts"),
        ("ratings", str(account.validation.scale or "none")),
        ("times", f"{times[0]:%Y-%m-%d} to {times[-1]:%Y-%m-%d}" if len(times) else "none"),
        *((f"{name}s", f"{reviews[name].drop_nulls().n_unique():,}") for name in ("user", "item")),
    ]


def _languages(reviews: pl.DataFrame, setting: str) -> dict[str, float]:
    texts = documents(reviews.gather_every(len(reviews) // LANGUAGE_SAMPLE + 1))
    language = detect(texts["text"]) if setting == "auto" else pl.lit(setting)
    shares = texts.with_columns(code=language)["code"].value_counts(normalize=True, name="share")
    return dict(shares.sort("share", "code", descending=True).rows())


def _facts(account: Account) -> dict[str, Any]:
    scale = account.validation.scale
    return {
        "files": [asdict(reading) for reading in account.readings],
        "skipped": account.skipped,
        "languages": account.languages,
        "scale": scale and [scale.low, scale.high],
        **account.validation.counts(),
        "objection": account.objection,
    }
