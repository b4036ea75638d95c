"""Everything that touches MLflow."""

import os

# MLflow reads these when it is first imported. The server that `ui` starts inherits them.
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "WARNING")
