"""Train the weights of the extractor `pretrained`, and write them into the package.

python -m experiments.train_pretrained FOLDER

FOLDER holds the exports that pretrained_sources.tsv lists. They belong to their makers.
"""

import csv
import sys
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from snc_search.codec import encode
from snc_search.corpus.loading import load
from snc_search.extraction.extractors.learned.features import describe
from snc_search.extraction.extractors.learned.labels import Labels
from snc_search.extraction.extractors.learned.network import fit_network, outcomes_of
from snc_search.extraction.extractors.learned.shortlist import shortlist
from snc_search.extraction.extractors.learned.traits import Trait, traits
from snc_search.extraction.extractors.pretrained.extractor import CANDIDATES, LONGEST, feature_table
from snc_search.extraction.extractors.pretrained.weights import PATH, Record, Weights
from snc_search.text.assembly import text_of
from snc_search.text.stemming import gold_keys

SOURCES = Path(__file__).with_name("pretrained_sources.tsv")
FOLDS = 7
FEWEST_CORPORA = 3  # what fewer have is the vocabulary of one field
SMOOTHING = 5
ROWS_PER_CORPUS = 40_000


@dataclass
class Teacher:
    """One export's candidates, and which of them its authors gave as keywords."""

    described: dict[str, np.ndarray]
    traits: list[Trait]
    labels: Labels

    @classmethod
    def of(cls, text, gold):
        listed = shortlist(text, LONGEST, CANDIDATES)
        return cls(describe(text, listed), list(traits(text, listed)), Labels.of(text, listed.candidates, gold))

    def totals(self, number):
        """For each group of a trait: how often it was seen, was gold, and was partly gold."""
        trait, labels = self.traits[number], self.labels
        groups, group = np.unique(trait.group.astype(np.uint32), return_inverse=True)
        shares = trait.shares * labels.known[trait.owner]
        sums = np.column_stack(
            [np.bincount(group, shares * each[trait.owner]) for each in (labels.known, labels.exact, labels.partial)]
        )
        # The root keeps one corpus's subject from outweighing all the others.
        seen = sums[:, 0] > 0
        return groups[seen], sums[seen] / np.sqrt(np.maximum(1, sums[seen, :1]))


def record_of(totals):
    groups, group, corpora = np.unique(
        np.concatenate([each for each, _ in totals]), return_inverse=True, return_counts=True
    )
    seen, *hits = (np.bincount(group, column) for column in np.concatenate([each for _, each in totals]).T)
    rates = [(each * seen.sum() / each.sum() + SMOOTHING) / (seen + SMOOTHING) for each in hits]
    kept = corpora >= FEWEST_CORPORA
    return Record(groups[kept], np.column_stack([*rates, corpora / len(totals)])[kept].astype(np.float16))


def train(teachers):
    """A corpus's examples look up the records of other corpora alone, as a user's will."""
    totals = [[each.totals(number) for each in teachers] for number in range(len(teachers[0].traits))]
    generator, examples, outcomes = np.random.default_rng(0), [], []
    for fold in range(FOLDS):
        records = [record_of([each for place, each in enumerate(own) if place % FOLDS != fold]) for own in totals]
        for teacher in teachers[fold::FOLDS]:
            rows = generator.permutation(np.flatnonzero(teacher.labels.known))[:ROWS_PER_CORPUS]
            examples.append(feature_table(teacher.described, records, teacher.traits)[rows])
            outcomes.append(outcomes_of(teacher.labels.exact[rows], teacher.labels.partial[rows]))
    learner = MLPClassifier([96], alpha=0.02, batch_size=1024, learning_rate_init=0.001, max_iter=12, random_state=0)
    return Weights(
        list(map(record_of, totals)), fit_network(learner, np.concatenate(examples), np.concatenate(outcomes))
    )


def main(folder):
    teachers = []
    for source in csv.DictReader(SOURCES.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        path = Path(folder, source["file"])
        if sha256(path.read_bytes()).hexdigest() != source["sha256"]:
            sys.exit(f"{path} is not the file that {SOURCES.name} lists.")
        documents = load(path).documents
        text = text_of([each.text for each in documents])
        teachers.append(Teacher.of(text, gold_keys([each.keyphrases for each in documents])))
    PATH.write_bytes(encode(train(teachers)))


if __name__ == "__main__":
    main(*sys.argv[1:])
