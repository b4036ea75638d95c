"""What MLflow's client would add to a default search, in processor seconds. Its argument is the corpus."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAM = """
import sys, snc_search
from snc_search.tracking.ledgers.tables import TESTED_REVISIONS

if sys.argv[2] == "client":
    TESTED_REVISIONS.clear()
snc_search.search(sys.argv[1], store=sys.argv[3] + "/store", out=sys.argv[3] + "/out", progress=False)
"""


def processor_seconds(corpus: str, ledger: str, folder: str) -> float:
    """Of a search that has to write its whole record."""
    Path(folder, "store", "mlflow.db").unlink(missing_ok=True)
    shutil.rmtree(Path(folder, "store", "artifacts"), ignore_errors=True)
    before = os.times()
    subprocess.run([sys.executable, "-c", PROGRAM, corpus, ledger, folder], check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(corpus: str) -> None:
    with TemporaryDirectory() as folder:
        cold = processor_seconds(corpus, "tables", folder)
        tables, client = (processor_seconds(corpus, ledger, folder) for ledger in ("tables", "client"))
    print(f"Cold: {cold:.1f} s. From the cache: {tables:.1f} s with the tables, {client:.1f} s with the client.")
    print(f"The client adds {client - tables:.1f} s, or {(client - tables) / cold:.0%} of a cold search.")


if __name__ == "__main__":
    main(sys.argv[1])
