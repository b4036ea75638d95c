"""Edits beside the cold search: until the app has the new map, and the whole `tidy` command. Medians of three."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
import requests

from experiments.benchmark.tables import header, row
from experiments.benchmark.timing import command

PAUSE_SECONDS = 2  # a quick user's, so that each edit meets the last one's report


def edits_in_the_app(folder: str, phrases: list[str]) -> list[float]:
    start = [sys.executable, "-m", "snc_search", "app", "--no-browser"]
    with subprocess.Popen(start, cwd=folder, stdout=subprocess.PIPE, text=True) as app:
        try:
            root = app.stdout.readline().strip().replace("?token=", "")
            search = f"{root}/searches/{requests.get(f'{root}/searches').json()[0]['name']}"
            while requests.get(search).json()["status"] == "working":
                time.sleep(0.1)
            seconds = []
            for phrase in phrases:
                time.sleep(PAUSE_SECONDS)
                began = time.perf_counter()
                requests.post(f"{search}/edits", json={"thesaurus": {phrase: ""}}).raise_for_status()
                assert requests.get(search).json()["map"]
                seconds.append(time.perf_counter() - began)
            return seconds
        finally:
            app.terminate()


def main(corpora: list[str]) -> None:
    header("Corpus", "Cold search", "`tidy`", "Share", "An edit in the app", "The slowest, of five")
    for corpus in corpora:
        with TemporaryDirectory() as folder:
            cold = command(folder, "run", corpus, "--out", "out").seconds
            phrases, seconds = pd.read_csv(Path(folder, "out", "vertices.csv")).label.tolist()[::-1], []
            for phrase in phrases[:3]:
                Path(folder, "stop.txt").write_text(phrase, encoding="utf-8")
                seconds.append(command(folder, "tidy", "--stop-phrases", "stop.txt").seconds)
            tidy, in_app = median(seconds), edits_in_the_app(folder, phrases[3:8])
        shown = (
            f"{cold:.1f} s",
            f"{tidy:.1f} s",
            f"1/{cold / tidy:.1f}",
            f"{median(in_app):.2f} s",
            f"{max(in_app):.2f} s",
        )
        row(Path(corpus).stem, *shown)
