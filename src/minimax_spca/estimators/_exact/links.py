"""The sizes |S_jk| off the diagonal, and bounds on their largest weighted sums along a row."""

from collections.abc import Callable

import numpy as np

from ..._checks import Floats, Indices
from ..._memory import check_memory
from ...covariances import BLOCK, Covariance
from .._search.ranking import top_sums

# These trade the tightness of the sums for their cost, and so change only the search's time.
LEAST_LISTED, LISTED_PER_LOADING = 32, 3  # The entries of each row that a shortlist keeps.
LISTS_PAY_FROM = 2.5  # Up to this many times that length, exact sums are as cheap.
EXTRA_HEAVY = 6  # The s heaviest variables, and this many more, are treated exactly,
ALL_HEAVY = 0.9  # unless the next one's weight is above this too.
# A row whose unweighted sum is below this share of the largest gets that sum times the largest weight.
WEAK_ROW = 0.5


class Links:
    """Row sums are exact until :meth:`shortlist` has run, and upper bounds that cost far less after it."""

    def __init__(self, S: Covariance) -> None:
        self.S, self.variances = S, S.diagonal()
        self._exact_up_to = S.p

    def between(self, rows: Indices, columns: Indices) -> Floats:
        sizes = self.S.rows(rows)
        sizes[np.arange(rows.size), rows] = 0
        return np.abs(sizes.take(columns, axis=1))

    def among(self, variables: Indices) -> Floats:
        sizes = np.abs(self.S.block(variables))
        sizes.flat[:: variables.size + 1] = 0
        return sizes

    def shortlist(self, s: int, out_of_time: Callable[[], bool]) -> bool:
        """Read the matrix once, and keep the largest entries of each row. False if time runs out first."""
        p, length = self.S.p, max(LEAST_LISTED, LISTED_PER_LOADING * s)
        if LISTS_PAY_FROM * length >= p:
            return True
        check_memory(8 * p * length, f"certifying s={s:,} of p={p:,} variables", "use truncated_power")
        places, sizes = np.empty((p, length + 1), dtype=np.intp), np.empty((p, length + 1))
        for rows, block in self.S.row_blocks():
            if not self.S.is_small and out_of_time():
                return False
            block[np.arange(rows.size), rows] = 0
            places[rows] = np.argpartition(np.abs(block, out=block), -length - 1, axis=1)[:, -length - 1 :]
            sizes[rows] = np.take_along_axis(block, places[rows], axis=1)
        self._places, self._sizes, self._dropped = (
            places[:, 1:].copy(),
            sizes[:, 1:].copy(),
            sizes[:, :1].copy(),
        )
        self._totals = np.cumsum(np.sort(self._sizes, axis=1)[:, ::-1], axis=1).T.copy()
        self._exact_up_to, self._heavy = int(LISTS_PAY_FROM * length), s + EXTRA_HEAVY
        return True

    def sums(self, variables: Indices, w: Floats, k: int) -> Floats:
        """For each j of `variables`, at least the sum of the `k` largest |S_jl| w_l over the others l."""
        if k == 0:
            return np.zeros(variables.size)
        if variables.size > self._exact_up_to:
            return self._shortlisted_sums(variables, w, k)
        if variables.size**2 <= BLOCK:
            return top_sums(self.among(variables) * w, k)
        pieces = np.array_split(variables, 1 + variables.size * self.S.p // BLOCK)
        return np.concatenate([top_sums(self.between(rows, variables) * w, k) for rows in pieces])

    def _shortlisted_sums(self, variables: Indices, w: Floats, k: int) -> Floats:
        sums = self._totals[k - 1].take(variables) * w.max()
        strong = np.flatnonzero(sums >= WEAK_ROW * sums.max())
        rows, weights = variables[strong], np.zeros(self.S.p)
        weights[variables] = w
        # A dropped entry may meet the largest weight, so the few heaviest variables are set apart, exactly.
        order = np.argpartition(w, -self._heavy - 1)
        heavy = order[-self._heavy :] if w[order[-self._heavy - 1]] <= ALL_HEAVY else order[:0]
        weights[variables[heavy]] = 0
        terms = weights.take(self._places.take(rows, axis=0))
        terms *= self._sizes.take(rows, axis=0)
        # The list is longer than k, so each dropped entry among the k largest finds a slot to stand for it.
        np.maximum(terms, self._dropped[rows] * weights.max(), out=terms)
        if heavy.size:
            terms = np.concatenate([terms, self.between(variables[heavy], rows).T * w[heavy]], axis=1)
        sums[strong] = top_sums(terms, k)
        return sums
