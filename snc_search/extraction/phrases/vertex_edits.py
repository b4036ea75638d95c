"""A matrix after the user has merged, renamed, dropped and added phrases. Its other vertices stay as they are."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from snc_search.corpus.corpus import Rules
from snc_search.errors import InputError
from snc_search.extraction.matrix import FEWEST_VERTICES, Matrix
from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.labels import usual_names
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.phrase import KEYINGS, concept_keys, holders_of
from snc_search.extraction.phrases.thesaurus import Thesaurus, final_names
from snc_search.text.arrays import each_once
from snc_search.text.phrase_keys import DROPPED, Mentions, Merges
from snc_search.text.text import Text

MENTION_SCORE = 0.5


@dataclass(frozen=True, eq=False)
class EditedMatrix:
    """`thesaurus` has the search's own rules and these edits, and no gold.

    `effective` has the phrases whose rule or addition has changed this map.
    """

    matrix: Matrix
    thesaurus: Thesaurus
    effective: list[str]


def edited_matrix(
    text: Text, rows: np.ndarray | None, before: Thesaurus | None, matrix: Matrix, rules: Rules, added: tuple[str, ...]
) -> EditedMatrix:
    """A phrase is known by its concept's key, so that dropping "community" leaves "communication" alone.

    The matrix is of these `rows` of the text, or else of all.
    """
    text = text if rows is None else text.subset(rows)
    concepts, vertices = by_concept(text), concept_keys(text, matrix)
    known_names = (before.labels if before else {}) | dict(zip(vertices, matrix.labels, strict=True))
    written = sorted({*added, *(phrase for rule in rules for phrase in rule if phrase)})
    key_of = _keys_of(written, concepts, known_names)
    keys = list(dict.fromkeys([*vertices, *key_of.values()]))
    found = _mentions(text, matrix, keys, vertices)
    present = {keys[each] for each in np.unique(found.phrase)}

    names = final_names(rules, {phrase: [key] for phrase, key in key_of.items()})
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key in (each for each in keys if each in present):
        groups[("named", names[key]) if key in names else ("itself", key)].append(key)
    # A group takes the key of its first vertex, so that it keeps that one's place.
    own_key = dict(zip(vertices, matrix.keys, strict=True))
    target = {
        key: own_key.get(each[0], each[0]) if name else DROPPED for (_, name), each in groups.items() for key in each
    }

    wanted = [_member(groups, names, key_of[each], each) for each in added if rows is None or key_of[each] in present]
    columns = list(dict.fromkeys(target[key] for key in [*vertices, *wanted] if target[key]))
    if len(columns) < FEWEST_VERTICES:
        raise InputError(f"fewer than {FEWEST_VERTICES} phrases would stay")
    changed = {key for (_, name), each in groups.items() for key in each if len(each) > 1 or not name}
    changed |= set(wanted) - set(vertices)
    merges = _merges(found, keys, {key: target[key] for key in changed})

    labels = {target[key]: names[key] for key in target if names.get(key)}
    unnamed = [key for key in columns if key not in matrix.keys and key not in labels]
    shown = dict(zip([*matrix.keys, *unnamed], [*matrix.labels, *usual_names(concepts, unnamed)], strict=True)) | labels
    edited = replace(matrix, keys=columns, labels=[shown[key] for key in columns])
    unmatched = [phrase for phrase, _ in rules if key_of[phrase] not in present and phrase not in dict(rules).values()]
    was_called = dict(zip(vertices, matrix.labels, strict=True))
    is_changed = {
        key: names.get(key) != was_called[key] if key in was_called else target[key] in columns for key in present
    }
    ruled = {key_of[phrase]: phrase for phrase, _ in rules if is_changed.get(key_of[phrase])}
    effective = [*ruled.values(), *(each for each in added if key_of[each] not in was_called)]
    return EditedMatrix(
        _with_entries(replace(edited, holders=holders_of(text.merged(merges), edited)), matrix, set(merges.keys)),
        Thesaurus(merges.before(text.merges), known_names | labels, [], unmatched),
        effective,
    )


def _keys_of(phrases: list[str], concepts: Text, names: dict[str, str]) -> dict[str, str]:
    """A name on the map comes first. Otherwise each word has the stems that it has in the texts."""
    by_name = {name.lower(): key for key, name in names.items()}
    first = np.unique(concepts.words.codes, return_index=True)[1]
    pairs = zip(concepts.words.codes[first].tolist(), concepts.stems.codes[first].tolist(), strict=True)
    stem = {concepts.words.values[word].lower(): concepts.stems.values[code] for word, code in pairs}

    def spelled(word: str) -> str:
        for form in word, word.removesuffix("s"), f"{word}s":
            if form in stem:
                return stem[form]
        return " ".join(map(spelled, word.split("-"))) if "-" in word.strip("-") and "--" not in word else word

    return {
        each: by_name.get(each.lower()) or stem.get(each.lower()) or " ".join(map(spelled, each.lower().split()))
        for each in phrases
    }


def _mentions(text: Text, matrix: Matrix, keys: list[str], vertices: list[str]) -> Mentions:
    own = occurrences(KEYINGS[matrix.keyed_by](text), matrix.keys)
    own = replace(own, phrase=np.array([keys.index(key) for key in vertices])[own.phrase])
    return each_once(Mentions.joined([own, occurrences(by_concept(text), keys)]))


def _member(groups: dict[tuple[str, str], list[str]], names: dict[str, str], key: str, phrase: str) -> str:
    members = groups.get(("named", names[key]) if key in names else ("itself", key))
    if not members:
        raise InputError(f"no document mentions {phrase!r}. Write it as the texts do")
    return members[0]


def _merges(found: Mentions, keys: list[str], targets: dict[str, str]) -> Merges:
    phrases = sorted(set(targets.values()))
    phrase = np.array([phrases.index(targets[key]) if key in targets else -1 for key in keys])[found.phrase]
    return Merges(phrases, sorted(targets), replace(found, phrase=phrase)[phrase >= 0])


def _with_entries(edited: Matrix, before: Matrix, changed: set[str]) -> Matrix:
    """A phrase that was merged or added has an entry wherever it is mentioned."""
    scores, parts = before.sparse(), []
    for column, (key, holders) in enumerate(zip(edited.keys, edited.holders, strict=True)):
        values = (
            scores[:, [before.keys.index(key)]].toarray().ravel() if key in before.keys else np.zeros(before.documents)
        )
        if key in changed:
            values[holders] = np.maximum(values[holders], MENTION_SCORE)
        rows = np.flatnonzero(values)
        parts.append((rows, np.full(len(rows), column), values[rows]))
    rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
    return replace(edited, rows=rows, columns=columns, scores=values)
