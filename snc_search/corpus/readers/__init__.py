"""Files of every format as tables."""
