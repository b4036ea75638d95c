"""Selections: each chooses the phrases that become vertices."""
