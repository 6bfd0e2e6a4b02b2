"""Does the model fit? If it does, what is orthogonal to the spike is white Gaussian noise."""

import math
from statistics import NormalDist

import numpy as np

from .._checks import Floats, Indices
from .columns import TINY, centred, correlations, deviations, standardised
from .factors import components, residual, scales_and_factors
from .groups import Group, correlated_start, evidence, fit_spike, refine, widest

# About how often each test rejects the true model. The level of the edge is set in factors.py.
LEVEL = 0.002
LIMIT = NormalDist().inv_cdf(1 - LEVEL)
# A spike with less evidence than this could be the peak of a dense factor, and is tested more keenly.
FAINT, KEEN_LIMIT = 30, NormalDist().inv_cdf(1 - 0.02)
FAR = 5  # In standard errors, for statistics with a long tail.
SLACK = 2  # Taking out factors leaves variances uneven, so they must then differ by this many times more.
TOO_EQUAL = 0.1  # Variances that differ by less than this share of what chance gives were made equal.

STANDARDISED = "the columns have one variance, as if standardised, whereas a spike makes its variables louder"
DENSE = "there are dense factors, spread over more than {} variables"
SECOND = "a second group of variables moves together, which one spike cannot explain"
UNEQUAL = "the noise variances are unequal"
LOUD = "a variable is louder than the rest on its own, from unequal noise variances or a spike on little else"
HEAVY, LIGHT = "there are outliers, or tails heavier than Gaussian", "the tails are lighter than Gaussian"
SERIAL = "neighbouring rows are alike, as if sorted, batched or in time order, which can flatter a group"


def misfits(X: Floats, spike: Group) -> tuple[str, ...]:
    """The ways in which centred data depart from the model with this `spike`."""
    causes, dense = _departures(X, spike), DENSE.format(widest(X.shape[1]))
    if dense in causes and HEAVY in causes:
        # All variables are large together in an outlying row, as under a factor. Only a factor outlasts levelling the rows.
        level = centred(X / deviations(standardised(X).T)[:, None])
        if dense not in _departures(level, fit_spike(level)):
            return tuple(cause for cause in causes if cause != dense)
    return causes


def _departures(X: Floats, spike: Group) -> tuple[str, ...]:
    n, p = X.shape
    causes = []
    noise = _orthogonal(X, spike)
    serial = _serial(noise) > FAR
    dense = _leaks(X, spike)
    if not dense:
        start = correlated_start(noise)
        if _beyond_chance(noise, start):
            second = refine(noise, start)
            if not (dense := _leaks(noise, second)):
                causes.append(SECOND)
                noise = _orthogonal(noise, second)
    if dense:
        noise = X  # What was fitted is part of a factor, which has to come out whole.
    if factors := scales_and_factors(noise)[1].sizes.size:
        # Left in, they would pass for unequal variances too.
        noise = residual(noise, components(noise, factors))
    if dense or (factors and not causes):
        causes.append(DENSE.format(widest(p)))

    variances = deviations(X) ** 2
    if variances.std() < TOO_EQUAL * math.sqrt(2 / n) * variances.mean():
        causes.append(STANDARDISED)
    elif _unequal(noise, SLACK if causes else 1):
        causes.append(UNEQUAL)
    tails = _kurtosis(noise)
    if tails > LIMIT or _kurtosis(X[:, spike.support] @ spike.loadings[:, None]) > FAR:
        causes.append(HEAVY)
    elif tails < -LIMIT:
        causes.append(LIGHT)
    if SECOND in causes and not _beyond_chance(X, spike.support):
        # It is the only group. The other causes hid it from the fit, or else a loud variable did.
        causes = causes[1:] or [LOUD if _unequal(X) else SECOND]
    return tuple(causes + [SERIAL] * serial)


def impostors(X: Floats, spike: Group, detected: bool) -> tuple[str, ...]:
    """What can slip past :func:`misfits` by being fitted as the spike: a weak dense factor, or one loud variable."""
    p, block = X.shape[1], X[:, spike.support]
    if detected:
        faint = evidence(block / np.median(deviations(X)), p) < FAINT
        return (DENSE.format(widest(p)),) if faint and _leaks(X, spike, KEEN_LIMIT) else ()
    alone = evidence(standardised(block), p) < 0
    return (LOUD,) if alone and _unequal(X) else ()


def _orthogonal(X: Floats, group: Group) -> Floats:
    """The p − 1 coordinates orthogonal to a group's direction, by the reflection that takes it to an axis."""
    support, mirror = group.support, group.loadings.copy()
    axis = int(np.abs(mirror).argmax())
    mirror[axis] += np.sign(mirror[axis])
    reflected = X.copy()
    reflected[:, support] -= np.outer(X[:, support] @ mirror, 2 * mirror / (mirror @ mirror))
    return np.delete(reflected, support[axis], axis=1)


def _beyond_chance(X: Floats, support: Indices) -> bool:
    return evidence(standardised(X[:, support]), X.shape[1]) > -math.log(LEVEL)


def _leaks(X: Floats, group: Group, limit: float = LIMIT) -> bool:
    """Whether the variables outside a group follow its score, as they do if it is part of a dense factor."""
    r = np.delete(correlations(X, X[:, group.support] @ group.loadings), group.support)
    return _too_spread(math.sqrt(len(X) - 1) * r, limit)


def _too_spread(z: Floats, limit: float) -> bool:
    """Whether standard normals would seldom have so large a mean square. Its cube root is nearly normal."""
    variance = 2 / (9 * z.size)
    return bool(np.mean(z**2) ** (1 / 3) > 1 - variance + limit * math.sqrt(variance))


def _unequal(noise: Floats, slack: float = 1) -> bool:
    """Whether the columns differ in size, many by a little or one by a lot. Absolute values resist heavy tails."""
    n, p = noise.shape
    sizes = np.abs(noise)
    means = np.maximum(sizes.mean(axis=0), TINY)
    # A short column understates its own spread, which a great many columns would take for inequality.
    stderr = slack * max((sizes / means).std(), TINY) / math.sqrt(n - 4)
    z = 2 * (np.sqrt(means / means.mean()) - 1) / stderr  # The root evens out the two tails.
    return _too_spread(z, LIMIT) or bool(np.abs(z).max() > NormalDist().inv_cdf(1 - LEVEL / (2 * p)))


def _kurtosis(noise: Floats) -> float:
    """The columns' mean kurtosis, in standard errors from that of Gaussian columns."""
    n, p = noise.shape
    squares = standardised(noise) ** 2 * n / (n - 1)
    return float((np.mean(squares**2) - 3 * (n - 1) / (n + 1)) / math.sqrt(24 / (n * p)))


def _serial(noise: Floats) -> float:
    """The mean product of neighbouring rows, in standard errors from that of rows in random order."""
    n, p = noise.shape
    Z = standardised(noise)
    products = np.einsum("ij,ij->i", Z[1:], Z[:-1]) + p / n  # Centring takes p / n from each.
    return float(products.mean() / max(products.std(), TINY) * math.sqrt(n - 1))
