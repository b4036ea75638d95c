"""The hF1 of the extractors that need no gold, on corpora that have some.

python -m experiments.extractors STORE CORPUS...
"""

import sys

import pandas as pd

import snc_search
from snc_search.text.language import MINILM

EXTRACTORS = {name: {} for name in ("pretrained", "tfidf", "kpminer", "positionrank")} | {"keybert": {"model": MINILM}}
SPACE = {
    "extractors": EXTRACTORS,
    "selections": ["sum"],
    "measures": ["cf"],
    "detectors": ["leiden"],
    "require_supported": False,
}


def main(store, *corpora):
    with snc_search.Workspace(store) as workspace:
        out = workspace.settings.store.root / "results"
        results = [
            workspace.search(each, space=SPACE, out=out / "extractors", report=False).result() for each in corpora
        ]
    table = pd.DataFrame({each.plan.dataset: each.trials.set_index("extractor").hf1 for each in results}).T
    print(table[list(EXTRACTORS)].assign(over_keybert=table.pretrained / table.keybert).round(3).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
