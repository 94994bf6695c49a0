"""What the hybrids learn from besides the other models, one file a kind of evidence."""
