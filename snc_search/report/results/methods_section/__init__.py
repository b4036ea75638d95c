"""The sentences of a methods section, and the works that they cite."""
