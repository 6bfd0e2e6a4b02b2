"""Each row of the benchmark in miniature, the pieces against independent oracles, and awkward input."""

import itertools
import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats

import minimax_spca as ms
from benchmarks.analyze import NULLS, STRONG, background, found
from minimax_spca.analysis import groups, inference, misfit
from minimax_spca.analysis.columns import centred
from minimax_spca.analysis.factors import edge

X = ms.SpikedModel(ms.spike(30, 4), 4).sample(100, rng=0)
REPORT = ms.analyze(X)


def same(report, other=REPORT):
    assert (report.causes, report.p_value) == (other.causes, other.p_value)
    assert report.support.tolist() == other.support.tolist()
    assert report.votes.tolist() == other.votes.tolist()
    assert report.direction == pytest.approx(other.direction, abs=1e-5)
    assert report.strength == pytest.approx(other.strength, rel=1e-4)
    assert report.strength_interval == pytest.approx(other.strength_interval, rel=1e-4)


def test_noise_seldom_gets_a_spike_and_then_nothing_else_is_given():
    reports = [
        ms.analyze(rng.standard_normal((50, 20)), rng=rng) for rng in np.random.default_rng(0).spawn(40)
    ]
    assert sum(map(found, reports)) <= 4  # The level, and one and a half standard errors.
    assert sum(not report.fits for report in reports) <= 4
    report = next(report for report in reports if report.fits and not found(report))
    assert (
        report.direction
        is report.support
        is report.votes
        is report.strength
        is report.strength_interval
        is None
    )
    assert "no spike was found" in str(report)
    assert "No spike was found" in report.plot().html()
    with pytest.raises(ValueError, match="no spike was found"):
        report.sample_size(0.05)


@pytest.mark.parametrize("name", list(NULLS)[1:7])
def test_a_misfit_is_named_and_the_rest_is_withheld(name):
    report = ms.analyze(background(200, 100, np.random.default_rng(1), **NULLS[name])[0])
    words = {"factors": "dense factors", "unequal": "unequal", "heavy": "heavier"}
    assert all(words[option] in " ".join(report.causes) for option in NULLS[name])
    assert len(report.causes) == len(NULLS[name])
    assert report.fits is False
    assert report.p_value is report.strength_interval is None
    assert not report.stands_out
    with pytest.raises(ValueError, match=report.causes[0]):
        report.sample_size(0.05)


@pytest.mark.parametrize(
    ("n", "p", "v", "lam", "draws"),
    [
        (200, 100, np.ones(5), 2, 12),
        (600, 300, np.ones(10), 3, 2),
        (400, 50, 1 / np.arange(1, 6), 4, 4),
        (50, 500, np.ones(6), 1e10, 2),
    ],
)
def test_under_the_model_the_spike_is_found_and_its_strength_covered(n, p, v, lam, draws):
    model, good, losses = ms.SpikedModel(np.r_[v, np.zeros(p - v.size)], lam), 0, []
    for rng in np.random.default_rng(2).spawn(draws):
        data = model.sample(n, rng)
        report, told = ms.analyze(data, rng=rng), ms.truncated_power(ms.covariance(data), v.size)
        good += found(report) and report.strength_interval[0] <= lam <= report.strength_interval[1]
        losses.append((ms.loss(report.direction, model.v), ms.loss(told, model.v)))
    assert good >= draws - 1
    assert np.divide(*np.mean(losses, axis=0)) <= 3


def test_genes_are_found_among_factors_and_unequal_heavy_noise():
    rng = np.random.default_rng(3)
    data, v = background(150, 500, rng, STRONG, unequal=True, heavy=True)[0], ms.spike(500, 12, rng=rng)
    report = ms.analyze(data + np.sqrt(6) * np.outer(rng.standard_normal(150), v))
    assert len(report.causes) == 3
    assert report.stands_out
    assert np.sum(v[report.support[report.votes >= 4]] != 0) >= 10
    assert report.support.size <= 16


def test_other_departures_are_named():
    rng = np.random.default_rng(4)
    second, loud = X.copy(), rng.standard_normal((100, 30))
    second[:, 10:14] += 2.5 * rng.standard_normal((100, 1))
    loud[:, 3] *= 3
    report = ms.analyze(second)
    assert report.causes == (misfit.SECOND,)
    assert set(report.support[report.votes == 5]) == {10, 11, 12, 13}
    assert ms.analyze(loud).causes == (misfit.LOUD,)
    assert ms.analyze(X / X.std(axis=0)).causes == (misfit.STANDARDISED,)
    assert ms.analyze(rng.random((100, 30))).causes == (misfit.LIGHT,)
    assert "dense" in ms.analyze(ms.SpikedModel(np.ones(30), 4).sample(100, rng)).causes[0]


def causes(data):
    data = centred(data)
    return misfit.misfits(data, groups.fit_spike(data))


def test_a_cause_is_not_named_for_what_another_left_behind():
    assert causes(np.c_[X, np.arange(100)]) == (misfit.LOUD,)  # A column of row numbers is no second group.
    for rng in np.random.default_rng(9).spawn(4):
        just_too_wide = ms.SpikedModel(ms.spike(60, 8), 100).sample(150, rng)
        assert causes(just_too_wide) == (misfit.DENSE.format(7),)
        assert causes(background(200, 100, rng, **NULLS["30 dense factors"])[0]) == (misfit.DENSE.format(10),)


def test_a_group_that_one_row_made_does_not_stand_out():
    for rng in np.random.default_rng(11).spawn(6):
        data = rng.standard_normal((100, 30))
        data[7, :3] += 9
        assert not ms.analyze(data).stands_out


def test_outlying_rows_are_not_named_as_a_dense_factor_and_do_not_hide_one():
    for rng in np.random.default_rng(12).spawn(3):
        noise, factor = rng.standard_normal((100, 50)), np.outer(rng.normal(size=100), rng.normal(size=50))
        for sizes in (1 + 7 * np.eye(100, 1), rng.chisquare(3, (100, 1)) ** -0.5):
            named = ms.analyze(noise * sizes).causes
            assert misfit.HEAVY in named
            assert misfit.DENSE.format(7) not in named
            assert misfit.DENSE.format(7) in ms.analyze((noise + factor) * sizes).causes


@pytest.mark.parametrize("share", [0.01, 0.04])
def test_rare_counts_seldom_stand_out_unless_they_come_together(share):
    chance, together = [], []
    for rng in np.random.default_rng(13).spawn(8):
        counts = rng.random((200, 100)) < share
        chance.append(ms.analyze(counts).stands_out)
        counts[:, :5] |= (rng.random((200, 1)) < 0.15) & (rng.random((200, 5)) < 0.8)
        report = ms.analyze(counts)
        together.append(report.stands_out and set(report.support[report.votes > 0]) >= set(range(5)))
    assert sum(chance) <= 1
    assert sum(together) >= 7


def test_a_time_series_does_not_fit_but_rows_sorted_by_the_spike_do():
    assert ms.analyze(X[1:] + 0.4 * X[:-1]).causes == (misfit.SERIAL,)
    assert causes(X[np.argsort(X[:, :4].sum(axis=1))]) == ()


@pytest.mark.parametrize("shape", [(40, 400), (200, 20)])
def test_the_likeness_of_independent_rows_is_standard_normal(shape):
    z = [misfit._serial(centred(rng.standard_t(5, shape))) for rng in np.random.default_rng(10).spawn(400)]
    assert (np.mean(z), np.std(z)) == pytest.approx((0, 1), abs=3 / np.sqrt(400))


def test_memory_follows_the_data_at_large_p():
    data = np.random.default_rng(5).standard_normal((40, 8000))
    tracemalloc.start()
    report = ms.analyze(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert report.fits
    assert peak < 8 * 8000**2 / 10


def test_the_shuffle_test_agrees_with_every_permutation():
    pair = centred(np.random.default_rng(6).standard_normal((6, 2)))
    products = np.array([pair[:, 0] @ order for order in itertools.permutations(pair[:, 1])])
    exact = np.mean(products >= products[0] - 1e-12)
    group = groups.Group(np.arange(2), np.array([0.6, 0.8]))
    simulated = inference.shuffle_test(pair, group, np.random.default_rng(0))
    assert simulated == pytest.approx(exact, abs=3 * np.sqrt(exact * (1 - exact) / 999))


def test_the_limits_miss_as_often_as_they_say_where_they_are_tight(monkeypatch):
    monkeypatch.setattr(inference, "PIVOTS", 500)
    rng, model = np.random.default_rng(7), ms.SpikedModel(ms.spike(6, 2), 1e4)
    group, misses = groups.Group(np.arange(2), model.v[:2]), []
    for _ in range(1000):
        data = 7 * centred(model.sample(8, rng))
        misses.append(
            (inference.lower_limit(data, group, 0.2, rng) > 1e4, inference.upper_limit(data, 0.2, rng) < 1e4)
        )
    assert np.mean(misses, axis=0) == pytest.approx(0.2, abs=3 * np.sqrt(0.2 * 0.8 / 1000))


def test_noise_comes_near_the_edge_and_seldom_passes_it():
    noise = np.random.default_rng(8).standard_normal((1000, 40, 20))
    tops = np.linalg.svd(noise - noise.mean(axis=1, keepdims=True), compute_uv=False)[:, 0]
    assert np.sum(tops > edge(40, 20)) <= 4
    assert tops.max() > 0.96 * edge(40, 20)


def test_the_evidence_is_a_gaussian_likelihood_ratio():
    block = centred(X[:, :3])
    values, vectors = np.linalg.eigh(np.cov(block.T))
    fitted = vectors * [values[:2].mean(), values[:2].mean(), values[2]] @ vectors.T
    # Centring leaves 99 independent rows, which have the same sums of squares as these.
    rows = np.linalg.svd(np.eye(100) - 0.01)[0][:, :99].T @ block
    ratio = np.sum(stats.multivariate_normal(cov=fitted).logpdf(rows)) - np.sum(stats.norm.logpdf(rows))
    assert groups.evidence(block, 30) == pytest.approx(ratio - np.log(4060 * 4))


def test_the_sample_sizes_are_where_the_rate_meets_the_target():
    for n, lam in zip(REPORT.sample_size(0.01), REPORT.strength_interval[::-1], strict=True):
        assert ms.rate(n, 30, REPORT.support.size, lam) <= 0.01 < ms.rate(n - 1, 30, REPORT.support.size, lam)
    open_ended = type(REPORT)(**vars(REPORT) | {"strength_interval": (0.0, 2.0)})
    assert open_ended.sample_size(0.05)[1] == math.inf
    assert "rows or more" in str(open_ended)
    with pytest.raises(ValueError, match="write 5% as"):
        REPORT.sample_size(5)


@settings(max_examples=6, deadline=None, derandomize=True)
@given(st.floats(-250, 250), st.floats(-1e4, 1e4))
def test_means_and_a_common_scale_change_nothing(exponent, shift):
    same(ms.analyze((X + shift * np.arange(30)) * 10.0**exponent))


def test_every_form_of_a_table_gives_one_answer_and_is_left_as_it_was():
    whole = np.round(1e6 * X)
    before = whole.copy()
    for form in whole, whole.tolist(), whole.astype(np.int32), X.astype(np.float32), pd.DataFrame(X):
        same(ms.analyze(form))
    assert (whole == before).all()


def test_names_stay_text():
    names = ["<b>x</b>", "$a$ *b*", "two\nlines", 7, *(f"g{j}" for j in range(26))]
    report = ms.analyze(pd.DataFrame(X, columns=names))
    assert report.names[:4] == tuple(names[:4])
    assert "<b>x</b>" in str(report)
    shown = report._repr_mimebundle_()
    for html in shown["text/html"], report.plot().html():
        assert "&lt;b&gt;x" in html
        assert "<b>x" not in html
        assert "$a$ *b*" in html
    assert r"\$a\$ \*b\*" in shown["text/markdown"]


def test_constants_and_copies_are_set_aside_by_name():
    data = np.c_[np.full(100, 0.1), X, 5 - 2 * X[:, 1], X[:, 20]]
    report = ms.analyze(np.r_[data, data[:2]])
    assert [note.split(": ")[1] for note in report.notes] == ["100, 101.", "0.", "31, 32."]
    assert all(note in str(report) for note in report.notes)
    assert (report.n, report.p) == X.shape
    assert report.support.tolist() == (REPORT.support + 1).tolist()
    assert report.direction == pytest.approx(np.r_[0, REPORT.direction, 0, 0])
    assert report.strength_interval == pytest.approx(REPORT.strength_interval)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (X[:39], "at least 40 rows"),
        (X[:, :19], "at least 20 columns"),
        (X[0], "n by p table"),
        (np.tile(X[:20], (3, 1)), "got 20. Set aside rows that repeat"),
        (np.ones((50, 30)), "only constant columns"),
        (np.where(X[3, 7] == X, np.nan, X), "NaN in column 7, row 3"),
        (pd.DataFrame(X).assign(kind="a"), "real numbers in column 'kind'"),
        (X @ X.T, "like a covariance"),
        (ms.covariance(X), "is a covariance"),
        (sparse.csr_array(X), "toarray"),
        (X * np.r_[1e100, np.ones(29)], "scales differ"),
        (np.broadcast_to(1.0, (10**5, 10**5)), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        ms.analyze(data)


def test_it_needs_numpy_alone():
    code = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "matplotlib", "joblib", "pandas", "ipywidgets"]))
import minimax_spca as ms
X = ms.SpikedModel(ms.spike(30, 4), 4).sample(100, rng=0)
for report in ms.analyze(X), ms.analyze(X * range(1, 31)):
    print(report, report.plot().html())
"""
    assert "There is a spike" in subprocess.check_output([sys.executable, "-c", code], text=True)
