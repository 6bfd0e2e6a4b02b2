"""Truncated power iteration, with restarts and swaps."""

from numpy.typing import ArrayLike

from .._checks import count
from ..covariances import Covariance
from ._search.ranking import largest
from ._search.restarts import search
from .fit import Fit, fit_on, make_fit, sparse_problem
from .pca import pca


def truncated_power(S: Covariance | ArrayLike, s: int, *, restarts: int | None = None) -> Fit:
    r"""A fast search for the sparse direction of largest variance. It proves nothing.

    .. math:: u \leftarrow \frac{H_s\big((S - \sigma^2 I)\,u\big)}{\|H_s\big((S - \sigma^2 I)\,u\big)\|}

    Here :math:`H_s` keeps the `s` largest entries, and :math:`\sigma^2` is the median variance. The search
    starts from the variables of largest variance, and swaps one variable for another whenever the iteration
    stalls. It then restarts from every axis, or from the 1,024 most promising, and follows the starts that
    lead. By default the restarts count only if the other variables hold a rival: a direction with half of the
    first result's variance above :math:`\sigma^2`. They also skip an axis whose row of `S` is too small for it to
    hold the largest loading of a better direction, which in real data is true of most.

    A lazy draw gets the same fit as data with the same covariance. Where the law of the draw rules a rival out,
    but for a chance of :math:`10^{-12}`, few columns are read. Otherwise all are, and a draw too large for
    that is refused.

    Parameters
    ----------
    S : covariance object, or symmetric p by p array
        For a data matrix `X`, pass ``ms.covariance(X)``.
    s : int
        The most nonzero loadings allowed.
    restarts : int, optional
        Restart from this many axes of largest variance, however easy the matrix. With 0, never restart.

    Returns
    -------
    Fit
        It has ``.direction``, ``.support`` and ``.variance``.

    Examples
    --------
    >>> S = ms.SpikedModel(ms.spike(p=1000, s=4), lam=2).sample_covariance(n=400, rng=0)
    >>> ms.truncated_power(S, s=4).support.tolist()
    [0, 1, 2, 3]
    """
    S, s = sparse_problem(S, s)
    restarts = None if restarts is None else count("restarts", restarts, least=0)
    if s == S.p:
        return pca(S)
    if s == 1:
        return fit_on(S, largest(S.diagonal(), 1))
    best = search(S, s, restarts)
    return make_fit(S, best.support, best.loadings, best.variance)
