"""Files in, a Corpus out."""
