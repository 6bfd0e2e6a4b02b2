"""From a table of data to a report: check the model, and then say only what it supports."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Floats, Indices, Seed, generator
from ..covariances import frozen
from .cleaning import Cleaned, clean
from .columns import centred
from .factors import fit_adjusted
from .groups import Group, fit_spike
from .inference import SHUFFLES, lower_limit, shuffle_test, upper_limit, variances
from .misfit import impostors, misfits
from .report import FOLDS, LEVEL, Report


def analyze(X: ArrayLike, *, rng: Seed = 0) -> Report:
    r"""Whether the book's model fits your data, and only then what its spike is. It needs no `s`.

    .. math:: x \sim N_p\big(\mu,\ \sigma^2 (I + \lambda v v^\top)\big), \qquad 2 \le \|v\|_0 \le \sqrt p

    A spike is fitted to four fifths of the rows and measured on the rest, five times over. Under the model the
    p-value is valid, and at most 5% of samples get an interval that misses :math:`\lambda`. The check of the model
    is approximate: it looks for dense factors, a second spike, unequal variances, tails that are not Gaussian and
    neighbouring rows that are alike, and cannot see a departure that is slight. Where it finds one, the report names
    it, describes the variables that move together once scales and dense factors are taken out, and withholds the rest.

    Parameters
    ----------
    X : n by p array, list of rows or DataFrame
        One independent observation in each row, with the columns in a common unit and not standardised. It needs
        40 rows and 20 columns. It may have 50 million entries, 100,000 columns, and 5,000 on its shorter side.
        Constant columns, and copies of a row or a column, are set aside with a note. Every pair of columns is
        compared, so at very large `p` the time grows as its square.
    rng : seed or Generator
        It splits and shuffles the rows. Choose it before you look: the best of many seeds is a search too.

    Returns
    -------
    Report
        It prints as a few sentences.

    Examples
    --------
    >>> X = ms.SpikedModel(ms.spike(p=100, s=5), lam=2).sample(n=200, rng=0)
    >>> report = ms.analyze(X)
    >>> report.fits, report.p_value, report.support.tolist()
    (True, 0.005, [0, 1, 2, 3, 4])
    >>> ms.analyze(X * np.linspace(1, 2, 100)).causes
    ('the noise variances are unequal',)
    """
    rng, table = generator(rng), clean(X)
    data = table.data
    n, p = data.shape
    folds = np.array_split(rng.permutation(n), FOLDS)
    common: dict[str, Any] = {"n": n, "p": p, "notes": table.notes}

    spike = fit_spike(data)
    if causes := misfits(data, spike):
        return _describe(table, folds, causes, rng)
    fits = [(fit_spike(fitted), held_out) for fitted, held_out in _splits(data, folds)]
    least = 1.0
    for group, held_out in fits:
        # A fold that found other variables says nothing about these. None can do better than beat every shuffle.
        if np.isin(group.support, spike.support).any() and least > 1 / (1 + SHUFFLES):
            least = min(least, shuffle_test(held_out, group, rng))
    p_value = min(1.0, FOLDS * least)
    if causes := impostors(data, spike, p_value < LEVEL):
        return _describe(table, folds, causes, rng)
    if p_value >= LEVEL:
        return Report(**common, p_value=p_value)

    low = max(0.0, *(lower_limit(held_out, group, LEVEL / 2 / FOLDS, rng) for group, held_out in fits))
    high = max(low, upper_limit(data, LEVEL / 2, rng))
    measured = [variances(held_out, group.loadings, group.support) for group, held_out in fits]
    along, across = np.sum(measured, axis=0).tolist()
    return Report(
        **common,
        **_variables(table, spike, [group for group, _ in fits]),
        p_value=p_value,
        strength=min(max(along / across - 1, low), high),
        strength_interval=(low, high),
    )


def _describe(
    table: Cleaned, folds: list[Indices], causes: tuple[str, ...], rng: np.random.Generator
) -> Report:
    """The report on data that the model does not fit."""
    n, p = table.data.shape
    whole = fit_adjusted(table.data)
    support, loadings = whole.group
    groups, measured, confirmed = [], [], False
    for fitted, held_out in _splits(table.data, folds):
        fit = fit_adjusted(fitted)
        groups.append(fit.group)
        adjusted, own = held_out @ fit.weights, fit.group.loadings
        along, across = variances(adjusted, own)
        # In rare counts one coincidence gives a large strength. Shuffles know how often that happens.
        confirmed = confirmed or FOLDS * shuffle_test(adjusted, Group(np.arange(own.size), own), rng) < LEVEL
        measured.append((along, across, (len(held_out) - 1) * fit.borrowed))
    along, across, borrowed = np.sum(measured, axis=0).tolist()
    excess = along - across - borrowed
    # A few extreme rows can make a group look clear, but they do not repeat it on the other rows.
    repeats = confirmed and excess > borrowed + 2 * math.sqrt(2 / n) * across
    return Report(
        n=n,
        p=p,
        notes=table.notes,
        causes=causes,
        **_variables(table, Group(support, loadings * whole.scales[support]), groups),
        strength=max(0.0, excess / across),
        stands_out=whole.evidence > -math.log(LEVEL) and repeats,
    )


def _splits(data: Floats, folds: list[Indices]) -> Iterator[tuple[Floats, Floats]]:
    """The rows to fit and the rows held out. Each part is centred alone, which keeps them independent."""
    for fold in folds:
        fitted = np.delete(data, fold, axis=0)
        # A rare count can be constant without the fold. Standardised, its rounding errors would pass for a signal.
        varies = np.ptp(fitted, axis=0) > 0
        yield centred(fitted * varies), centred(data[fold] * varies)


def _variables(table: Cleaned, group: Group, groups: list[Group]) -> dict[str, Any]:
    """The fields that say which variables, by their places in the user's table."""
    support, direction = table.columns[group.support], np.zeros(table.width)
    loadings = group.loadings / group.loadings[np.abs(group.loadings).argmax()]
    direction[support] = loadings / np.linalg.norm(loadings)
    return {
        "direction": frozen(direction),
        "support": frozen(support),
        "names": None if table.names is None else tuple(table.names[j] for j in support),
        "votes": frozen(np.sum([np.isin(group.support, other.support) for other in groups], axis=0)),
    }
