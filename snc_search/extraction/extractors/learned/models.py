"""Two quick learners, whose errors differ enough for their mean to beat either."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from snc_search.extraction.extractors.learned.trees import Trees

# What a candidate earns for being a gold phrase, for having only gold words, and for having any.
CREDIT = np.array([0.76, 0.12, 0.12])
TREE_ROWS = 40_000
NETWORK_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer, on standardised features."""

    centre: np.ndarray
    scale: np.ndarray
    weights: list[np.ndarray]
    biases: list[np.ndarray]

    def predict(self, examples: np.ndarray) -> np.ndarray:
        from scipy.special import expit

        hidden = np.maximum(0, (_shortened(examples) - self.centre) / self.scale @ self.weights[0] + self.biases[0])
        return expit(hidden @ self.weights[1] + self.biases[1]) @ CREDIT


@dataclass(frozen=True, eq=False)
class Ranker:
    """Predicts a candidate's credit, from 0 to 1."""

    trees: Trees
    network: Network

    def predict(self, examples: np.ndarray) -> np.ndarray:
        return (self.trees.predict(examples).clip(0, 1) + self.network.predict(examples)) / 2


def fit(examples: np.ndarray, exact: np.ndarray, partial: np.ndarray) -> Ranker:
    """The examples come in random order."""
    outcomes = outcomes_of(exact, partial)
    return Ranker(_trees(examples[:TREE_ROWS], outcomes[:TREE_ROWS]), _network(examples, outcomes))


def outcomes_of(exact: np.ndarray, partial: np.ndarray) -> np.ndarray:
    """A column for each part of CREDIT."""
    return np.column_stack([exact, partial == 1, partial > 0])


def _shortened(examples: np.ndarray) -> np.ndarray:
    """Counts and rates have long tails, which trees ignore and a network does not."""
    return np.arcsinh(2 * examples)


def _trees(examples: np.ndarray, outcomes: np.ndarray) -> Trees:
    from sklearn.ensemble import HistGradientBoostingRegressor

    from snc_search.extraction.extractors.learned.trees import Trees

    trees = HistGradientBoostingRegressor(
        max_iter=60,
        max_leaf_nodes=24,
        min_samples_leaf=min(100, 5 + len(examples) // 100),
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    ).fit(examples, outcomes @ CREDIT)
    return Trees.of(trees)


def _network(examples: np.ndarray, outcomes: np.ndarray) -> Network:
    from sklearn.neural_network import MLPClassifier

    learner = MLPClassifier(
        hidden_layer_sizes=[64],
        alpha=0.1,
        batch_size=min(256, len(examples)),
        learning_rate_init=0.002,
        max_iter=int(np.clip(300_000 // len(examples), 5, 15)),
        random_state=0,
    )
    return fit_network(learner, examples, outcomes)


def fit_network(learner: Any, examples: np.ndarray, outcomes: np.ndarray) -> Network:
    """The learner is an MLPClassifier with one hidden layer."""
    from sklearn.exceptions import ConvergenceWarning

    examples = _shortened(examples)
    centre, scale = examples.mean(axis=0), examples.std(axis=0) + 0.01
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what limits overfitting
        # scikit-learn turns Ctrl-C into a warning, and a half-trained network must not reach the cache.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            learner.fit((examples - centre) / scale, outcomes)
        except UserWarning as warning:
            raise warning.__context__ or warning from None
    return Network(centre, scale, learner.coefs_, learner.intercepts_)
