"""TPE against random search on the `extended` space, at equal trials over three seeds.

python -m experiments.samplers STORE CORPUS
"""

import sys

import snc_search

SEEDS = (1, 2, 3)
CHECKPOINTS = (24, 48, 96)


def main(store: str, corpus: str) -> None:
    print(
        "| Sampler | Seed | " + " | ".join(f"Best J after {count}" for count in CHECKPOINTS) + " |\n" + "|---" * 5 + "|"
    )
    for sampler in ("tpe", "random"):
        for seed in SEEDS:
            options = {"sampler": sampler, "trials": max(CHECKPOINTS), "seed": seed, "store": store}
            trials = snc_search.search(corpus, space="extended", **options, report=False, progress=False).trials
            best = [trials.j[trials.full & (trials.trial < count)].max() for count in CHECKPOINTS]
            print(f"| {sampler} | {seed} | {' | '.join(f'{value:.3f}' for value in best)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
