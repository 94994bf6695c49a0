"""MLflow: runs, the registered model, and the bundle as a pyfunc."""

from aspectra_flows import environment

environment.configure()  # MLflow reads its switches as it is imported
