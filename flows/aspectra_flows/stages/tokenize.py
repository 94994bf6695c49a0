"""Cuts each review into tagged tokens, and profiles the data for comparing with later runs."""

from collections import Counter
from dataclasses import asdict

from aspectra.data.table import documents
from aspectra.evaluate.drift import Profile
from aspectra.text.tokenizer import TextSettings, Tokenizer
from aspectra_flows.stages.job import BUILD, Job, reviews, save_json, save_table, scale


def run(job: Job) -> str:
    tokenizer = Tokenizer.fit(
        documents(reviews("train")),
        TextSettings(**job.params["text"]),
        job.params["language"],
        (BUILD / "prepare/dictionary").read_text(encoding="utf-8"),
    )
    texts = documents(rows := reviews())
    tokens = tokenizer.tokenize(texts)
    languages = dict(Counter(tokenizer.languages(texts)["language"]).most_common())
    ends = [scale().low, scale().high] if rows["rating"].count() else None

    tokenizer.save(job.out / "model")
    save_table(tokens, job.out / "tokens.parquet")
    save_json(asdict(Profile(len(rows), ends, languages)), job.out / "profile.json")
    counts = ", ".join(f"{count:,} {language}" for language, count in languages.items())
    return f"{len(tokens):,} tokens; reviews: {counts or 'none with text'}"
