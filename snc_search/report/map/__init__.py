"""Laying out and drawing maps and charts."""
