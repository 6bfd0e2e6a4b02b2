"""Fano's game: draw a candidate, draw data from it, and ask which candidate it was."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Floats, Indices, Seed, count, generator, positive, reals, unit_vector
from .._memory import check_memory
from ..lazy_draw import wishart_factors
from ..model import SpikedModel
from .risk import Risk


@dataclass(frozen=True, eq=False)
class Rounds:
    r"""Independent rounds of the game, one to a row.

    Attributes
    ----------
    truth, best : arrays of whole numbers
        The label that was drawn, and the one that the best test names.
    evidence : array of shape (rounds, p - 1)
        The covariance of the first coordinate with each other one, as :math:`S_{1j}\sqrt{n/S_{11}}`. It is
        standard normal wherever the spike is 0.
    """

    truth: Indices
    best: Indices
    evidence: Floats

    @property
    def error(self) -> tuple[float, float]:
        """The best test's share of mistakes, and its standard error."""
        return error_rate(int(np.count_nonzero(self.best != self.truth)), self.truth.size)


def error_rate(mistakes: int, rounds: int) -> tuple[float, float]:
    """The share of rounds that were lost, and its standard error as in :class:`~.risk.Risk`.

    A short run with no mistake does not claim an error of exactly 0, and one round has an infinite error.

    Examples
    --------
    >>> [round(number, 3) for number in error_rate(mistakes=30, rounds=60)]
    [0.5, 0.065]
    """
    rounds = count("rounds", rounds)
    lost = np.arange(rounds) < count("mistakes", mistakes, least=0, most=rounds)
    risk = Risk.from_scores(lost.astype(float), np.zeros(rounds), np.ones(rounds), 1)
    return risk.mean, risk.stderr


def play_rounds(candidates: ArrayLike, n: int, lam: float, rounds: int, rng: Seed = None) -> Rounds:
    r"""Draw a label :math:`J` uniformly and `n` observations from its spike, `rounds` times.

    The best test names the likeliest candidate,

    .. math:: \psi = \operatorname*{arg\,max}_j\ v_j^\top S\,v_j .

    :math:`S` comes from Bartlett's decomposition, so the cost does not depend on `n`.

    Parameters
    ----------
    candidates : array of shape (M, p)
        Two or more nonzero vectors, one to a row. Each is scaled to unit length.
    n, rounds : whole numbers
    lam : positive number
    rng : seed or Generator, optional

    Examples
    --------
    >>> family = ms.packing(7, 3, delta=0.5, size=8, rng=0)
    >>> played = play_rounds(family.vectors, n=10_000, lam=1, rounds=50, rng=0)
    >>> bool((played.best == played.truth).all())
    True
    """
    rows = reals("candidates", candidates)
    if rows.ndim != 2 or min(rows.shape) < 2:
        raise ValueError(f"candidates must have two or more rows and columns, got shape {rows.shape}")
    V = np.array([unit_vector("each row of candidates", row) for row in rows])
    n, rounds, rng = count("n", n), count("rounds", rounds), generator(rng)
    lam = SpikedModel(V[0], positive("lam", lam)).lam
    (size, p), rank = V.shape, min(n, V.shape[1])
    check_memory(4 * rounds * rank * max(p, size), f"{rounds:,} rounds with p={p:,}", "use fewer rounds")

    truth = rng.integers(size, size=rounds)
    noise = wishart_factors(n, p, rounds, rng)
    # These few rows have the same law of X'X as n observations.
    spikes = V[truth][:, None, :]
    X = noise + (np.sqrt(1 + lam) - 1) * (noise * spikes).sum(axis=2, keepdims=True) * spikes
    products = (X[:, :, :1] * X).sum(axis=1)
    best = np.square(X @ V.T).sum(axis=1).argmax(axis=1)
    return Rounds(truth, best, products[:, 1:] / np.sqrt(products[:, :1]))
