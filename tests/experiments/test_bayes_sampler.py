import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from scipy.stats import chi2, sem

import minimax_spca as ms
from minimax_spca.experiments.bayes_risk import starts
from minimax_spca.experiments.bayes_risk.gibbs import Chains, Densities
from minimax_spca.experiments.bayes_risk.risks import least_mean_loss, placement_risks

pytestmark = pytest.mark.long


def all_states(p, magnitudes):
    """Places, values and the full vector of every arrangement."""
    s = len(magnitudes)
    states = list(
        itertools.product(itertools.permutations(range(p), s), itertools.product([1, -1], repeat=s))
    )
    places, values = np.array([a for a, _ in states]), np.array([b for _, b in states]) * magnitudes
    vectors = np.zeros((len(states), p))
    np.put_along_axis(vectors, places, values, axis=1)
    return places, values, vectors


def posterior(vectors, X, lam):
    """From the Gaussian density with the full covariance matrix."""
    precisions = np.linalg.inv(np.eye(X.shape[-1]) + lam * vectors[:, :, None] * vectors[:, None, :])
    return softmax(-np.einsum("kij,...ij->...k", precisions, X.swapaxes(-1, -2) @ X) / 2, axis=-1)


@pytest.mark.parametrize(("p", "magnitudes"), [(5, [0.8, 0.6]), (3, [6 / 7, 3 / 7, 2 / 7]), (4, [0.8, 0.6])])
@pytest.mark.parametrize("from_posterior", [True, False])
def test_the_chains_keep_and_reach_the_enumerated_posterior(p, magnitudes, from_posterior):
    rng, lam, chains = np.random.default_rng(p), 1.0, 30_000
    places, values, vectors = all_states(p, magnitudes)
    X = ms.SpikedModel(vectors[0], lam).sample(4, rng)
    law = posterior(vectors, X, lam)
    start = rng.choice(len(law), chains, p=law) if from_posterior else np.zeros(chains, int)
    if not from_posterior and p == len(magnitudes):  # With no free place, only the signs can move.
        law = np.where((places == places[0]).all(axis=1), law, 0)
        law /= law.sum()

    rows = X * np.sqrt(lam / (1 + lam))
    # The same matrix in parts: two rows as factors, and the other two as lengths and cosines.
    lengths = np.linalg.norm(rows[2:], axis=0)
    cosines = (rows[2:].T @ rows[2:] / np.outer(lengths, lengths))[None].astype(np.float32)
    factors = np.tile(rows[:2], (chains, 1, 1))
    densities = Densities(cosines, np.zeros(chains, int), factors, (rows**2).sum(axis=0), lengths)
    run = Chains(densities, places[start], values[start])
    for _ in range(1 if from_posterior else 20):
        run.sweep(rng)

    code = lambda places, values: (2 * places + (values > 0)) @ (2 * p) ** np.arange(len(magnitudes))  # noqa: E731
    counts = np.bincount(code(run.places, run.values), minlength=(2 * p) ** 3)[code(places, values)]
    assert counts.sum() == chains
    assert (run.values != values[start]).any(axis=1).mean() > 0.2
    statistic = (np.square(counts - chains * law)[law > 0] / (chains * law[law > 0])).sum()
    assert chi2.sf(statistic, np.count_nonzero(law) - 1) > 0.001


def enumerated_bayes_risk(n, p, lam, magnitudes, draws=12_000):
    vectors = all_states(p, magnitudes)[2]
    X = ms.SpikedModel(vectors[0], lam).sample(draws * n, rng=1).reshape(draws, n, p)
    second_moments = np.einsum("dk,ki,kj->dij", posterior(vectors, X, lam), vectors, vectors, optimize=True)
    risks = 1 - np.linalg.eigvalsh(second_moments)[:, -1]
    return risks.mean(), risks.std() / np.sqrt(draws)


@pytest.mark.parametrize(("n", "lam"), [(1, 3), (3, 1.5), (12, 1)])
def test_long_chains_find_the_enumerated_bayes_risk_and_short_ones_stay_below(n, lam):
    magnitudes = np.sqrt([0.7, 0.3])
    exact, error = enumerated_bayes_risk(n, 5, lam, magnitudes)
    values = []
    for sweeps in (2, 10, 400):
        risks = placement_risks(n, 5, lam, magnitudes[None], 1000, 2, sweeps, np.random.default_rng(2))
        values.append(risks.mean())
    tolerance = 3 * np.hypot(error, risks.std() / np.sqrt(risks.size))
    assert tolerance < 0.03 * exact
    assert values[0] < values[1] < values[2] < exact + tolerance
    assert values[2] > 0.99 * exact - tolerance  # 400 sweeps leave a bias under 1%.


def test_the_standard_error_allows_for_chains_that_share_their_noise():
    bounds = [
        ms.lower_bound(2e4, 200, 4, 0.1, "bayes", small_energy=0.15, draws=80, sweeps=4, rng=seed)
        for seed in range(80)
    ]
    spread = np.std([bound.value for bound in bounds], ddof=1)
    stated = np.sqrt(np.mean([bound.stderr**2 for bound in bounds]))
    assert stated / spread == pytest.approx(1, abs=3 / np.sqrt(2 * 80))  # Three standard errors of a spread.


@given(seed=st.integers(0, 999), length=st.integers(1, 30), tilt=st.sampled_from([1, 1e-2, 1e-4, 1e-11]))
def test_the_least_mean_loss_is_the_energy_beyond_the_first_singular_value(seed, length, tilt):
    rng = np.random.default_rng(seed)
    places = np.array([[0, *rng.choice(np.arange(1, 12), 2, replace=False)] for _ in range(length)])
    values = rng.standard_normal((length, 3)) * [0, tilt, tilt] + rng.choice([-1, 1], (length, 1)) * [1, 0, 0]
    values /= np.linalg.norm(values, axis=1, keepdims=True)
    path = np.zeros((length, 12))
    np.put_along_axis(path, places, values, axis=1)
    expected = np.square(np.linalg.svd(path, compute_uv=False)[1:]).sum() / length
    assert least_mean_loss(places, values) == pytest.approx(expected, rel=1e-4, abs=1e-29)


@pytest.mark.parametrize(("n", "lam"), [(1, 3), (2, 3), (12, 1)])
def test_a_pool_of_every_place_gives_the_enumerated_bayes_risk_and_a_small_one_less(monkeypatch, n, lam):
    magnitudes = np.sqrt([0.7, 0.3])
    exact, error = enumerated_bayes_risk(n, 6, lam, magnitudes, draws=6000)
    monkeypatch.setattr("minimax_spca.experiments.bayes_risk.risks.pool_size", lambda p, s: 0)

    def pooled(sure):
        monkeypatch.setattr(starts, "SURE_LIMITS", (sure, sure))
        return placement_risks(n, 6, lam, magnitudes[None], 8, 150, 100, np.random.default_rng(2)).ravel()

    whole, small = pooled(6), pooled(1)
    tolerance = 3 * np.hypot(error, sem(whole))
    assert tolerance < 0.05 * exact
    assert 0.97 * exact - tolerance < whole.mean() < exact + tolerance  # 100 sweeps leave a bias under 3%.
    assert small.mean() < whole.mean() - tolerance


def test_in_a_pool_the_truth_is_a_draw_from_the_chains_own_law(monkeypatch):
    # Then moving changes the law of nothing. Without the factor 1/π the chains would drift to the sure places.
    monkeypatch.setattr(starts, "SURE_LIMITS", (4, 4))
    monkeypatch.setattr(starts, "ENTRIES_IN_CACHE", 10**6)
    rng = np.random.default_rng(0)
    (chains,) = starts.pooled_starts(
        20, 200, 2, np.sqrt([[0.7, 0.2, 0.1]]), rng.chisquare(20, (1, 3000)), rng
    )
    before = np.take_along_axis(chains.densities.handicap, chains.places, axis=1)
    for _ in range(10):
        chains.sweep(rng)
    change = np.take_along_axis(chains.densities.handicap, chains.places, axis=1) - before
    assert (change != 0).mean() > 0.5
    assert (np.abs(change.mean(axis=0)) < 4 * sem(change)).all()
    assert (4 * sem(change) < 0.12).all()
