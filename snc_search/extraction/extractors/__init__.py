"""Extractors: each ranks the phrases of every document."""
