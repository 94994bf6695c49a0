"""Classifiers that need torch. `extra`, `neural`, `encoder` and `vocabulary` import without it."""
