"""The supervised extractor, which learns from the gold phrases of other documents."""
