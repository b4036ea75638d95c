"""The default search's winner on each corpus, beside the winners of the same space under other selections.

python -m experiments.default_space STORE CORPUS...
"""

import sys

import snc_search

SELECTIONS = {
    "top": None,
    "top, specificity 0": {"top": {"specificity": 0}},
    "top, specificity 0, not clean": {"top": {"specificity": 0, "clean": False}},
    "sum": ["sum"],
}


def main(store: str, *corpora: str) -> None:
    print("| Corpus | Selection | Winner | hF1 | RI | Q | J | 95% interval | LoggedRun-out Q |\n" + "|---" * 9 + "|")
    for corpus in corpora:
        for name, selections in SELECTIONS.items():
            space = selections and {"selections": selections}
            result = snc_search.search(corpus, space=space, store=store, progress=False)
            best, evidence = result.best, result.evidence
            cells = [result.plan.dataset, name, f"{best.extractor} / {best.measure} / {best.detector}"]
            cells += [f"{best[figure]:.3f}" for figure in ("hf1", "ri", "q", "j")]
            cells += ["{0.low:.2f}–{0.high:.2f}".format(evidence.contenders[0]), f"{evidence.stability.held_out_q:.2f}"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
