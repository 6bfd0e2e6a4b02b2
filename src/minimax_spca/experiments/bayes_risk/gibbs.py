"""A Gibbs sampler for the posterior of a spike whose magnitudes are known, but not their places or signs."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._checks import Floats, Indices

Singles = NDArray[np.float32]

# A log weight that rules a place out. It is finite, as it meets zeros in a product.
BARRED = -1e30


class Densities(NamedTuple):
    r"""For each chain, a density proportional to :math:`\exp(v^\top A v / 2)`, in parts, so that no `A` is formed.

    Off its diagonal, chain `c` has :math:`A` = ``noise[owner[c]] * outer(scale[c], scale[c]) + F.T @ F``, with
    F = ``factors[c]``. A place in use adds ``handicap[c]`` to the log density.
    """

    noise: Singles
    owner: Indices
    factors: Floats
    diagonal: Floats
    scale: Floats | float = 1.0
    handicap: Floats | float = 0.0


class Chains:
    """Many chains that advance together. The state of chain `c` is the vector with ``values[c]`` at ``places[c]``.

    It must start at a draw from its density: weights are taken relative to the current state, and only then do
    they stay finite.
    """

    def __init__(self, densities: Densities, places: Indices, values: Floats) -> None:
        self.densities, self.places, self.values = densities, places.copy(), values.copy()
        chains, rank, p = densities.factors.shape
        self._each = np.arange(chains)
        self._rows, self._first_row = densities.noise.reshape(-1, p), densities.owner * p
        self._scale = np.broadcast_to(densities.scale, (chains, p)).astype(np.float32, order="C")
        # The noise times the scaled state, kept up to date as loadings move.
        self._field, self._row = np.zeros((2, chains, p), np.float32)
        for slot in range(places.shape[1]):
            self._add(slot, 1)
        # A place is drawn in two stages, a block and then a place in it, as a running sum of p terms is slow.
        self._block = np.ones(math.isqrt(2 * p), np.float32)
        padded = -(-p // self._block.size) * self._block.size
        # Every log weight combines these: a constant, the handicap, the diagonal, the scaled field and the factors.
        self._terms = terms = np.zeros((chains, 4 + rank, padded), np.float32)
        terms[:, 0], terms[:, 1, p:], terms[:, 1, :p] = 1, BARRED, densities.handicap
        terms[:, 2, :p], terms[:, 4:, :p] = densities.diagonal, densities.factors
        self._shares = np.ones((chains, 2, 4 + rank), np.float32)
        self._weights = np.empty((chains, 2, padded), np.float32)

    def sweep(self, rng: np.random.Generator) -> None:
        """Move every loading once."""
        for slot in range(self.places.shape[1]):
            self.move(slot, rng.random((2, self._each.size)))

    def move(self, slot: int, uniforms: Floats) -> None:
        """Lift one loading, and put it down at any free place, the one it left included, with either sign."""
        each, terms, shares, weights = self._each, self._terms, self._shares, self._weights
        old, value = self.places[:, slot], self.values[:, slot].copy()
        self._add(slot, -1)
        self.values[:, slot] = 0
        np.multiply(self._field, self._scale, out=terms[:, 3, : self._field.shape[1]])

        # The log weight of ±value at place j is its handicap + value² A_jj / 2 ± value (A rest)_j.
        in_use = terms[each[:, None], 4:, self.places]
        shares[:, :, 2], shares[:, 0, 3] = value[:, None] ** 2 / 2, value
        shares[:, 0, 4:] = value[:, None] * np.einsum("csk,cs->ck", in_use, self.values)
        np.negative(shares[:, 0, 3:], out=shares[:, 1, 3:])
        present = shares[:, 0] * terms[each, :, old]
        shares[:, :, 0] = -present[:, 1:].sum(axis=1, keepdims=True)
        np.matmul(shares, terms, out=weights)
        weights[each[:, None], :, self.places] = -np.inf
        # Here the terms can be huge and cancel, so these two are set apart.
        weights[each, 0, old], weights[each, 1, old] = 0, -2 * present[:, 3:].sum(axis=1)

        blocks = np.exp(weights, out=weights).reshape(each.size, -1, self._block.size)
        block = _pick(
            (blocks.reshape(-1, self._block.size) @ self._block).reshape(each.size, -1), uniforms[0]
        )
        drawn = block * self._block.size + _pick(blocks[each, block], uniforms[1])
        flipped, self.places[:, slot] = np.divmod(drawn, weights.shape[2])
        self.values[:, slot] = np.where(flipped, -value, value)
        self._add(slot, 1)

    def _add(self, slot: int, sign: int) -> None:
        places = self.places[:, slot]
        rows = self._rows.take(self._first_row + places, axis=0, out=self._row, mode="clip")
        rows *= (sign * self.values[:, slot] * self._scale[self._each, places]).astype(np.float32)[:, None]
        self._field += rows


def _pick(weights: Singles, uniforms: Floats) -> Indices:
    """For each row, an index drawn in proportion to its weights."""
    totals = weights.cumsum(axis=1, dtype=np.float64)
    return (totals > uniforms[:, None] * totals[:, -1:]).argmax(axis=1)
