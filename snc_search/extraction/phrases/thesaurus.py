"""A user's thesaurus and stop phrases, applied in one place to every extractor's ranking and to the gold."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from snc_search.corpus.corpus import Rules
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.phrase import KEYINGS
from snc_search.extraction.phrases.variants import stems_of_parts, with_variants_joined
from snc_search.extraction.ranking import Ranking, rekeyed
from snc_search.text.arrays import each_once
from snc_search.text.language import Language
from snc_search.text.parsing import pipeline
from snc_search.text.phrase_keys import DROPPED, Mentions, Merges, hash_key
from snc_search.text.stemming import phrase_keys, stemmer
from snc_search.text.text import Text


@dataclass(frozen=True, eq=False)
class Thesaurus:
    """Rules resolved against a corpus. Only `merges` and `gold` bear on scores, and neither holds a new name.

    Attributes:
        labels: By key, what the user calls a phrase.
        unmatched: The phrases of the rules that matched nothing.
    """

    merges: Merges
    labels: dict[str, str]
    gold: list[list[str]]
    unmatched: list[str]


def resolve(rules: Rules, text: Text, gold: list[list[str]], language: Language) -> Thesaurus:
    keys_of = {phrase: _keys(phrase, language) for rule in rules for phrase in rule if phrase}
    _add_concept_keys(keys_of, text)
    names = final_names(rules, keys_of)
    keys = list(names)
    found = [occurrences(keying(text), keys) for keying in KEYINGS.values()]
    uses = Counter(key for each in gold for key in each)
    uses.update(keys[number] for mentions in found for number in mentions.phrase.tolist())

    # Of the phrases that share a name, the commonest gives them all its key. One that is alone is only renamed.
    members: dict[str, list[list[str]]] = defaultdict(list)
    for own in sorted(keys_of.values(), key=lambda own: (-max(uses[key] for key in own), own)):
        others = members[names[own[0]]]
        if any(uses[key] for key in own) and not any(own[0] == other[0] for other in others):
            others.append(own)
    merged = {name: each[0][0] for name, each in members.items() if len(each) > 1} | {"": DROPPED}
    targets = {key: merged[name] for key, name in names.items() if name in merged and uses[key]}

    phrases = sorted(set(targets.values()))
    numbers = {key: number for number, key in enumerate(phrases)}
    mentions = each_once(Mentions.joined(found))
    phrase = np.array([numbers[targets[key]] if key in targets else -1 for key in keys])[mentions.phrase]
    return Thesaurus(
        Merges(phrases, sorted(targets), replace(mentions, phrase=phrase)[phrase >= 0]),
        {key: name for key, name in names.items() if name},
        [_merged_gold(each, targets) for each in gold],
        [phrase for phrase, _ in rules if not any(uses[key] for key in keys_of[phrase])],
    )


def with_merges(text: Text, ranking: Ranking) -> Ranking:
    """The ranking under the text's merges. Where phrases have become one, the best score stands."""
    ranking = rekeyed(text, ranking)
    return ranking[ranking.key != hash_key(DROPPED)]


def relabelled(matrix: Matrix, labels: dict[str, str]) -> Matrix:
    return replace(matrix, labels=[labels.get(key, own) for key, own in zip(matrix.keys, matrix.labels, strict=True)])


def _keys(phrase: str, language: Language) -> list[str]:
    """Its key, and the one that it shares with its hyphenated or abbreviated forms."""
    words = [token.text for token in pipeline(language).tokenizer(phrase)]
    return [*phrase_keys([phrase], language), " ".join(stems_of_parts(word, stemmer(language.code)) for word in words)]


def _add_concept_keys(keys_of: dict[str, list[str]], text: Text) -> None:
    """A rule for "behaviour" is one for "behavior" too."""
    keys = sorted({own[1] for own in keys_of.values()} | {own[0] for own in keys_of.values()})
    concepts: dict[str, set[str]] = defaultdict(set)
    for found in occurrences(text, keys), occurrences(with_variants_joined(text), keys):
        for number, concept in zip(found.phrase.tolist(), by_concept(text).key_strings(found), strict=True):
            concepts[keys[number]].add(concept)
    for own in keys_of.values():
        own += sorted(concepts[own[0]] | concepts[own[1]])


def final_names(rules: Rules, keys_of: dict[str, list[str]]) -> dict[str, str]:
    """For each key, the name that its chain of rules ends in. A circle settles on one of its members."""
    written: dict[str, str] = {}
    for phrase, name in [*rules, *((name, name) for _, name in rules if name)]:
        for key in keys_of[phrase]:
            written.setdefault(key, name)

    def final(name: str) -> str:
        chain = []
        while name and name not in chain:
            chain.append(name)
            name = written[keys_of[name][0]]
        return name and min(chain[chain.index(name) :])

    return {key: final(name) for key, name in written.items()}


def _merged_gold(keys: list[str], targets: dict[str, str]) -> list[str]:
    merged = dict.fromkeys(targets[key] for key in keys if targets.get(key))
    return [*(key for key in keys if key not in targets), *merged]
