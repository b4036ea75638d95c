"""A map's themes: their documents, and what follows from those."""
