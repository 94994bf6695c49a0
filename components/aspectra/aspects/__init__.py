"""Term-opinion pairs, named and implicit aspects, and the polarity of each opinion."""
