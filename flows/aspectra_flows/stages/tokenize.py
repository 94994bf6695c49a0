"""Cuts each review into tagged tokens."""

from collections import Counter

from aspectra.data.table import documents
from aspectra.text.tokenizer import TextSettings, Tokenizer
from aspectra_flows.stages.job import BUILD, Job, reviews, save_json, save_table


def run(job: Job) -> str:
    tokenizer = Tokenizer.fit(
        documents(reviews("train")),
        TextSettings(**job.params["text"]),
        job.params["language"],
        (BUILD / "prepare/dictionary").read_text(encoding="utf-8"),
    )
    texts = documents(reviews())
    tokens = tokenizer.tokenize(texts)
    languages = dict(Counter(tokenizer.languages(texts)["language"]).most_common())

    tokenizer.save(job.out / "model")
    save_table(tokens, job.out / "tokens.parquet")
    save_json(languages, job.out / "languages.json")
    counts = ", ".join(f"{count:,} {language}" for language, count in languages.items())
    return f"{len(tokens):,} tokens; reviews: {counts or 'none with text'}"
