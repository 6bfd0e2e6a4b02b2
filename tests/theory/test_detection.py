from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

import minimax_spca as ms
from minimax_spca.estimators.support_scores import support_scores
from minimax_spca.experiments.pair_scan import pair_scan_power
from minimax_spca.theory.detection import (
    degree_gap,
    loading_bounds,
    power_ceiling,
    scan_power_floor,
    support_threshold,
)
from minimax_spca.theory.second_moment import overlap_terms

quick = settings(max_examples=60, deadline=None, derandomize=True)
dimensions = st.integers(2, 300).flatmap(
    lambda s: st.tuples(st.integers(s, 3 * s) | st.integers(s, 10**9), st.just(s))
)


def listed_scan(X, s):
    supports, W = np.array(list(combinations(range(X.shape[2]), s))), X.transpose(0, 2, 1) @ X
    return np.linalg.eigvalsh(W[:, supports[:, :, None], supports[:, None]]).max(axis=(1, 2))


@pytest.mark.parametrize(
    ("n", "p", "s", "lam", "ceiling", "floor", "needed"),
    [
        (500, 1000, 10, 1, 0.46695897, 1.63, 0.0220),
        (2000, 1000, 10, 3, 0.24404471, 0.715, 0.00122),
        (40, 12, 3, 0.5, 0.56288259, 2.76, 0.137),
        (400, 20, 2, 0.75, 0.18660685, 0.626, 0.0121),
    ],
)
def test_reference_values(n, p, s, lam, ceiling, floor, needed):
    def strength_for_half(power):
        return optimize.brentq(lambda strength: power(n, p, s, strength) - 0.5, 0.01, 10)

    assert strength_for_half(power_ceiling) == pytest.approx(ceiling, abs=1e-8)
    assert 0.994 * floor < strength_for_half(scan_power_floor) <= floor  # A sufficient value is rounded up.
    assert loading_bounds(n, p, s, lam, error=0.5, guess_loss=0.1)[0] ** 2 == pytest.approx(needed, rel=5e-3)


@quick
@given(st.integers(1, 10**6), dimensions, st.floats(-3, 3), st.floats(1e-6, 0.9))
def test_the_floor_is_a_chi_square_tail_below_the_ceiling(n, shape, log_lam, level):
    (p, s), lam = shape, 10**log_lam
    log_supports = np.log((p - np.arange(s)) / (s - np.arange(s))).sum()
    cut = (n**0.5 + s**0.5 + (2 * (log_supports - np.log(level))) ** 0.5) ** 2 / (1 + lam)
    floor = scan_power_floor(n, p, s, lam, level)
    assert floor == pytest.approx(stats.chi2.sf(cut, n), rel=1e-3)
    assert floor <= power_ceiling(n, p, s, lam, level)


@pytest.mark.parametrize(("n", "p", "s", "lam"), [(60, 6, 3, 0.3), (60, 6, 1, 0.5), (30, 5, 2, 3)])
def test_the_listed_scan_lies_between_the_bounds(n, p, s, lam):
    rng = np.random.default_rng(0)
    threshold = np.quantile(listed_scan(rng.standard_normal((1500, n, p)), s), 0.95)
    X = ms.SpikedModel(ms.spike(p, s), lam).sample(1500 * n, rng).reshape(-1, n, p)
    power = (listed_scan(X, s) > threshold).mean()
    assert scan_power_floor(n, p, s, lam) < power < power_ceiling(n, p, s, lam) + 1e-12


@pytest.mark.parametrize(("n", "p", "lam"), [(30, 6, 0.7), (3, 5, 4), (20, 2, 0.8), (20, 3, 0.8)])
def test_the_pair_scan_agrees_with_listing_on_raw_data(n, p, lam):
    rng = np.random.default_rng(1)
    threshold = np.quantile(listed_scan(rng.standard_normal((8000, n, p)), 2), 0.95)
    X = ms.SpikedModel(ms.spike(p, 2), lam).sample(8000 * n, rng).reshape(-1, n, p)
    power, error = pair_scan_power(n, p, lam, 8000, rng)
    assert abs((listed_scan(X, 2) > threshold).mean() - power) < 3 * 2**0.5 * error < 0.06


def test_a_scan_that_never_missed_claims_no_exact_power():
    assert pair_scan_power(400, 5, 10, 100, rng=0) == pytest.approx((1, 2**0.5 / 100))


def test_the_pair_scan_knows_its_error_and_its_level():
    powers, errors = np.array(
        [pair_scan_power(50, 5, [1e-9, 0.6], 400, seed) for seed in range(200)]
    ).transpose(1, 0, 2)
    np.testing.assert_allclose(powers.std(axis=0), errors.mean(axis=0), rtol=0.2)
    assert powers[:, 0].mean() == pytest.approx(0.05, abs=0.006)


@quick
@given(dimensions, st.floats(0.001, 1), st.integers(0, 40))
def test_the_stated_sample_sizes_do_what_they_promise(shape, lam, degree):
    p, s = shape
    scan, blind = degree_gap(p, s, lam, degree)
    assert scan <= 200 * ms.noise_factor(lam) * ms.complexity(p, s)
    assert scan_power_floor(np.ceil(scan), p, s, lam) >= 0.95
    if blind >= 1:
        assert ms.second_moment(np.floor(blind), p, s, lam, degree) <= 2
    if lam < 1 and (n := np.floor(ms.noise_factor(lam) * ms.complexity(p, s) / 70)):
        assert power_ceiling(n, p, s, min(lam, 0.9)) < 0.5


@quick
@given(st.integers(2, 200), dimensions, st.floats(0.01, 0.99))
def test_the_truncated_second_moment(n, shape, b):
    """Its worst case, with both lengths at their limit. The mean over the cosine is a Bessel series."""
    p, s = shape
    r, log_chances, _ = overlap_terms(n, p, s, 0.5)
    rewards = special.hyp0f1(n / 2, b * n * ms.complexity(p, s) * r**2 / 4)
    assume(np.isfinite(rewards).all())
    assert 1 + np.exp(log_chances) @ (rewards - 1) <= (1 - b) ** -0.5


def test_a_point_where_only_the_scan_works():
    assert scan_power_floor(5e6, 1e8, 1e4, 1) > 0.999
    assert 1 < ms.second_moment(5e6, 1e8, 1e4, 1, degree=20) < 1.5


def test_scores_follow_their_definition_even_when_one_entry_dominates():
    X = np.random.default_rng(0).standard_normal((30, 5))
    for u in np.array([[3, -2, 1, 0, 0], [1, 1e-9, 0, 0, 0]]):
        others = X @ (u[:, None] * (1 - np.eye(5)))
        expected = (X * others).sum(axis=0) / np.linalg.norm(others, axis=0)
        np.testing.assert_allclose(support_scores(X.T @ X / 30, u, n=30), expected)
    assert support_scores(ms.covariance(X), [1, 0, 0, 0, 0])[0] == 0


@pytest.mark.parametrize("seed", range(4))
def test_the_support_is_found_from_the_proved_loading_and_not_at_the_needed_one(seed):
    rng = np.random.default_rng(seed)
    n, p, s, lam = 20_000, int(rng.integers(30, 200)), int(rng.integers(2, 8)), rng.uniform(0.7, 5)
    guess = ms.spike(p, s - 1)

    def error_rate(theta):
        model = ms.SpikedModel(ms.spike(p, s, large=s - 1, small_energy=theta**2), lam)
        assert ms.loss(guess, model.v) <= 0.1
        scores = np.array([support_scores(model.sample_covariance(n, rng), guess) for _ in range(100)])
        kept = (guess**2 > 0.1) | (np.abs(scores) > support_threshold(p, 0.2))
        return (kept != (model.v != 0)).any(axis=1).mean()

    needed, enough = loading_bounds(n, p, s, lam, error=0.2, guess_loss=0.1)
    assert error_rate(enough) <= 0.2 < error_rate(needed)


@pytest.mark.parametrize("bad", [{"error": 1}, {"guess_loss": 0.5}, {"s": 1}, {"s": 9}])
def test_bad_input_is_refused_by_name(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must"):
        loading_bounds(**{"n": 10, "p": 9, "s": 3, "lam": 1, "error": 0.1, "guess_loss": 0.1} | bad)
