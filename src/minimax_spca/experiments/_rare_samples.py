"""The law from which to draw the squared length |g|² of the spike's scores, which is χ² on n degrees of freedom.

With few observations and a strong spike nearly all the risk comes from the rare samples in which |g|² is tiny,
and a plain simulation misses them. So each plain draw gets a companion from a mixture of shrunken copies of the
law, and both are weighted by the ratio of the true density to the mean of the two. Given |g|², a sample has its
true law.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._checks import Floats
from ..lazy_draw import chi_square

# These change the variance of an estimate, and not its mean.
MOST_OBSERVATIONS = 16  # Past this, a tiny |g|² is too rare to matter.
LEAST_STRENGTH = 4  # In units of the noise.
SHRINKAGE = 3.0  # From one copy of the law to the next.


class EnergyLaw:
    """`noises` are guesses at the λ|g|² below which an estimator fails. The first says whether that is rare."""

    def __init__(self, n: int, lam: float, noises: Sequence[float]) -> None:
        self.n, self.tilted = n, n <= MOST_OBSERVATIONS and lam >= LEAST_STRENGTH * noises[0]
        if self.tilted:
            self._scales = SHRINKAGE ** -np.arange(math.log(lam * n / min(noises), SHRINKAGE) + 1)
            chances = (self._scales * np.exp(-self._scales)) ** (n / 2)
            risks = chances / (np.array(noises)[:, None] + lam * n * self._scales)
            # Each copy is drawn about as often as it would add to the risk.
            self._shares = (risks / risks.sum(axis=1, keepdims=True)).mean(axis=0)
            self._edges = np.cumsum(self._shares)[:-1]
            self._log_heights, self._slopes = -n / 2 * np.log(self._scales), (1 / self._scales - 1) / 2

    @classmethod
    def plain(cls, n: int) -> "EnergyLaw":
        return cls(n, 0, [1])

    @classmethod
    def for_any_method(cls, n: int, p: int, lam: float) -> "EnergyLaw":
        return cls(n, lam, (1, p**0.5, p))

    @property
    def draws_per_replicate(self) -> int:
        return 1 + self.tilted

    def draw(
        self, rng: np.random.Generator, size: int | tuple[int, ...] = (), rare: Any = None
    ) -> tuple[Any, Floats]:
        """Values of |g|², and their weights. Half must be `rare`; by default a coin says which."""
        energies = chi_square(rng, self.n, size)
        if not self.tilted:
            return energies, np.ones(size)
        rare = rng.random(size) < 0.5 if rare is None else rare
        energies = energies * self._scales[rare * self._edges.searchsorted(rng.random(size), side="right")]
        log_ratios = self._log_heights - np.multiply.outer(energies, self._slopes)
        return energies, 2 / (1 + np.exp(log_ratios) @ self._shares)
