"""When one climb is enough, and where else to start when it is not.

The result depends on the entries and the sample size, and not on how the covariance is held or was drawn.
"""

import numpy as np
from numpy.typing import NDArray

from ..._checks import Floats, Indices
from ...covariances import Covariance, DataCovariance
from .eigen import DIRECT, lanczos
from .local_search import GAIN, Candidate, climb, solve
from .noise import typical_variance
from .race import race
from .ranking import largest, top_sums

# Each of these can change the answer, by trading the search's reach for its time.
POOL = 1024  # The most variables that race, unless ROOM times s is more.
ROOM = 4  # With p below this many times s, too few variables are left for a rival to show itself.
FULL_READING = 2e10  # The most multiplications to spend on choosing them by their entries.
RIVAL_SHARE = 0.5  # Of the first climb's variance above the noise, what other variables must offer.
SPECTRAL_SHARE = 0.88  # The same for their top eigenvalue, as a share of the whole variance.
LEEWAY = 0.9  # An axis races if it could lead a direction with this share of the excess sought.
TRIED_FIRST = 16  # If a sample of about this many axes all could, every axis races.
RIVAL_STEPS = 3
SPECTRAL_STEPS = 8
POOL_STEPS = 12
# The median of χ² on one degree of freedom.
MEDIAN_SQUARE = 0.455


def search(S: Covariance, s: int, restarts: int | None = None) -> Candidate:
    """The best local maximum found, for 1 < s < p. By default the first stands unless it has a rival."""
    noise = typical_variance(S)
    trodden: set[bytes] = set()
    first = best = climb(S, largest(S.diagonal(), s), noise, trodden)
    needs_rival = restarts is None and ROOM * s <= S.p
    needed = RIVAL_SHARE * (first.variance - noise) if needs_rival else -np.inf
    if restarts == 0 or S.ceiling(s, outside=first.support) - noise < needed:
        return first  # Below the ceiling the race can find no rival, so it need not be run.
    if restarts is None and S.p > DIRECT and _dominates_the_spectrum(S, first):
        return first
    for support in _finalists(S, s, first, noise, needed, restarts or POOL):
        if support.tobytes() not in trodden:
            found = climb(S, support, noise, trodden)
            best = found if found.variance > best.variance * (1 + GAIN) else best
    return best


def _finalists(
    S: Covariance, s: int, first: Candidate, noise: float, needed: float, runners: int
) -> list[Indices]:
    """The supports that win a race, or none if no rival stands `needed` above the noise."""
    S.expect_full_reading()
    # Until a rival is known the race must look for one. After that, only a better direction is of use.
    has_rival = needed > 0 and _others_reach(S, first.support, noise + needed)
    excess = LEEWAY * max(first.variance - noise if has_rival else needed, 0)
    # In a sample covariance, the variable with the largest loading has at least 1/s of a direction's variance.
    is_loud = s * S.diagonal() >= (noise + excess if excess and S.n else -np.inf)
    pool = _pool(S, s, is_loud)
    matrix = S.matrix() if pool.size == S.p else S.submatrix(pool)
    axes = largest(matrix.diagonal(), runners)
    axes = _able_to_lead(matrix, axes[is_loud[pool[axes]]], s, noise, excess)
    is_known = np.zeros(S.p, bool)
    is_known[first.support] = True
    if not axes.size or (excess and not has_rival and is_known[pool[axes]].all()):
        return []
    factor = S._factor(pool) if isinstance(S, DataCovariance) else None
    supports, rival = race(matrix, s, axes, noise, is_known[pool], factor)
    return list(pool[supports]) if has_rival or rival >= needed else []


def _able_to_lead(matrix: Floats, axes: Indices, s: int, shift: float, excess: float) -> Indices:
    """Those of `axes` that could hold the largest loading of an `s`-sparse eigenvector, of eigenvalue shift + excess.

    That loading is at least 1/√s. So by Cauchy–Schwarz, `s` entries of its row of the shifted matrix have a length
    of at least excess/√s.
    """

    def passing(some: Indices) -> Indices:
        rows = matrix[some]
        rows[np.arange(some.size), some] -= shift
        return some[s * top_sums(np.square(rows, out=rows), s) >= excess**2]

    sample = axes[:: 1 + axes.size // TRIED_FIRST]  # With a weak spike nearly all pass, and a few tell that.
    return axes if passing(sample).size == sample.size else passing(axes)


def _others_reach(S: Covariance, support: Indices, variance: float) -> bool:
    """Whether a few power steps on the other variables reach it. In real data every runner may be drawn into `support`."""
    scores = S.diagonal().copy()
    for _ in range(RIVAL_STEPS):
        scores[support] = -np.inf
        found, rows = solve(S, largest(scores, support.size))
        if found.variance >= variance:
            return True
        scores = np.abs(found.loadings @ rows)
    return False


def _dominates_the_spectrum(S: Covariance, found: Candidate) -> bool:
    """Whether the top eigenvalue of the other variables makes a rival implausible. It proves nothing."""
    others = np.ones(S.p)
    others[found.support] = 0
    top, _ = lanczos(lambda u: others * S.times(others * u), S.p, steps=SPECTRAL_STEPS)
    # An equal rival would lift that eigenvalue to its own variance, plus what it shares with noise by chance.
    # That share is measured on the direction found, by a median, which true links hardly move.
    links = (found.loadings @ S.rows(found.support))[others > 0]
    by_chance = links.size * np.median(links**2) / MEDIAN_SQUARE / found.variance
    return bool(top < SPECTRAL_SHARE * (found.variance + min(by_chance, found.variance / 2)))


def _pool(S: Covariance, s: int, is_loud: NDArray[np.bool_]) -> Indices:
    """The variables most likely to belong to a sparse direction of large variance, which a loud one must lead."""
    size, variances = max(POOL, ROOM * s), S.diagonal()
    if size >= S.p or np.count_nonzero(is_loud) <= size:
        return largest(variances, size)
    # The variances may say nothing, as in a correlation matrix, so the entries get an equal say.
    loudest = largest(variances, size // 2)
    if min(S.n or 0, S.p) * S.p**2 <= FULL_READING:
        evidence = variances**2
        for rows, block in S.row_blocks(np.setdiff1d(np.flatnonzero(is_loud), loudest)):
            evidence[rows] = top_sums(np.square(block, out=block), s)
    else:
        evidence = np.abs(lanczos(S.times, S.p, steps=POOL_STEPS)[1])
    evidence[loudest] = np.inf
    return largest(evidence, size)
