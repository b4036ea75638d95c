"""Transformers: their files, their embeddings, and masking."""
