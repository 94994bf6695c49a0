"""Sentiment of a review, or towards a target in it: labels, and one file a classifier."""
