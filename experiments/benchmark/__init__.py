"""The speed benchmark: one module for each section."""
