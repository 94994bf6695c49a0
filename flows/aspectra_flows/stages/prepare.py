"""Checks the settings, fingerprints the code, and copies in the files that settings name."""

from pathlib import Path

from aspectra.errors import InputError
from aspectra_flows.fingerprints import fingerprints
from aspectra_flows.params import RESOURCES, lookup
from aspectra_flows.settings import check
from aspectra_flows.stages.job import BUILD, Job


def run(job: Job) -> str:
    check(job.params, Path())
    (job.out / "format").write_text(str(job.params["format"]))

    # A stage cannot depend on a file that may be unset, so it depends on a copy that may be empty.
    for setting, name in RESOURCES.items():
        path = lookup(job.params, setting)
        try:
            content = Path(path).read_text(encoding="utf-8-sig") if path else ""
        except (UnicodeError, IsADirectoryError):
            raise InputError(f"{setting} names {path}, which is not a UTF-8 text file.") from None
        (job.out / name).write_text(content, encoding="utf-8")

    (BUILD / "train").mkdir(exist_ok=True)  # stages depend on it, even with no recommenders
    (BUILD / "code").mkdir(exist_ok=True)
    for stage, fingerprint in fingerprints().items():
        (BUILD / "code" / stage).write_text(fingerprint)
    return "the settings are valid"
