"""Writes up what was found, as one HTML file."""

from aspectra.bundle import Bundle
from aspectra.evaluate.contest import Leaderboard
from aspectra.report.findings import Findings, example
from aspectra.report.page import render
from aspectra.report.voice import Voice
from aspectra.topics.model import Topics
from aspectra_flows.package import SERVING
from aspectra_flows.stages.job import BUILD, REPORTS, Job, read_json
from aspectra_flows.stages.tables import REVIEWS, reviews, scale, scan

REPORT = REPORTS / "report.html"


def run(job: Job) -> str:
    voice = Voice.of(scan(REVIEWS), scan("implicit/opinions"), scale())
    bundle = Bundle.load(BUILD / "package" / SERVING)
    findings = Findings(
        synthetic=bundle.synthetic,
        counts=read_json(BUILD / "validate/counts.json"),
        languages=read_json(BUILD / "tokenize/profile.json")["languages"],
        voice=voice,
        topics=Topics.load(BUILD / "topics/model").describe(),
        leaderboard=Leaderboard.load(BUILD / "evaluate/leaderboard"),
        example=example(bundle, reviews()),
        unanswered=bundle.unanswered,
    )
    findings.save(job.out / "findings")
    REPORT.write_text(render(findings), encoding="utf-8")
    return str(REPORT)
