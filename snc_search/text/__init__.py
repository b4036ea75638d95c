"""A corpus as token arrays and embeddings. The only place that loads models."""
