"""The third stage: split a network into communities, and score the split."""
