"""PCA, the thresholding methods and truncated power."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, stats
from sklearn import datasets

import minimax_spca as ms
from minimax_spca.covariances import MatrixCovariance
from minimax_spca.estimators._search import restarts
from minimax_spca.estimators._search.local_search import climb
from minimax_spca.estimators._search.race import race
from minimax_spca.estimators.firm_thresholding import threshold


@pytest.mark.parametrize(("n", "p"), [(50, 20), (20, 300), (700, 300)])
def test_pca_is_the_top_singular_vector(n, p):
    X = np.random.default_rng(0).standard_normal((n, p))
    _, values, vectors = linalg.svd(X - X.mean(axis=0), full_matrices=False)
    fit = ms.pca(ms.covariance(X))
    assert ms.loss(fit, vectors[0]) < 1e-20
    assert_allclose(fit.variance, values[0] ** 2 / n)


def test_pca_on_a_nearly_tied_spectrum():
    S = np.diag(2 + np.cos(np.linspace(0, 3, 600)))
    assert ms.loss(ms.pca(S), np.eye(600)[0]) < 1e-10


@pytest.mark.parametrize("p", [200, 600])
@pytest.mark.parametrize("kind", ["no gap", "a wide gap", "a close pair", "all equal", "a repeated top"])
def test_pca_of_a_matrix_is_right_on_any_spectrum(kind, p):
    spectrum = {
        "no gap": 2 + np.cos(np.linspace(0, 3, p)),
        "a wide gap": 1 / np.arange(1, p + 1),
        "a close pair": np.r_[2, 2 - 1e-7, np.linspace(1, 0, p - 2)],
        "all equal": np.ones(p),
        "a repeated top": np.minimum(2 + np.cos(np.linspace(0, 3, p)), 2.99),
    }[kind]
    rotation = stats.ortho_group.rvs(p, random_state=0)
    S = rotation * spectrum @ rotation.T
    fit = ms.pca(S)
    assert_allclose(fit.variance, spectrum[0], rtol=1e-12)
    assert_allclose(S @ fit.direction, spectrum[0] * fit.direction, atol=1e-11)


def test_diagonal_thresholding_sees_only_the_diagonal():
    S = np.array([[1, 0.9, 0, 0], [0.9, 1, 0, 0], [0, 0, 1.1, 0.1], [0, 0, 0.1, 1.1]])
    assert_allclose(ms.diagonal_thresholding(S, 2).direction, [0, 0, 0.5**0.5, 0.5**0.5])
    assert_array_equal(ms.truncated_power(S, 2).support, [0, 1])


@pytest.mark.parametrize("p", [60, 1100])
def test_covariance_thresholding_follows_its_formula(p):
    X = ms.SpikedModel(ms.spike(p, 6), lam=1.2).sample(150, rng=0)
    S = X.T @ X / 150
    A = S - np.eye(p)
    shrunk = np.sign(A) * np.maximum(np.abs(A) - 2.5 / np.sqrt(150), 0)
    u = linalg.eigh(shrunk, subset_by_index=[p - 1, p - 1])[1][:, 0]
    u[np.argsort(np.abs(u))[:-6]] = 0
    fit = ms.covariance_thresholding(ms.covariance(X, center=False), 6, noise_variance=1, threshold=2.5)
    assert_array_equal(fit.support, np.sort(np.argsort(np.abs(A @ u))[-6:]))


def risk(estimator, v, lam, n, replicates):
    return ms.simulate_risk(
        partial(estimator, s=np.count_nonzero(v)), ms.SpikedModel(v, lam), n, replicates, rng=0
    )


def test_covariance_thresholding_beats_the_diagonal():
    ours, theirs = (
        risk(f, ms.spike(200, 10), 1, 500, 30) for f in (ms.covariance_thresholding, ms.diagonal_thresholding)
    )
    assert ours.mean + 3 * np.hypot(ours.stderr, theirs.stderr) < theirs.mean


@pytest.mark.parametrize("load", [datasets.load_wine, datasets.load_breast_cancer, datasets.load_diabetes])
def test_truncated_power_finds_the_maximum_on_real_correlations(load):
    S = np.corrcoef(load().data.T)
    for s in range(2, len(S), 2):
        assert_allclose(ms.truncated_power(S, s).variance, ms.sparse_maximizer(S, s, start=[0]).variance)


def test_restarts_find_the_maximum_where_one_climb_does_not():
    model, hits = ms.SpikedModel(ms.spike(100, 4), lam=1), []
    for seed in range(30):
        S = np.asarray(model.sample_covariance(80, seed))
        best = ms.sparse_maximizer(S, 4, start=[0]).variance
        hits.append([ms.truncated_power(S, 4, restarts=k).variance > best - 1e-9 for k in (0, None)])
    once, default = np.sum(hits, axis=0)
    assert once <= 20
    assert default >= 28


@pytest.mark.parametrize("p", [40, 400, 1500])
def test_a_block_that_the_variances_hide_is_found(p):
    S = np.eye(p)
    S[:5, :5] += 0.6  # Variance 4, and it shows on the diagonal.
    S[-5:, -5:] = 0.8 + 0.2 * np.eye(5)  # Variance 4.2, and it does not.
    for given in (S, ms.covariance(np.sqrt(p) * np.linalg.cholesky(S).T, center=False)):
        assert_array_equal(ms.truncated_power(given, 5).support, np.arange(p - 5, p))


@pytest.mark.parametrize("seed", range(3))
def test_a_hidden_block_is_found_in_noisy_data_and_without_one_the_matrix_is_not_formed(seed):
    rng = np.random.default_rng(seed)
    X = ms.SpikedModel(ms.spike(300, 5), lam=2.5).sample(600, rng)
    S = ms.covariance(X)
    assert_array_equal(ms.truncated_power(S, 5).support, np.arange(5))
    assert not S.is_stored
    X[:, -5:] = 0.4 * X[:, -5:] + 0.9 * rng.standard_normal((600, 1))
    assert_array_equal(ms.truncated_power(ms.covariance(X), 5).support, np.arange(295, 300))


@pytest.mark.parametrize("seed", range(20))
def test_the_axis_that_leads_the_maximiser_is_never_kept_from_the_race(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((6, 14)) * rng.lognormal(size=14)
    S, s = X.T @ X - seed % 2 * (X.T @ X - np.diag((X**2).sum(axis=0))) * 3, 2 + seed % 4
    best = ms.sparse_maximizer(S, s, start=[0])
    kept = restarts._able_to_lead(
        S, np.arange(14), s, shift := np.median(S.diagonal()), best.variance - shift
    )
    assert np.abs(best.direction).argmax() in kept
    assert kept.size < 14


@pytest.mark.parametrize("s", [5, 20, 60])
def test_on_uneven_variances_a_few_axes_find_what_a_race_of_all_does(s, monkeypatch):
    rng, raced = np.random.default_rng(s), []
    X = rng.standard_normal((40, 6)) @ rng.standard_normal((6, 1500)) + rng.standard_normal((40, 1500))
    S = ms.covariance(X * rng.lognormal(sigma=0.4, size=1500))
    monkeypatch.setattr(restarts, "race", lambda *given: raced.append(given[2].size) or race(*given))
    assert_allclose(ms.truncated_power(S, s).variance, ms.truncated_power(S, s, restarts=1024).variance)
    assert raced[0] < raced[1] / 3


def test_an_easy_draw_reads_few_columns():
    S = ms.SpikedModel(ms.spike(1000, 10), lam=3).sample_covariance(2000, rng=0)
    assert_array_equal(ms.truncated_power(S, 10).support, np.arange(10))
    assert S._basis._revealed.sum() < 20


def test_about_twice_s_noise_coordinates_pass_the_firm_threshold():
    assert_allclose(1000 * 2 * stats.norm.sf(threshold(p=1000, s=10)), 20)
    v = ms.spike(2000, 10)
    draws = (ms.SpikedModel(v, lam=3).sample_covariance(10**5, seed) for seed in range(100))
    strays = np.array([ms.firm_thresholding(S, 10).support.size - 10 for S in draws])
    # Four standard errors are 9%, which a threshold that is off by 2% would exceed.
    assert abs(strays.mean() - 1990 * 0.01) < 4 * np.sqrt(20 / 100)


def test_firm_thresholding_is_near_the_bayes_bound_on_the_hardest_spike():
    v = ms.spike(1000, 10, large=1, small_energy=0.02)
    firm, power = (risk(f, v, 3, 2000, 150) for f in (ms.firm_thresholding, ms.truncated_power))
    assert firm.mean - 2 * firm.stderr < 0.0116 < 0.8 * power.mean


@pytest.mark.parametrize("estimator", [ms.truncated_power, ms.firm_thresholding])
@pytest.mark.parametrize("seed", [4, 141, 165])
def test_a_lazy_draw_gets_the_fit_that_its_plain_matrix_gets(estimator, seed):
    # In these draws one variance stands clear of the noise, and yet a single climb misses the spike.
    v = ms.spike(1000, 10, large=1, small_energy=0.58, rng=seed + 777)
    S = ms.SpikedModel(v, lam=1).sample_covariance(500, rng=seed)
    assert ms.loss(ms.truncated_power(S, 10, restarts=0), v) > 0.99
    assert ms.loss(estimator(S, 10), estimator(MatrixCovariance(np.asarray(S), 500), 10)) < 1e-20


@pytest.mark.parametrize(
    ("n", "p", "s", "lam", "energy"),
    [
        (40, 6000, 6, 5, 0.8),
        (60, 1500, 4, 4, 0.3),
        (200, 300, 10, 2, 0.5),
        (400, 100, 5, 2, 0.06),
        (9, 12, 4, 3, 0.5),
    ],
)
@pytest.mark.long
def test_a_lazy_draw_gets_the_fit_of_data_with_the_same_covariance(n, p, s, lam, energy):
    model = ms.SpikedModel(ms.spike(p, s, large=1, small_energy=energy), lam)
    for seed in range(6):
        S = model.sample_covariance(n, seed)
        lazy = ms.truncated_power(S, s)
        factor = S._factor(slice(None))
        X = np.sqrt(n) * np.vstack([factor, np.zeros((n - len(factor), p))])
        assert ms.loss(lazy, ms.truncated_power(ms.covariance(X, center=False), s)) < 1e-20


def test_a_search_that_cannot_be_afforded_is_refused_and_not_cut_short():
    S = ms.SpikedModel(ms.spike(10**6, 5), lam=0.01).sample_covariance(10**5, rng=0)
    with pytest.raises(ValueError, match="restarts=0"):
        ms.truncated_power(S, 5)
    assert ms.truncated_power(S, 5, restarts=0).support.size == 5


@pytest.mark.parametrize("quiet", [1e-6, 0.3])
def test_quiet_columns_do_not_fool_the_thresholds(quiet):
    v, results = ms.spike(200, 10), []
    for seed in range(12):
        X = ms.SpikedModel(v, lam=1.5).sample(250, seed)
        S, quieter = ms.covariance(X), ms.covariance(X * np.where(np.arange(200) < 90, 1, quiet))
        fits = [
            f(given, 10) for f in (ms.firm_thresholding, ms.covariance_thresholding) for given in (S, quieter)
        ]
        results.append([fits[1].support.size, *(ms.loss(fit, v) for fit in fits)])
    size, firm, firm_quieter, thresholded, thresholded_quieter = np.mean(results, axis=0)
    assert size < 35
    assert firm_quieter < 1.2 * firm
    assert thresholded_quieter < 1.2 * thresholded


def test_firm_thresholding_stays_sparse_under_a_dense_factor():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((60, 2000)) + np.outer(rng.standard_normal(60), rng.standard_normal(2000))
    assert 10 <= ms.firm_thresholding(ms.covariance(X), 10).support.size <= 30


@pytest.mark.parametrize("seed", range(10))
def test_the_shortcuts_of_the_restarts_change_no_fit(seed, monkeypatch):
    S = ms.covariance(np.random.default_rng(seed).standard_normal((15, 200)))
    quick = ms.truncated_power(S, 6)
    # A plain matrix has no factor to multiply by, and here every climb runs to its end.
    monkeypatch.setattr(restarts, "climb", lambda S, support, shift, _trodden: climb(S, support, shift))
    assert_allclose(quick.direction, ms.truncated_power(np.asarray(S), 6).direction, atol=1e-12)
