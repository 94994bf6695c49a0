"""English: spelling correction, Snowball stems and tags."""
