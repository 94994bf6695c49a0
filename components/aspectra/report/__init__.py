"""The report: what customers say, how the models did, and what became of the data."""
