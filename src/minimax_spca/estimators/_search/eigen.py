"""The top eigenvector: by Lanczos iteration where that converges quickly, and otherwise by a decomposition."""

import math
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np

from ..._checks import Floats

# The iteration has converged when its residual is this share of the matrix's size.
RESIDUAL = 1e-13
# The rest affect only speed.
DIRECT = 128  # Up to this size a decomposition is always quicker.
# SciPy's decomposition costs about as much as p / 4 steps, or 170 + p / 12 if that is fewer.
SMALL_ROWS_PER_STEP, LEAST_STEPS, ROWS_PER_STEP = 4, 170, 12
# From this size, SciPy's decomposition for one eigenvalue repays its import, and its threads' contest with NumPy's.
PARTIAL_FROM = 350
BASIS_LIMITS, BASIS_ENTRIES = (24, 240), 2**26  # Vectors kept before a restart, and their total size.
RESTARTS = 20
LEAST_STEPS_BETWEEN_CHECKS = 4


class _Progress(NamedTuple):
    spectrum: Floats  # That of the matrix projected on the basis so far.
    vector: Floats
    converged: bool


def top_eigenpair(matrix: Floats) -> tuple[float, Floats]:
    """The largest eigenvalue of a symmetric matrix, and a unit eigenvector."""
    p = len(matrix)
    if p > DIRECT:
        # The Python in the book's pages has no SciPy, and NumPy's decomposition takes twice as long.
        partial = p >= PARTIAL_FROM and find_spec("scipy") is not None
        budget = min(p // SMALL_ROWS_PER_STEP, LEAST_STEPS + p // ROWS_PER_STEP) * (1 if partial else 2)
        for spectrum, vector, converged in _iterate(matrix.__matmul__, _generic(p), min(2 * budget, p)):
            if converged:
                return float(spectrum[-1]), vector
            if _steps_needed(spectrum) - spectrum.size > budget:
                break
        if partial:
            from scipy.linalg import eigh

            values, vectors = eigh(matrix.T, subset_by_index=[p - 1, p - 1], check_finite=False)
            if values.size:  # LAPACK's bisection can miss an eigenvalue that many others equal.
                return float(values[-1]), vectors[:, -1]
    values, vectors = np.linalg.eigh(matrix)
    return float(values[-1]), vectors[:, -1]


def lanczos(times: Callable[[Floats], Floats], p: int, steps: int | None = None) -> tuple[float, Floats]:
    """The same for the matrix that `times` multiplies by; with `steps`, a rough answer after that many."""
    vector, size = _generic(p), steps or max(BASIS_LIMITS[0], min(BASIS_LIMITS[1], BASIS_ENTRIES // p))
    for _ in range(1 if steps else RESTARTS):
        *_, (spectrum, vector, converged) = _iterate(times, vector, min(size, p))
        if converged:
            break
    # Short of `steps`, only all but equal top eigenvalues fail to converge, and the vector lies in their span.
    return float(spectrum[-1]), vector


def _generic(p: int) -> Floats:
    """A fixed start. One built from the matrix can be orthogonal to the answer."""
    return np.random.default_rng(0).standard_normal(p)


def _iterate(times: Callable[[Floats], Floats], start: Floats, size: int) -> Iterator[_Progress]:
    """Reports every few steps, up to `size` of them or until it has converged."""
    basis, projected = np.empty((size, start.size)), np.zeros((size, size))
    basis[0], scale, due = start / np.linalg.norm(start), 0.0, 2 * LEAST_STEPS_BETWEEN_CHECKS
    for k in range(1, size + 1):
        step = times(basis[k - 1])
        latest = slice(max(k - 2, 0), k)
        projected[k - 1, latest] = shares = basis[latest] @ step
        step -= shares @ basis[latest]
        step -= (basis[:k] @ step) @ basis[:k]  # What rounding has left along the earlier vectors.
        length = math.sqrt(step @ step)
        scale = max(scale, length, abs(shares[-1]))
        if k in (due, size) or length <= RESIDUAL * scale:
            values, vectors = np.linalg.eigh(projected[:k, :k])
            residual = length * abs(vectors[-1, -1])
            converged = bool(residual <= RESIDUAL * scale)
            yield _Progress(values.astype(float), vectors[:, -1] @ basis[:k], converged)
            if converged:
                return
            # A check costs many steps, so the next waits for half of those that the rate so far would need.
            left = k * math.log(residual / scale / RESIDUAL) / max(math.log(scale / residual), 1)
            due = k + max(LEAST_STEPS_BETWEEN_CHECKS, int(min(left, k) / 2))
        if k < size:
            basis[k] = step / length


def _steps_needed(spectrum: Floats) -> float:
    """An optimistic forecast. A cluster of j eigenvalues at the top takes j times as long as one, by its gap."""
    sizes = np.arange(1, spectrum.size // 2 + 1)
    gaps = (spectrum[-1] - spectrum[-1 - sizes]) / (spectrum[-1] - spectrum[0])
    # The residual falls by a factor of about exp(2 √gap) a step.
    return -math.log(RESIDUAL) / (2 * float((np.sqrt(gaps) / sizes).max()))
