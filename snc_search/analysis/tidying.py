"""A trial's map after the user's edits."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.errors import InputError
from snc_search.extraction.phrases.vertex_edits import EditedMatrix, edited_matrix
from snc_search.study.definition.edits import Edits, ThemeName
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

SAME_THEME = 0.25  # the Jaccard overlap of their phrases


@dataclass(frozen=True, eq=False)
class Tidied:
    """The edited map, and stages that read the texts as it does. `unmatched` are rules' phrases that no text has."""

    stages: Stages
    outcome: Outcome
    unmatched: list[str]


async def tidied(stages: Stages, base: Outcome, edits: Edits) -> Tidied:
    """Its hF1 is the extractor's, as before. Its links, communities, RI and Q are computed afresh."""
    assert base.matrix and base.partition
    if not edits.changes_network:
        return Tidied(stages, base, [])
    matrix, unmatched, edited = base.matrix, [], replace(stages, themes=edits.themes)
    if edits.rules or edits.added:

        async def compute() -> EditedMatrix:
            inputs = await stages.corpus.merged_text(), await stages.corpus.thesaurus(), base.matrix
            return await stages.engine.workers.run(0, edited_matrix, *inputs, edits.rules, edits.added)

        key = key_of("edits", stages.corpus.thesaurus_key, matrix.digest, edits.rules, edits.added)
        found = await stages.engine.node(key, EditedMatrix, compute)
        matrix, unmatched = found.matrix, found.thesaurus.unmatched
        size, usual = len(matrix.keys), stages.conditions
        edges = round(usual.edges * size / len(base.matrix.keys))
        edited = replace(edited, conditions=replace(usual, vertices=size, edges=edges))
    outcome = await edited.evaluate(base.pipeline, matrix)
    if not outcome.partition:
        raise InputError(f"These edits leave no map: {outcome.reason}.")
    if edits.rules or edits.added:
        edited = replace(edited, corpus=stages.corpus.with_thesaurus(found.thesaurus))

    # Themes keep their order, and new ones come last.
    earlier = matches(theme_keys(outcome), theme_keys(base))
    numbers = np.argsort(
        np.argsort([earlier.get(theme, np.inf) for theme in range(len(theme_keys(outcome)))], kind="stable")
    )
    outcome.partition = replace(outcome.partition, membership=numbers[outcome.partition.membership])
    return Tidied(edited, outcome, unmatched)


def theme_keys(outcome: Outcome) -> list[tuple[str, ...]]:
    assert outcome.matrix and outcome.partition
    keys, membership = np.array(outcome.matrix.keys, object), outcome.partition.membership
    return [tuple(sorted(keys[membership == each])) for each in range(membership.max() + 1)]


def matches(themes: list[tuple[str, ...]], others: list[tuple[str, ...]]) -> dict[int, int]:
    """Pair themes with the others that have their phrases, the closest pairs first."""
    overlaps = [
        (-len(set(one) & set(other)) / len({*one, *other}), i, j)
        for i, one in enumerate(themes)
        for j, other in enumerate(others)
    ]
    paired: dict[int, int] = {}
    for overlap, i, j in sorted(overlaps):
        if -overlap >= SAME_THEME and i not in paired and j not in paired.values():
            paired[i] = j
    return paired


def names_by_theme(outcome: Outcome, names: tuple[ThemeName, ...]) -> dict[int, ThemeName]:
    """Each name, with the keys that its theme has now. A later name replaces an earlier, and an empty one clears it."""
    themes, named = theme_keys(outcome), {}
    for name in names:
        for theme in matches(themes, [name.keys]):
            named[theme] = replace(name, keys=themes[theme])
    return {theme: name for theme, name in named.items() if name.name}
