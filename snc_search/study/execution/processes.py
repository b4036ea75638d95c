"""Worker processes on this machine."""

import gc
import os
import signal
import threading
import time

import loky
import psutil

from snc_search.optional_imports import skip_companions

MEMORY_PER_WORKER = 1.5e9

QUIET_MODELS = {
    "TRANSFORMERS_VERBOSITY": "error",
    "HF_HUB_VERBOSITY": "error",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_SYMLINKS_WARNING": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}
# One thread each: the workers fill the cores, and results cannot depend on a thread count.
WORKER_ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # or a loaded model is taken for a leak
    # Or glibc hands each large array back to the system, and pays to get it again.
    **dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(2**27)),
    "POT_BACKEND_DISABLE_PYTORCH": "1",  # or importing POT imports torch
    "TOKENIZERS_PARALLELISM": "false",
    **QUIET_MODELS,
}


def default_jobs() -> int:
    """One worker for each core, as far as memory allows."""
    return max(1, min(loky.cpu_count(), int(psutil.virtual_memory().total / MEMORY_PER_WORKER)))


class Process(loky.ProcessPoolExecutor):
    """A pool of one, so that a crash costs only the task that caused it."""

    def __init__(self) -> None:
        super().__init__(1, initializer=_serve, initargs=(os.getpid(),), env=WORKER_ENVIRONMENT)

    def shutdown(self, wait: bool = True, **_: bool) -> None:
        super().shutdown(wait, kill_workers=True)


def _serve(driver: int) -> None:
    skip_companions()
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the driver decides what Ctrl-C means
    os.dup2(2, 1)  # standard output is the driver's
    threading.Thread(target=_exit_with, args=(driver,), daemon=True).start()


def _exit_with(driver: int) -> None:
    try:
        parent = psutil.Process(driver)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    finally:
        os._exit(1)
