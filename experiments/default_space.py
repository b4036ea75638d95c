"""The default search's winner on each corpus.

python -m experiments.default_space STORE CORPUS...
"""

import sys

import snc_search


def main(store: str, *corpora: str) -> None:
    print("| Corpus | Winner | hF1 | RI | Q | J | 95% interval | Shuffled RI, Q |\n" + "|---" * 8 + "|")
    for corpus in corpora:
        result = snc_search.search(corpus, store=store, progress=False)
        best, winner = result.best, result.evidence.contenders[0]
        cells = [result.plan.dataset, f"{best.extractor} / {best.detector}"]
        cells += [f"{best[figure]:.3f}" for figure in ("hf1", "ri", "q", "j")]
        cells += [f"{winner.low:.2f}–{winner.high:.2f}", f"{result.chance.ri:.2f}, {result.chance.q:.2f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
