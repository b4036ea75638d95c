"""Everything that touches MLflow. Only processes of our own import it, so the caller's is left as it was."""
