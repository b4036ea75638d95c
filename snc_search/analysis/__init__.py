"""What the results mean: evidence for the winner, and comparisons."""
