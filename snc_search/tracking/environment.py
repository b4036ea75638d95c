"""The environment of the processes that run MLflow."""

import os

UNLESS_SET = {
    "MLFLOW_LOGGING_LEVEL": "WARNING",
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "0",  # its own retries take minutes, and can create a run twice
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "30",
}
ALWAYS = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",  # it would show credentials
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",  # or a server is 16 processes
}


def mlflow_environment() -> dict[str, str]:
    return UNLESS_SET | dict(os.environ) | ALWAYS
