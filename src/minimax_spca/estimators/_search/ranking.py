"""The largest few of many numbers."""

import numpy as np

from ..._checks import Floats, Indices

# From this length of row, partitioning is quicker than sorting. It affects only speed.
PARTITION_FROM = 257


def largest(values: Floats, k: int) -> Indices:
    """Where the `k` largest values are, in increasing order of place. Ties go to the first."""
    if k >= values.size:
        return np.arange(values.size)
    ranked = values.copy()  # Array methods, as NumPy's functions cost more than the work on a short row.
    ranked.partition(-k)
    (places,) = (values >= ranked[-k]).nonzero()
    if places.size > k:
        places = np.sort(places[np.argsort(-values[places], kind="stable")[:k]])
    return places


def top_sums(terms: Floats, k: int) -> Floats:
    """The sum of the `k` largest terms in each row. It moves them to the end of the row, the least of them first."""
    if k == 0:
        return np.zeros(len(terms))
    if terms.shape[1] >= PARTITION_FROM and k < terms.shape[1]:
        terms.partition(-k, axis=1)
    else:
        terms.sort(axis=1)
    return terms[:, -k:].sum(axis=1)
