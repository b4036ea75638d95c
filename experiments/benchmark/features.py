"""Every feature, by command and from Python, in a new process: wall time and peak memory.

The features run in order on one store for each corpus and interface. Cold is a feature's first run, which finds what
the features above it stored, and warm is its second. `label` gets the texts without their gold, and `relate` the
opening sentences of up to 100 pairs of documents.
"""

from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from experiments.benchmark.tables import header, row
from experiments.benchmark.timing import command, python
from snc_search.corpus.loading import load

PAIRS = 100


def features(corpus: str) -> list[tuple[list[str], str]]:
    """Each command, with the call that does the same."""
    return [
        (["inspect", corpus], f"inspect({corpus!r}).summary"),
        (["label", "../texts.csv"], "label('../texts.csv')"),
        (["run", corpus], f"search({corpus!r})"),
        (["report"], "rebuild()"),
        (["tidy", "--themes", "4"], "tidy(themes=4)"),
        (["compare"], "compare()"),
        (["analyse"], "analyse(out='analyses')"),
        (["cluster", corpus, "-k", "8"], f"cluster({corpus!r}, k=8)"),
        (["relate", "--pairs", "../pairs.csv"], "relate_pairs('../pairs.csv')"),
        (["relate", "car", "engine"], "relate('car', 'engine')"),
    ]


def write_inputs(corpus: str, folder: Path) -> None:
    texts = [document.text for document in load(corpus).documents]
    pd.DataFrame({"text": texts}).to_csv(folder / "texts.csv", index=False)
    openings = [text.split(". ")[0][:300] for text in texts[: PAIRS + 1]]
    pd.DataFrame(pairwise(openings), columns=["a", "b"]).to_csv(folder / "pairs.csv", index=False)


def main(corpora: list[str]) -> None:
    for corpus in corpora:
        header(f"Feature on {corpus}", "Command, cold", "Command, warm", "Python, cold", "Python, warm")
        with (
            TemporaryDirectory() as inputs,
            TemporaryDirectory(dir=inputs) as for_commands,
            TemporaryDirectory(dir=inputs) as for_calls,
        ):
            write_inputs(corpus, Path(inputs))
            for arguments, call in features(corpus):
                commands = [command(for_commands, *arguments) for _ in range(2)]
                calls = [python(for_calls, "-c", f"import snc_search; snc_search.{call}") for _ in range(2)]
                row(" ".join(arguments[: 3 if arguments[0] == "relate" else 1]), *commands, *calls)
