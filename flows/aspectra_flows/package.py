"""The layout of a package: what the `package` stage builds and the registry keeps."""

SERVING = "serving"  # the bundle, refitted on all rows
EVALUATED = "evaluated"  # the same models as they were scored, fitted on training rows
TRAINED_ON = "trained_on.parquet"  # the keys of those rows
