"""The supervised extractor: trees that learn from the gold phrases of other documents."""
