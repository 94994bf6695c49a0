"""Sets bad rows aside with a reason each, and stops the run on bad data."""

from aspectra.data.expectations import check
from aspectra.data.formats import write_table
from aspectra.data.scale import Scale
from aspectra.data.settings import DataSettings
from aspectra.data.validate import validate
from aspectra.errors import InputError
from aspectra_flows.stages.job import REPORTS, Job, save_json
from aspectra_flows.stages.tables import save_table, table

SET_ASIDE = REPORTS / "set_aside.csv"


def run(job: Job) -> str:
    settings = DataSettings(**job.params["data"])
    validation = validate(table("ingest/cells"), settings.rating_scale, settings.date_order, check)
    write_table(validation.set_aside, SET_ASIDE)
    if objection := validation.objection(settings.max_bad_share):
        raise InputError(f"{objection} The rows set aside are in {SET_ASIDE.resolve()}.")
    save_table(validation.reviews, job.out / "reviews.parquet")
    save_json(validation.counts(), job.out / "counts.json")
    (validation.scale or Scale(1, 5)).save(job.out / "scale")  # with no ratings, any scale will do
    return f"{len(validation.reviews):,} reviews kept, {len(validation.set_aside):,} rows set aside"
