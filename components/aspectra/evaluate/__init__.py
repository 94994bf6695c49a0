"""Metrics, comparisons and the promotion rule."""
