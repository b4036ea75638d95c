"""Two ways to read and write MLflow's experiments and runs: its tables, and its client."""
