"""The power of the scan test at s = 2, where every support can be tried at once."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Floats, Seed, count, generator, plain, positives
from .._memory import check_memory
from ..estimators._search.local_search import top_of_two
from ..lazy_draw import wishart_factors

LEVEL = 0.05
UNSEEN = 2  # Where nearly every test agrees, the standard error allows for this many that do not.


def pair_scan_power(n: int, p: int, lam: ArrayLike, replicates: int, rng: Seed = None) -> tuple[Any, Any]:
    r"""The simulated power of the exact scan of level 0.05, at the flat spike with :math:`s = 2`.

    .. math:: \max_{\|u\| = 1,\ \|u\|_0 \le 2} \|Xu\|

    The test's threshold is simulated too, from as many samples of pure noise, and the standard error counts
    that. Every `lam` sees the same noise.

    Parameters
    ----------
    n, p : int
        The sample size and the dimension.
    lam : positive number, or an array of them
    replicates : int
        At least 100.
    rng : seed or Generator, optional

    Returns
    -------
    power, stderr
        In the shape of `lam`.

    Examples
    --------
    >>> from minimax_spca.experiments.pair_scan import pair_scan_power
    >>> pair_scan_power(n=400, p=20, lam=[0.01, 1], replicates=1000, rng=0)[0].round()
    array([0., 1.])
    """
    n, p, lam = count("n", n), count("p", p, least=2), positives("lam", lam)
    replicates, rng = count("replicates", replicates, least=100), generator(rng)
    check_memory(6 * replicates * p * p, f"{replicates:,} replicates at p={p:,}", "use fewer, or a smaller p")
    null = _best_pair(_noise_covariances(n, p, replicates, rng))
    # The threshold, and where it would lie if its level were off by one standard error.
    wobble = (LEVEL * (1 - LEVEL) / replicates) ** 0.5
    thresholds = np.quantile(null, 1 - LEVEL + np.array([0, -wobble, wobble]))

    noise = _noise_covariances(n, p, replicates, rng)
    elsewhere, diagonal = _best_pair(noise[:, 2:, 2:]), noise.diagonal(axis1=1, axis2=2)[:, None, 2:]
    powers = np.empty((3, lam.size))
    for index, strength in enumerate(lam.flat):
        # The root of the spiked covariance changes only the first two rows and columns.
        root = np.eye(2) + (np.sqrt(1 + strength) - 1) / 2
        rows = root @ noise[:, :2]
        inside = rows[:, :, :2] @ root
        mixed = top_of_two(inside.diagonal(axis1=1, axis2=2)[..., None], diagonal, rows[:, :, 2:])
        scan = np.maximum.reduce([elsewhere, _best_pair(inside), mixed.max(axis=(1, 2), initial=0)])
        powers[:, index] = (scan > thresholds[:, None]).mean(axis=1)
    power, high, low = powers.reshape(3, *lam.shape)
    variance = np.maximum(power * (1 - power), UNSEEN / replicates)
    return plain(power), plain(np.sqrt(variance / replicates + ((high - low) / 2) ** 2))


def _noise_covariances(n: int, p: int, replicates: int, rng: np.random.Generator) -> Floats:
    """Sample covariances of pure noise, by Bartlett's decomposition."""
    factors = wishart_factors(n, p, replicates, rng)
    return factors.transpose(0, 2, 1) @ factors / float(n)


def _best_pair(matrices: Floats) -> Floats:
    i, j = np.triu_indices(matrices.shape[1], 1)
    return top_of_two(matrices[:, i, i], matrices[:, j, j], matrices[:, i, j]).max(axis=1, initial=0)
