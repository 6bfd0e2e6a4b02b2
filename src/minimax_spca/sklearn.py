"""The package's methods as a scikit-learn transformer. Only this module needs scikit-learn."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.sparsefuncs import mean_variance_axis
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from ._checks import Floats, choice, count
from .covariances import Covariance, covariance
from .estimators.covariance_thresholding import covariance_thresholding
from .estimators.deflation import EXHAUSTED, deflate
from .estimators.diagonal_thresholding import diagonal_thresholding
from .estimators.firm_thresholding import firm_thresholding
from .estimators.sparse_maximizer import sparse_maximizer
from .estimators.truncated_power import truncated_power

METHODS: dict[str, Callable[[Covariance, int], Any]] = {
    "truncated_power": truncated_power,
    "sparse_maximizer": sparse_maximizer,
    "firm_thresholding": firm_thresholding,
    "covariance_thresholding": covariance_thresholding,
    "diagonal_thresholding": diagonal_thresholding,
}


class SparsePCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    r"""Sparse principal components with a given number of nonzero loadings, for scikit-learn 1.6 or later.

    Each component is fitted to what is left after regressing the variables on the earlier scores:

    .. math:: S \leftarrow S - \frac{(Su)(Su)^\top}{u^\top Su}

    The data are centred and not scaled. They may be a SciPy sparse matrix, which stays sparse, and a large
    covariance is never formed. Nothing is random. The components need not be orthogonal, nor their scores
    uncorrelated.

    Parameters
    ----------
    n_components : int
        At most the rank of the centred data.
    s : int
        The most nonzero loadings in a component. From the number of features on, this is ordinary PCA.
    method : str, or function of a covariance and `s`
        ``"truncated_power"``, ``"sparse_maximizer"``, ``"covariance_thresholding"``, ``"diagonal_thresholding"``
        or ``"firm_thresholding"``, which keeps about 3 `s` loadings. To set a method's options, pass a function,
        such as ``functools.partial(ms.sparse_maximizer, time_limit=5)``. Where components are strong, as in
        gene expression, ``partial(ms.truncated_power, restarts=0)`` is a few times quicker and explains nearly as much;
        but it can miss a weak spike altogether.

    Attributes
    ----------
    components_ : n_components by p array
        Unit rows, in the order found.
    explained_variance_ : array
        The adjusted variances: that of each score after regression on the earlier ones, so that nothing is
        counted twice. The divisor is :math:`n - 1`, as in scikit-learn's ``PCA``.
    explained_variance_ratio_ : array
        The same, as shares of the total variance.
    noise_variance_ : float
        The mean variance of the directions orthogonal to the components.
    mean_, n_components_, n_features_in_, feature_names_in_
        As in scikit-learn's ``PCA``.

    Examples
    --------
    >>> from minimax_spca.sklearn import SparsePCA
    >>> X = ms.SpikedModel(ms.spike(p=100, s=5), lam=3).sample(n=300, rng=0)
    >>> model = SparsePCA(n_components=2, s=5).fit(X)
    >>> np.flatnonzero(model.components_[0]).tolist()
    [0, 1, 2, 3, 4]
    >>> model.transform(X).shape, model.get_feature_names_out().tolist()
    ((300, 2), ['sparsepca0', 'sparsepca1'])

    Cross-validation chooses the sparsity.

    >>> from sklearn.model_selection import GridSearchCV
    >>> from minimax_spca.sklearn import SparsePCA
    >>> X = ms.SpikedModel(ms.spike(p=100, s=5), lam=3).sample(n=300, rng=0)
    >>> GridSearchCV(SparsePCA(), {"s": [2, 3, 5, 10, 30, 100]}).fit(X).best_params_
    {'s': 5}

    A sparse matrix is centred without being made dense.

    >>> from scipy import sparse
    >>> from minimax_spca.sklearn import SparsePCA
    >>> X = sparse.random(2000, 3000, density=0.001, random_state=np.random.default_rng(0))
    >>> np.count_nonzero(SparsePCA(n_components=2, s=1).fit(X).components_, axis=1).tolist()
    [1, 1]
    """

    def __init__(
        self, n_components: int = 1, s: int = 10, method: str | Callable[[Covariance, int], Any] = "truncated_power"
    ) -> None:  # fmt: skip
        self.n_components, self.s, self.method = n_components, s, method

    def fit(self, X: Any, y: object = None) -> Self:
        """Find the components of `X`, which has one observation in each row. `y` is ignored."""
        s, k = count("s", self.s), count("n_components", self.n_components)
        method = self.method if callable(self.method) else METHODS[choice("method", self.method, METHODS)]
        X = self._validated(X, ensure_min_samples=2)
        n, p = X.shape
        if k > min(n - 1, p):
            raise ValueError(
                f"n_components must be at most {min(n - 1, p)} for data of shape {X.shape}, got {k}"
            )
        S = covariance(X)
        components, variances = deflate(S, lambda left: method(left, min(s, p)), k)
        total, unbiased = S.diagonal().sum(), n / (n - 1)
        self.components_, self.n_components_, self.mean_ = components, k, _moments(X)[0]
        self.explained_variance_, self.explained_variance_ratio_ = unbiased * variances, variances / total

        # The model that score uses: the sample covariance within the span, and equal noise outside it.
        basis = np.linalg.qr(components.T)[0]
        inside, rotation = np.linalg.eigh(basis.T @ S.times(basis))
        self._axes, self._axis_variances = basis @ rotation, unbiased * np.maximum(inside, EXHAUSTED * total)
        self.noise_variance_ = float(unbiased * max(total - inside.sum(), EXHAUSTED * total) / max(p - k, 1))
        return self

    def transform(self, X: Any) -> Floats:
        """The scores: the inner product of each centred row with each component."""
        check_is_fitted(self, "components_")
        return self._along(self._validated(X, reset=False), self.components_.T)

    def inverse_transform(self, X: Any) -> Floats:
        """The points with these scores that lie closest to the mean."""
        check_is_fitted(self, "components_")
        scores = check_array(X)
        if scores.shape[1] != self.n_components_:
            raise ValueError(
                f"X must have a column for each of {self.n_components_} components, got {scores.shape[1]}"
            )
        return scores @ np.linalg.pinv(self.components_.T) + self.mean_

    def score(self, X: Any, y: object = None) -> float:
        """The mean Gaussian log-likelihood of the rows of `X`, with equal noise outside the components' span.

        On held-out rows it falls when a loading or a component fits only noise, so it can choose `s` and
        `n_components`. Where the data have a dense factor, it rightly prefers a large `s`.
        """
        check_is_fitted(self, "components_")
        X = self._validated(X, reset=False)
        (mean, variances), (p, k) = _moments(X), self._axes.shape
        inside = (self._along(X, self._axes) ** 2).mean(axis=0)
        outside = variances.sum() + ((mean - self.mean_) ** 2).sum() - inside.sum() if k < p else 0
        distance = (inside / self._axis_variances).sum() + max(outside, 0) / self.noise_variance_
        log_determinant = np.log(self._axis_variances).sum() + (p - k) * np.log(self.noise_variance_)
        return float(-(distance + log_determinant + p * np.log(2 * np.pi)) / 2)

    def _validated(self, X: Any, **options: Any) -> Any:
        return validate_data(self, X, accept_sparse=("csr", "csc"), dtype=np.float64, **options)

    def _along(self, X: Any, directions: Floats) -> Floats:
        return X @ directions - self.mean_ @ directions

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _moments(X: Any) -> tuple[Floats, Floats]:
    """The mean and the variance of each column."""
    if not sparse.issparse(X):
        return X.mean(axis=0), X.var(axis=0)
    X = X.copy()
    X.sum_duplicates()  # scikit-learn would count each as an observation.
    return mean_variance_axis(X, axis=0)
