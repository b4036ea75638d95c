"""A trial's map after the user's edits."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.errors import InputError
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.vertex_edits import EditedMatrix, edited_matrix
from snc_search.study.definition.edits import Edits, ThemeName
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

SAME_THEME = 0.25  # the Jaccard overlap of their phrases


@dataclass(frozen=True, eq=False)
class Tidied:
    """A map after the user's edits, if there are any.

    Attributes:
        stages: They read the texts as the edited map does.
        base, base_stages: The map and the stages before the edits.
        unmatched: The rules' phrases that no text has.
        effective: The phrases whose rule or addition has changed the map.
    """

    stages: Stages
    outcome: Outcome
    base_stages: Stages
    base: Outcome
    edits: Edits
    unmatched: tuple[str, ...] = ()
    effective: tuple[str, ...] = ()

    @property
    def applied(self) -> Edits:
        """The edits that show on this map."""
        assert self.outcome.matrix
        return replace(
            self.edits,
            rules=tuple(each for each in self.edits.rules if each[0] in self.effective),
            added=tuple(each for each in self.edits.added if each in self.effective),
            names=tuple(names_by_theme(self.outcome, self.edits.names).values()),
            moved=tuple(each for each in self.edits.moved if each[0] in self.outcome.matrix.keys),
        )


async def tidied(stages: Stages, base: Outcome, edits: Edits) -> Tidied:
    """Its hF1 is the extractor's, as before. Its links, communities, RI and Q are computed afresh."""
    if not edits.changes_network:
        return Tidied(stages, base, stages, base, edits)
    outcome, edited = await edited_outcome(stages, base, edits), replace(stages, themes=edits.themes)
    if not (outcome.partition and outcome.matrix):
        raise InputError(f"These edits cannot be made: {outcome.reason}.")
    # Themes keep their order. New ones come last, in the order of their first phrases.
    earlier, firsts = matches(theme_keys(outcome), theme_keys(base)), np.unique(outcome.partition.membership, True)[1]
    numbers = np.argsort(np.lexsort(np.array([firsts, [earlier.get(theme, np.inf) for theme in range(len(firsts))]])))
    outcome.partition = replace(outcome.partition, membership=numbers[outcome.partition.membership])
    if not (edits.rules or edits.added):
        return Tidied(edited, outcome, stages, base, edits)
    assert base.matrix
    found = await _edited_matrix(stages, base.matrix, edits)
    thesaurus = replace(found.thesaurus, gold=await stages.corpus.merged_gold())
    conditions = _conditions(stages.conditions, base.matrix, outcome.matrix)
    edited = replace(edited, corpus=stages.corpus.with_thesaurus(thesaurus), conditions=conditions)
    return Tidied(edited, outcome, stages, base, edits, tuple(thesaurus.unmatched), tuple(found.effective))


async def edited_outcome(stages: Stages, base: Outcome, edits: Edits) -> Outcome:
    """The edits on any map, such as a resample's or a period's. It may come out with no partition."""
    if not (edits.changes_network and base.matrix):
        return base
    matrix = base.matrix
    try:
        matrix = (await _edited_matrix(stages, matrix, edits)).matrix if edits.rules or edits.added else matrix
    except InputError as error:
        return Outcome(base.pipeline).ended("skipped", str(error))
    edited = replace(stages, themes=edits.themes, conditions=_conditions(stages.conditions, base.matrix, matrix))
    return await edited.evaluate(base.pipeline, matrix)


async def _edited_matrix(stages: Stages, matrix: Matrix, edits: Edits) -> EditedMatrix:
    async def compute() -> EditedMatrix:
        inputs = await stages.corpus.merged_text(), stages.rows, await stages.corpus.thesaurus(), matrix
        return await stages.engine.workers.run(0, edited_matrix, *inputs, edits.rules, edits.added)

    key = key_of("edits", stages.corpus.thesaurus_key, stages.rows, matrix, edits.rules, edits.added)
    return await stages.engine.node(key, EditedMatrix, compute)


def _conditions(usual: Conditions, before: Matrix, after: Matrix) -> Conditions:
    """As many edges to each vertex as before."""
    if (size := len(after.keys)) == len(before.keys):
        return usual
    return replace(
        usual, vertices=size, edges=min(round(usual.edges * size / len(before.keys)), size * (size - 1) // 2)
    )


async def refills(stages: Stages, base: Outcome, edits: Edits) -> tuple[str, ...]:
    """The best phrases that would bring the edited map back to its first size."""
    found = await tidied(stages, base, edits)
    assert base.matrix and found.outcome.matrix
    kept, missing = found.outcome.matrix, len(base.matrix.keys) - len(found.outcome.matrix.keys)
    anew = await replace(found.stages, conditions=stages.conditions).matrix(*base.pipeline[:2])
    others = [label for key, label in zip(anew.keys, anew.labels, strict=True) if key not in kept.keys]
    return tuple(others[: max(0, missing)])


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
    """A name goes to the theme with most of its phrases that are on the map.

    A later name replaces an earlier, and an empty one clears it.
    """
    themes, named = theme_keys(outcome), {}
    for name in names:
        shared = [len(set(name.keys) & set(keys)) for keys in themes]
        if max(shared) >= max(min(2, len(name.keys)), sum(shared) / 2):
            named[shared.index(max(shared))] = name
    return {theme: name for theme, name in named.items() if name.name}
