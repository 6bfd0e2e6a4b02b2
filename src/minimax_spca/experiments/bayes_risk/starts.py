"""Draws from the model, each with a chain that starts at its true spike.

Each function yields batches of chains in the order group, chain, prior. `energies` holds |g|² for each group and
chain. All priors see the same random numbers, so that their differences are known better than their risks.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._checks import Floats, Indices
from ...lazy_draw import chi_square, wishart_factors
from .gibbs import BARRED, Chains, Densities

# These affect only speed: a batch stays within the processor's cache, and its matrices within 128 MB.
ENTRIES_IN_CACHE = 2**16
ENTRIES_IN_MEMORY = 2**24
# A pool surely holds this many places for each loading, within these limits. More give a tighter bound.
SURE_PER_LOADING = 20
SURE_LIMITS = (100, 700)
DIAGONAL_SHARE = 0.25


def whole_starts(
    n: int, p: int, lam: float, magnitudes: Floats, energies: Floats, rng: np.random.Generator
) -> Iterator[Chains]:
    r"""Chains that may visit every place.

    The draw is :math:`W = y y^\top + W_0`, where :math:`y` is the data's component along the spike's scores,
    and :math:`W_0` is pure noise with :math:`n - 1` degrees of freedom. Drawing :math:`W_0` is the dear part,
    so the chains in a group share it. Every chain still sees an exact draw from the model.
    """
    (priors, s), beta = magnitudes.shape, lam / (1 + lam)
    at_once = max(min(ENTRIES_IN_CACHE // (energies.shape[1] * priors * p), ENTRIES_IN_MEMORY // p**2), 1)
    for first in range(0, len(energies), at_once):
        batch = energies[first : first + at_once]
        groups, pairs = len(batch), batch.size // 2
        noise = centred_noise(n - 1, p, groups, rng)
        noise *= beta

        # Twins have opposite noise on the support, so one's luck is the other's misfortune.
        places = np.repeat(np.argsort(rng.random((pairs, p)), axis=1)[:, :s], 2 * priors, axis=0)
        signs = rng.choice([-1.0, 1.0], (pairs, 1, 1, s))
        values = np.broadcast_to(signs * magnitudes, (pairs, 2, priors, s))
        luck = rng.standard_normal((pairs, 1, 1, s)) * np.array([1, -1])[:, None, None]
        strength = np.sqrt(lam * batch.reshape(pairs, 2, 1, 1))
        lead = np.repeat(rng.standard_normal((2 * pairs, p)), priors, axis=0)
        np.put_along_axis(lead, places, (strength * values + luck).reshape(-1, s), axis=1)

        owner = np.repeat(np.arange(groups), batch.shape[1] * priors)
        lead *= math.sqrt(beta)
        diagonal = noise.diagonal(axis1=1, axis2=2)[owner] + lead**2
        densities = Densities(noise.astype(np.float32), owner, lead[:, None], diagonal)
        yield Chains(densities, places, values.reshape(-1, s))


class _Pool(NamedTuple):
    """Of the places in a pool, the support first: the data's coordinates, and the log of 1/π."""

    lead: Floats  # Along the scores.
    second: Floats  # Along the noise of the variable of largest variance.
    noise: Floats  # The squared length of all the noise.
    remainder: Floats  # And of what `second` leaves.
    handicap: Floats


def pooled_starts(
    n: int, p: int, lam: float, magnitudes: Floats, energies: Floats, rng: np.random.Generator
) -> Iterator[Chains]:
    r"""Chains that are told a pool of places which holds the support, so that their cost hardly grows with `p`.

    Each other place :math:`j` joins the pool with a probability :math:`\pi_j` that depends only on the data.
    Given the pool, the posterior of a support within it gains the factor :math:`\prod_j 1/\pi_j`. Being told
    more cannot raise the Bayes risk, so the bound stays valid. It loses little, as the likely places have
    :math:`\pi_j = 1`. The chains in a group share the directions of what remains of the noise.
    """
    s, beta = magnitudes.shape[1], lam / (1 + lam)
    for group in energies:
        pools: list[_Pool] = []
        values: list[Floats] = []
        for energy in group:
            signed = rng.choice([-1.0, 1.0], s) * magnitudes
            pools += _pools(n, p, math.sqrt(lam * energy) * signed, rng)
            values += list(signed)
        size = max(pool.lead.size for pool in pools)
        directions = wishart_factors(max(n - 2, 0), size, 1, rng)[0]
        directions = (directions / np.linalg.norm(directions, axis=0)).astype(np.float32)
        cosines = directions.T @ directions
        np.fill_diagonal(cosines, 0)  # Scaled, it would be as large as n, and cost the rest their digits.
        for batch in np.array_split(np.arange(len(pools)), 1 + len(pools) * size // ENTRIES_IN_CACHE):
            parts = np.zeros((len(_Pool._fields), batch.size, size))
            lead, second, noise, remainder, handicap = parts
            handicap[:] = BARRED
            for row, chain in enumerate(batch):
                parts[:, row, : pools[chain].lead.size] = pools[chain]
            factors, owner = math.sqrt(beta) * np.stack([lead, second], axis=1), np.zeros_like(batch)
            diagonal = beta * (noise - (n - 1) + lead**2)
            densities = Densities(
                cosines[None], owner, factors, diagonal, np.sqrt(beta * remainder), handicap
            )
            yield Chains(densities, np.tile(np.arange(s), (batch.size, 1)), np.array(values)[batch])


def pool_size(p: int, s: int) -> float:
    """About how many places a pool holds."""
    return float(np.minimum((1 + DIAGONAL_SHARE) * _sure(s) / np.arange(1, p + 1), 1).sum())


def _sure(s: int) -> int:
    return min(max(SURE_PER_LOADING * s, SURE_LIMITS[0]), SURE_LIMITS[1])


def _pools(n: int, p: int, signals: Floats, rng: np.random.Generator) -> Iterator[_Pool]:
    """A pool for each row of `signals`, which lie at the first places. No π favours one place over another."""
    s = signals.shape[1]
    luck, noise, coins = rng.standard_normal(p), chi_square(rng, n - 1, p), rng.random(p)
    along, across = rng.standard_normal(p), chi_square(rng, max(n - 2, 0), p)
    for signal in signals:
        lead = luck.copy()
        lead[:s] += signal
        variances = lead**2 + noise
        anchor = variances.argmax()
        scale = noise / (along**2 + across)
        second, remainder = along * np.sqrt(scale), across * scale
        second[anchor], remainder[anchor] = math.sqrt(noise[anchor]), 0
        links = np.abs(lead * lead[anchor] + second * second[anchor])
        chances = np.minimum(_sure(s) * (1 / _ranks(links) + DIAGONAL_SHARE / _ranks(variances)), 1)
        pool = np.concatenate([np.arange(s), s + np.flatnonzero(coins[s:] < chances[s:])])
        yield _Pool(lead[pool], second[pool], noise[pool], remainder[pool], -np.log(chances[pool]))


def _ranks(values: Floats) -> Indices:
    """From 1 for the largest."""
    ranks = np.empty(values.size, np.intp)
    ranks[np.argsort(values)] = np.arange(values.size, 0, -1)
    return ranks


def centred_noise(freedom: int, p: int, count: int, rng: np.random.Generator) -> Floats:
    """Wishart matrices less their mean, which is a multiple of the identity and so moves no posterior."""
    factors, diagonal = wishart_factors(freedom, p, count, rng), np.arange(p)
    noise = factors.transpose(0, 2, 1) @ factors
    noise[:, diagonal, diagonal] -= float(freedom)
    return noise
