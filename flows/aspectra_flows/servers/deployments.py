"""The flows that the Prefect UI offers, and the process that runs them one at a time."""

from pathlib import Path
from typing import Any

from prefect import serve
from prefect.client.schemas.schedules import CronSchedule
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType
from pydantic import ValidationError

from aspectra.errors import InputError
from aspectra_flows.experiments import experiments
from aspectra_flows.flow import retrain
from aspectra_flows.params import typed
from aspectra_flows.schedule import ScheduleSettings
from aspectra_flows.workspace import Workspace


def deployments(workspace: Workspace) -> list[Any]:
    schedule = typed(ScheduleSettings, workspace.params()["schedule"])
    try:
        if schedule.cron:
            CronSchedule(cron=schedule.cron, timezone=schedule.timezone)
    except ValidationError as error:
        raise InputError(f"Bad setting schedule: {error.errors()[0]['msg']}") from None
    shared: dict[str, Any] = {
        "parameters": {"workspace": str(workspace.root)},
        "entrypoint_type": EntrypointType.MODULE_PATH,
    }
    schedules = [Cron(schedule.cron, timezone=schedule.timezone)] if schedule.cron else []
    return [
        retrain.to_deployment("retrain", schedules=schedules, **shared),
        experiments.to_deployment("experiments", **shared),
    ]


if __name__ == "__main__":
    serve(*deployments(Workspace.open(Path())), limit=1, print_starting_message=False)
