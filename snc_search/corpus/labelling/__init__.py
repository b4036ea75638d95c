"""Giving a sample of documents gold keyphrases."""
