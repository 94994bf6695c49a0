"""Learns word vectors and phrases from the training reviews."""

from aspectra.text.embedding import Embeddings, EmbedSettings
from aspectra_flows.stages.job import Job
from aspectra_flows.stages.tables import studied


def run(job: Job) -> str:
    settings = EmbedSettings(**job.params["embed"])
    embeddings = Embeddings.fit(studied("train")[1], settings, job.seed)
    embeddings.save(job.out / "model")
    found = embeddings.languages.values()
    vectors, phrases = sum(len(e.stems) for e in found), sum(len(e.phrases) for e in found)
    return f"{vectors:,} word vectors, {phrases:,} phrases"
