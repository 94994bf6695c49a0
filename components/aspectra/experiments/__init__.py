"""The papers' studies, repeated on any data. Each returns one tidy table."""
