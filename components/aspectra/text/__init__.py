"""Tokens, word vectors and phrases, for English, Chinese and Arabic."""
