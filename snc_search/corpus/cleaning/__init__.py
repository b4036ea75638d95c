"""A table's rows as clean records."""
