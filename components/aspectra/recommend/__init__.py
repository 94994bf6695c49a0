"""Recommenders, one file a model, and the explanations of their lists."""
