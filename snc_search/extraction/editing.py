"""A user's thesaurus and stop phrases, applied in one place to every extractor's ranking and to the gold."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.corpus.corpus import Rules
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.occurrences import index_in, occurrences
from snc_search.extraction.ranking import Ranking, best_first
from snc_search.extraction.variants import opened, unified
from snc_search.text.assembly import with_phrases
from snc_search.text.language import Language
from snc_search.text.parsing import pipeline
from snc_search.text.stemming import phrase_keys
from snc_search.text.text import Spans, Text

DROP = -1


@dataclass(frozen=True, eq=False)
class Edits:
    """Rules resolved against a corpus.

    Attributes:
        text: The corpus with each replacement added at its end, so that a replacement is a span like any other
            even if no document has it.
        names: Each replacement as the user wrote it, `spans` saying where it is.
        unmatched: The phrases of the rules that matched nothing.
    """

    text: Text
    names: list[str]
    spans: Spans
    gold: list[list[str]]
    unmatched: list[str]


def resolve(rules: Rules, text: Text, gold: list[list[str]], language: Language) -> Edits:
    def keys_of(phrase: str) -> list[str]:
        """Its key, and the one under which `top` joins it with its hyphenated or abbreviated forms."""
        words = [token.text for token in pipeline(language).tokenizer(phrase)]
        return [*phrase_keys([phrase], language), " ".join(opened(word, text.language) for word in words)]

    written: dict[str, str] = {}
    for phrase, replacement in [
        *rules,
        *((replacement, replacement) for _, replacement in rules if replacement),
    ]:
        for key in keys_of(phrase):
            written.setdefault(key, replacement)

    def final(name: str) -> str:
        """Follow a chain of rules, and settle a circle on one of its members."""
        chain = []
        while name and name not in chain:
            chain.append(name)
            name = written[keys_of(name)[0]]
        return name and min(chain[chain.index(name) :])

    finals = {key: final(name) for key, name in written.items()}
    names = sorted(set(finals.values()) - {""})
    numbers = {name: number for number, name in enumerate(names)}
    targets = {key: numbers.get(name, DROP) for key, name in finals.items()}

    present = {key for keys in gold for key in keys}
    for reading in (text, unified(text)[0]):
        present.update(np.array(list(targets), object)[occurrences(reading, list(targets))[1]])
    unmatched = [phrase for phrase, _ in rules if present.isdisjoint(keys_of(phrase))]
    extended, spans = with_phrases(text, names, language)
    return Edits(
        replace(extended, ruled_keys=targets),
        names,
        spans,
        _edited_gold(gold, targets, extended.key_strings(spans)),
        unmatched,
    )


def edited(edits: Edits, ranking: Ranking) -> Ranking:
    """Drop or redirect the entries that a rule covers. Where phrases merge, the best score stands."""
    hashes = edits.text.ruled_hashes
    rule = index_in(hashes, ranking.key)
    rule = np.where(rule >= 0, rule, index_in(hashes, unified(edits.text)[0].keys(ranking)))
    target = np.array(list(edits.text.ruled_keys.values()))[rule]
    moved = (rule >= 0) & (target != DROP)
    start, length = ranking.start.copy(), ranking.length.copy()
    start[moved], length[moved] = edits.spans.start[target[moved]], edits.spans.length[target[moved]]
    ranking = replace(ranking, start=start, length=length, key=edits.text.keys(Spans(start, length)))
    return best_first(ranking[(rule < 0) | moved])


def relabelled(edits: Edits, matrix: Matrix) -> Matrix:
    """A replacement is shown as the user wrote it."""
    readings = (edits.text, unified(edits.text)[0])
    names = {
        key: name for text in readings for key, name in zip(text.key_strings(edits.spans), edits.names, strict=True)
    }
    return replace(
        matrix, labels=[names.get(key, label) for key, label in zip(matrix.keys, matrix.labels, strict=True)]
    )


def _edited_gold(gold: list[list[str]], targets: dict[str, int], replacements: list[str]) -> list[list[str]]:
    def edit(keys: list[str]) -> list[str]:
        merged = dict.fromkeys(replacements[targets[key]] for key in keys if targets.get(key, DROP) != DROP)
        return [*(key for key in keys if key not in targets), *merged]

    return [edit(keys) for keys in gold]
