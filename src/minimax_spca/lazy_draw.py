"""A sample covariance of the spiked model, drawn from its exact law as its columns are read.

Write the data as sqrt(lam) g v' + Z, and build an orthonormal basis of the n-dimensional space of
observations as it is needed, starting along g. The factor holds the coordinates of all p columns along the
basis vectors so far. What remains of each column has a known length and an independent uniform direction,
whatever has been read, so columns may be revealed in any adaptive order. No array grows with n.
"""

import math
import threading
from typing import Any

import numpy as np

from ._checks import Floats, Indices
from ._memory import check_memory
from .covariances import Covariance

# The chance, in one draw, that the noise exceeds its ceiling. It is the most by which skipping work can move a risk.
CEILING_FAILS = 1e-12


def chi_square(rng: np.random.Generator, degrees: float | Floats, size: Any = None) -> Any:
    """Unlike ``rng.chisquare``, this allows zero degrees of freedom."""
    return 2 * rng.standard_gamma(degrees / 2, size)


def wishart_factors(freedom: int, p: int, count: int, rng: np.random.Generator) -> Floats:
    """Bartlett's triangles F, for which F'F has the law of Z'Z with Z standard Gaussian, `freedom` by `p`."""
    rows = np.arange(min(freedom, p))
    factors = np.triu(rng.standard_normal((count, rows.size, p)))
    factors[:, rows, rows] = np.sqrt(rng.chisquare(float(freedom) - rows, (count, rows.size)))
    return factors


def noise_ceiling(n: int, p: int, s: int, chance: float = CEILING_FAILS) -> float:
    """A sample variance that no `s`-sparse direction of unit noise exceeds, but with probability `chance`.

    In the joint density of an `s` by `s` Wishart matrix's eigenvalues, bound each gap from the top one by the
    top one itself. Its density is then at most √π Γ(m/2) / (Γ(n/2) Γ(s/2)) times that of χ² on m = n + s - 1
    degrees of freedom. The rest is a union over the supports, and the tail P(χ² > m + 2√(mx) + 2x) ≤ exp(-x).
    """
    m = n + s - 1
    supports = math.lgamma(p + 1) - math.lgamma(s + 1) - math.lgamma(p - s + 1)
    directions = math.log(math.pi) / 2 + (s - 1) / 2 * math.log(m / 2) - math.lgamma(s / 2)
    exponent = supports + directions - math.log(chance)
    return (m + 2 * math.sqrt(m * exponent) + 2 * exponent) / n


class DrawnCovariance(Covariance):
    """X'X/n for `n` draws from N(0, I + lam vv'), whose law bounds the entries that have not been read."""

    n: int
    _rows_are_cheap = True

    def __init__(self, diagonal: Floats, v: Floats, lam: float, n: int) -> None:
        super().__init__(diagonal, n)
        self._v, self._lam = v, lam

    def ceiling(self, s: int, outside: Indices) -> float:
        rest = self._v.copy()
        rest[outside] = 0
        return float(1 + self._lam * (rest @ rest)) * noise_ceiling(self.n, self.p, s)


class LazyCovariance(DrawnCovariance):
    """Reading k columns takes time p k² and memory p k. `energy` fixes |g|², which is otherwise drawn."""

    def __init__(
        self, v: Floats, lam: float, n: int, rng: np.random.Generator, energy: float | None = None
    ) -> None:
        energy = chi_square(rng, n) if energy is None else energy
        first = (np.sqrt(lam) * np.sqrt(energy) * v + rng.standard_normal(v.size)) * n**-0.5
        remainder = chi_square(rng, n - 1, v.size) / n
        self._basis = _Basis(first, remainder, n - 1, rng)
        super().__init__(first**2 + remainder, v, lam, n)

    def _rows(self, indices: Indices) -> Floats:
        coordinates = self._basis.spanning(indices)
        return coordinates[:, indices].T @ coordinates

    def _factor(self, indices: Indices | slice) -> Floats:
        return self._basis.spanning(indices)[:, indices]


class _Basis:
    """All that reading changes. Copies of a draw share it, and so do threads."""

    def __init__(self, first: Floats, remainder: Floats, dimensions: int, rng: np.random.Generator) -> None:
        self._rng, self._lock = rng, threading.Lock()
        self._dimensions = dimensions  # Those that the basis does not span yet.
        self._remainder = remainder  # Squared lengths.
        self._coordinates, self._rank = first[None], 1
        self._revealed = np.zeros(first.size, dtype=bool)

    def spanning(self, indices: Indices | slice) -> Floats:
        """The coordinates of all columns, in a basis that spans those at `indices`. Its rows never change."""
        with self._lock:
            if self._dimensions and not self._revealed[indices].all():
                wanted = np.zeros(self._revealed.size, bool)
                wanted[indices] = True
                self._reveal(np.flatnonzero(wanted & ~self._revealed))
            return self._coordinates[: self._rank]

    def __getstate__(self) -> dict[str, Any]:
        """Another process cannot share what is drawn later, so all of it is drawn now."""
        return {"_coordinates": self.spanning(slice(None)), "_rank": self._rank, "_dimensions": 0}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def _reveal(self, new: Indices) -> None:
        """Extend the basis by Gram–Schmidt on what remains of the columns `new`."""
        k, rng = min(new.size, self._dimensions), self._rng
        block = self._spare_rows(k)
        # A uniform direction is a Gaussian vector over its length: k coordinates, and a χ² for all the rest.
        rng.standard_normal(out=block)
        rest = chi_square(rng, float(self._dimensions - k), block.shape[1])
        # The columns that define the basis make Bartlett's triangle, and nothing of them is left.
        pivots, steps = new[:k], np.arange(k)
        triangle = np.where(steps[:, None] < steps, block[:, pivots], 0)
        triangle[steps, steps] = np.sqrt(chi_square(rng, self._dimensions - steps.astype(float)))
        block[:, pivots], rest[pivots] = triangle, 0

        scale = self._remainder / (np.einsum("ij,ij->j", block, block) + rest)
        block *= np.sqrt(scale)
        # Last, so that an interrupted reading leaves the draw whole.
        self._remainder, self._rank, self._dimensions = scale * rest, self._rank + k, self._dimensions - k
        self._revealed[new] = True

    def _spare_rows(self, k: int) -> Floats:
        (held, p), old, rank = self._coordinates.shape, self._rank, self._rank + k
        if rank > held:
            room = min(max(rank, 2 * old, 32), p + 1, old + self._dimensions)
            check_memory(
                2 * room * p,
                f"drawing {rank - 1:,} columns of a covariance with p={p:,}",
                "use a smaller p, or an estimator that reads few columns, such as truncated_power with restarts=0",
            )
            grown = np.empty((room, p))
            grown[:old] = self._coordinates[:old]
            self._coordinates = grown
        return self._coordinates[old:rank]
