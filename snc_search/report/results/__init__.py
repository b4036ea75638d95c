"""What the Python interface returns, and its files."""
