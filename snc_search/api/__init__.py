"""The Python interface: the one place that wires the parts together."""
