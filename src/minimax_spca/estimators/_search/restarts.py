"""When one climb is enough, and where else to start when it is not.

The result depends on the entries and the sample size, and not on how the covariance is held or was drawn.
"""

import numpy as np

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
LEEWAY = 0.8  # An axis races if it could lead a direction with this share of the variance sought.
SPECTRAL_SHARE = 0.88  # The same for their top eigenvalue, as a share of the whole variance.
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

    # Until a rival is known the race must look for one. After that, only a better direction is of use.
    S.expect_full_reading()
    has_rival = needs_rival and _others_reach(S, first.support, noise + needed)
    sought = LEEWAY * max(first.variance if has_rival else noise + needed, 0)
    pool = _pool(S, s, sought)
    matrix = S.matrix() if pool.size == S.p else S.submatrix(pool)
    axes = _able_to_lead(matrix, largest(matrix.diagonal(), restarts or POOL), s, sought)
    if not axes.size:
        return first
    is_known = np.zeros(S.p, bool)
    is_known[first.support] = True
    factor = S._factor(pool) if isinstance(S, DataCovariance) else None
    supports, rival = race(matrix, s, axes, noise, is_known[pool], factor)
    if rival < needed and not has_rival:
        return first
    for support in pool[supports]:
        if support.tobytes() not in trodden:
            found = climb(S, support, noise, trodden)
            best = found if found.variance > best.variance * (1 + GAIN) else best
    return best


def _able_to_lead(matrix: Floats, axes: Indices, s: int, variance: float) -> Indices:
    """Those of `axes` that could hold the largest loading of an `s`-sparse eigenvector with this eigenvalue.

    That loading is at least 1/√s, so by Cauchy–Schwarz `s` entries of its row have a length of variance/√s.
    """
    least = variance**2 / s
    if least <= matrix.diagonal().min() ** 2:
        return axes
    rows = matrix[axes]
    return axes[top_sums(np.square(rows, out=rows), s) >= least]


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


def _pool(S: Covariance, s: int, sought: float) -> Indices:
    """The variables most likely to belong to a sparse direction of large variance."""
    size = max(POOL, ROOM * s)
    if size >= S.p:
        return np.arange(S.p)
    # In a sample covariance, the variable with the largest loading has at least 1/s of a direction's variance.
    variances = S.diagonal()
    may_lead = s * variances >= sought if S.n else np.ones(S.p, bool)
    if np.count_nonzero(may_lead) <= size:
        return largest(variances, size)
    # The variances may say nothing, as in a correlation matrix, so the entries get an equal say.
    loudest = largest(variances, size // 2)
    if min(S.n or 0, S.p) * S.p**2 <= FULL_READING:
        evidence, may_lead[loudest] = variances**2, False
        for rows, block in S.row_blocks(np.flatnonzero(may_lead)):
            evidence[rows] = top_sums(np.square(block, out=block), s)
    else:
        evidence = np.abs(lanczos(S.times, S.p, steps=POOL_STEPS)[1])
    evidence[loudest] = np.inf
    return largest(evidence, size)
