"""Documents grouped by any similarity."""
