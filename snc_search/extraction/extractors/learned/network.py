"""The small neural network that predicts a candidate's credit, from 0 to 1."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

# What a candidate earns for being a gold phrase, for having only gold words, and for having any.
CREDIT = np.array([0.76, 0.12, 0.12])
NETWORK_ROWS, ROWS_SEEN = 100_000, 250_000
BATCH, FEWEST_STEPS = 512, 300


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


def fit(examples: np.ndarray, exact: np.ndarray, partial: np.ndarray) -> Network:
    """The examples come in random order."""
    from sklearn.neural_network import MLPClassifier

    rounds = min(15, ROWS_SEEN // len(examples))
    learner = MLPClassifier(
        hidden_layer_sizes=[64],
        alpha=0.2,
        batch_size=int(np.clip(rounds * len(examples) // FEWEST_STEPS, 1, BATCH)),
        learning_rate_init=0.004,
        max_iter=rounds,
        shuffle=False,
        random_state=0,
    )
    return fit_network(learner, examples, outcomes_of(exact, partial))


def outcomes_of(exact: np.ndarray, partial: np.ndarray) -> np.ndarray:
    """A column for each part of CREDIT."""
    return np.column_stack([exact, partial == 1, partial > 0])


def _shortened(examples: np.ndarray) -> np.ndarray:
    """Counts and rates have long tails. This is arcsinh(2x), and quicker than NumPy's own."""
    size = np.abs(2 * examples)
    return np.copysign(np.log(size + np.sqrt(size * size + 1)), examples)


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
