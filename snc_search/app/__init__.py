"""A local web app over the Python interface."""
