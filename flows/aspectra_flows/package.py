"""The layout of a package: what the `package` stage builds and the registry keeps."""

SERVING = "serving"  # the bundle, refitted on all rows
EVALUATED = "evaluated"  # the contender: the same models as they were scored
