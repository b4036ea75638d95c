"""The extractor that has learnt from the author keywords of other corpora, and so needs no gold."""
