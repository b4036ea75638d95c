"""The first stage: keyphrase extractors, their keyness, and the choice of vertices."""
