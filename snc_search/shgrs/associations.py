"""Typed links between the vertices of one graph: closest synonyms, and associations chosen by Q-learning."""

from dataclasses import dataclass

import numpy as np

from snc_search.shgrs.direct import UNKNOWN, direct
from snc_search.shgrs.lexicon import Lexicon
from snc_search.shgrs.relatedness import SENSES, WEAKEST_MATCH

ACTIONS = ("similarity", "contiguity", "contrast", "causality")
RELATIVES, NEARLY_BEST = 20, 0.8
RATE = DISCOUNT = 0.5
SWEEPS, TOLERANCE = 100, 1e-6


@dataclass(frozen=True, eq=False)
class Associations:
    """For vertices i and j: `synonymous[i, j]`, and `targets[i, action, j]` with `reward` and `q` at [i, action]."""

    synonyms: list[list[str]]
    synonymous: np.ndarray
    targets: np.ndarray
    reward: np.ndarray
    q: np.ndarray

    def relation(self, a: int, b: int) -> tuple[str, float] | None:
        """A pair's type and reward. Synonyms come first, then the best action of the end with the higher Q."""
        if self.synonymous[a, b]:
            return "synonym", 0.0
        for one, other in sorted([(a, b), (b, a)], key=lambda ends: -self.q[ends[0]].max()):
            action = int(np.argmax(np.where(self.targets[one].any(1), self.q[one], -1)))
            if self.targets[one, action, other]:
                return ACTIONS[action], float(self.reward[one, action])
        return None


def associate(
    lexicon: Lexicon, lemmas: list[str], senses: list[list[int]], weights: np.ndarray, allowed: np.ndarray
) -> Associations:
    """Link vertices, each with a lemma, its senses and a weight FW, where `allowed` lets them be linked."""
    kept = closest_senses(lexicon, senses, weights)
    words = [
        {word for sense in each for word in lexicon.lemmas[sense].split()} - {own}
        for own, each in zip(lemmas, kept, strict=True)
    ]
    synonymous = np.array([[other in each for other in lemmas] for each in words], bool).reshape(allowed.shape)
    best = [each[0] if each else UNKNOWN for each in kept]
    targets = _targets(lexicon, best) & allowed[:, None]
    worth = weights + _support(lexicon, best, best, weights, np.arange(len(best)))
    reward = targets @ worth
    return Associations(
        list(map(sorted, words)), (synonymous | synonymous.T) & allowed, targets, reward, learn(targets, reward)
    )


def closest_senses(lexicon: Lexicon, senses: list[list[int]], weights: np.ndarray) -> list[list[int]]:
    """Of each vertex's first senses, those whose relatives fit the other vertices nearly best, the best first."""
    firsts = [each[0] if each else UNKNOWN for each in senses]
    kept = []
    for vertex, own in enumerate(senses):
        scores = []
        for sense in own[:SENSES]:
            related = [
                other
                for name in ("parents", "children", "wholes", "parts", "antonyms", "causes")
                for other in lexicon.links[name][sense]
            ]
            listed = [sense, *related[:RELATIVES]]
            scores.append(_support(lexicon, listed, firsts, weights, np.full(len(listed), vertex)).mean())
        best = max(scores, default=0)
        order = [i for i in np.argsort(np.negative(scores), kind="stable") if scores[i] >= NEARLY_BEST * best]
        kept.append([own[i] for i in order] if best else own[:1])
    return kept


def learn(targets: np.ndarray, reward: np.ndarray) -> np.ndarray:
    """Q(s, a) ← Q(s, a) + α [r + γ × the mean over targets of their best Q − Q(s, a)], until it settles."""
    successors = targets / np.maximum(1, targets.sum(2, keepdims=True))
    q = np.zeros_like(reward)
    for _ in range(SWEEPS):
        change = RATE * (reward + DISCOUNT * successors @ q.max(1) - q)
        q += change
        if np.abs(change).max(initial=0) < TOLERANCE:
            break
    return q


def _support(
    lexicon: Lexicon, synsets: list[int], vertices: list[int], weights: np.ndarray, own: np.ndarray
) -> np.ndarray:
    """Σ FW(j) × direct(x, j) for each synset x, over the vertices other than its own."""
    matches = direct(lexicon, synsets, vertices, WEAKEST_MATCH)
    matches[np.arange(len(synsets)), own] = 0
    return matches @ weights


def _targets(lexicon: Lexicon, synsets: list[int]) -> np.ndarray:
    links = lexicon.links
    selves = [{synset} - {UNKNOWN} for synset in synsets]
    parents, lineage = ([links[name].beyond(each) for each in selves] for name in ("parents", "ancestors"))
    wholes = [links["wholes"].beyond(each) for each in selves]

    def meet(ones: list[set[int]], others: list[set[int]]) -> np.ndarray:
        found = np.array([[not one.isdisjoint(other) for other in others] for one in ones], bool).reshape(
            len(ones), len(ones)
        )
        return found | found.T

    near_above = [each | links["parents"].beyond(each) for each in parents]
    inherited = [links["parts"].beyond(each) | links["wholes"].beyond(each) for each in lineage]
    by_action = [
        meet(near_above, selves) | meet(parents, parents),
        meet(inherited, selves) | meet(wholes, wholes),
        *(meet([links[name].beyond(each) for each in selves], selves) for name in ("antonyms", "causes")),
    ]
    return np.stack(by_action, axis=1) & ~np.eye(len(synsets), dtype=bool)[:, None]
