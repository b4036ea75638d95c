"""Two quick learners, whose errors differ enough for their mean to beat either."""

import warnings
from collections.abc import Callable

import numpy as np

# What a candidate earns for being a gold phrase, for having only gold words, and for having any.
CREDIT = np.array([0.76, 0.12, 0.12])
TREE_ROWS = 40_000
NETWORK_ROWS = 100_000

Predictor = Callable[[np.ndarray], np.ndarray]


def train(examples: np.ndarray, exact: np.ndarray, partial: np.ndarray) -> Predictor:
    """Learn to predict a candidate's credit, from 0 to 1, from examples that come in random order."""
    outcomes = np.column_stack([exact, partial == 1, partial > 0])
    trees, network = _trees(examples[:TREE_ROWS], outcomes[:TREE_ROWS]), _network(examples, outcomes)
    return lambda queries: (trees(queries) + network(queries)) / 2


def _trees(examples: np.ndarray, outcomes: np.ndarray) -> Predictor:
    from sklearn.ensemble import HistGradientBoostingRegressor

    trees = HistGradientBoostingRegressor(
        max_iter=60,
        max_leaf_nodes=24,
        min_samples_leaf=min(100, 5 + len(examples) // 100),
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    ).fit(examples, outcomes @ CREDIT)
    return lambda queries: trees.predict(queries).clip(0, 1)


def _network(examples: np.ndarray, outcomes: np.ndarray) -> Predictor:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    # Counts and rates have long tails, which trees ignore and a network does not.
    examples = np.arcsinh(2 * examples)
    centre, scale = examples.mean(axis=0), examples.std(axis=0) + 0.01
    network = MLPClassifier(
        hidden_layer_sizes=[64],
        alpha=0.1,
        batch_size=min(256, len(examples)),
        learning_rate_init=0.002,
        max_iter=int(np.clip(300_000 // len(examples), 5, 15)),
        random_state=0,
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what limits overfitting
        # scikit-learn turns Ctrl-C into a warning, and a half-trained network must not reach the cache.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            network.fit((examples - centre) / scale, outcomes)
        except UserWarning as warning:
            raise warning.__context__ or warning from None
    return lambda queries: network.predict_proba((np.arcsinh(2 * queries) - centre) / scale) @ CREDIT
