"""Spaces, the Optuna study, the stage cache and the workers."""
