"""The servers of a workspace: Prefect, MLflow, the API, and the runner of deployments."""
