"""What an estimator returns, and the steps that all of them share."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._checks import Floats, Indices, check_sparsity, count
from ..covariances import Covariance, as_covariance, frozen
from ._search.eigen import top_eigenpair


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """An estimated direction. Where a vector is expected, as by ``ms.loss``, it stands for that direction.

    Attributes
    ----------
    direction : array of length p
        A unit vector whose largest entry is positive.
    support : array of int
        Where the direction is nonzero, in increasing order.
    variance : float
        The sample variance along the direction.
    names : tuple or None
        The labels of the support, if the input was a DataFrame.
    """

    direction: Floats
    support: Indices
    variance: float
    names: tuple[Any, ...] | None = field(default=None, kw_only=True)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.direction, dtype=dtype, copy=copy)

    def _summary(self) -> str:
        labels = list(self.names or self.support.tolist())
        support = labels if len(labels) <= 12 else f"{len(labels)} of {self.direction.size} variables"
        return f"variance={self.variance:.6g}, support={support}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._summary()})"


def make_fit(S: Covariance, support: Indices | slice, loadings: Floats, variance: float) -> Fit:
    direction = np.zeros(S.p)
    direction[support] = loadings / np.sqrt(loadings @ loadings)
    if direction[np.abs(direction).argmax()] < 0:
        direction = 0.0 - direction  # Unlike negation, this makes no negative zeros.
    (nonzero,) = direction.nonzero()
    names = None if S.names is None else tuple(S.names[j] for j in nonzero)
    return Fit(frozen(direction), frozen(nonzero), float(variance), names=names)


def fit_on(S: Covariance, support: Indices) -> Fit:
    """The direction of largest variance among those on `support`."""
    variance, loadings = top_eigenpair(S.submatrix(support))
    return make_fit(S, support, loadings, variance)


def sparse_problem(S: Covariance | ArrayLike, s: int) -> tuple[Covariance, int]:
    S, s = as_covariance(S), count("s", s)
    check_sparsity(S.p, s)
    return S, s
