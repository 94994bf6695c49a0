"""From review files to a champion: stages, the Prefect flow, MLflow and the CLI."""
