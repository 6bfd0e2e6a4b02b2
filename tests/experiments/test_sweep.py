"""A comparison for a paper: a list of values, standard errors, records and LaTeX."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import sem

import minimax_spca as ms
from minimax_spca.display.latex import latex
from minimax_spca.experiments.sweep import _pens

METHODS = {"PCA": ms.pca, "diagonal": lambda S: ms.diagonal_thresholding(S, 2)}
PROBLEM = {"n": 60, "p": 5, "s": 2, "lam": 2}


def assess(methods=METHODS, **options):
    return ms.assess(methods, **PROBLEM | {"rng": 0, "replicates": 8, "bound": "rate_distortion"} | options)


def untimed(result):
    return [record | {"seconds_per_fit": 0} for record in result.to_records()]


@pytest.mark.parametrize(
    "varied",
    [{"n": [90, 30.0]}, {"p": range(4, 6)}, {"s": np.array([2, 3], "int8")}, {"lam": pd.Series([0.5, 4])}],
)
@pytest.mark.parametrize("rng", [None, np.random.default_rng(1)])
def test_each_record_holds_all_that_repeats_it(varied, rng):
    result = assess(rng=rng, **varied)
    ((name, values),) = varied.items()
    assert (result.parameter, result.values) == (name, tuple(values))
    records = json.loads(json.dumps(untimed(result)))
    last = records[-1]
    given = {key: last[key] for key in (*PROBLEM, "replicates", "search_replicates")}
    assert untimed(assess(rng=last["seed"], **given)) == records[-2:]
    assert [verdict.risk.mean for verdict in result["PCA"]] == [
        record["worst_risk"] for record in records[::2]
    ]


def test_a_difference_is_paired():
    result = assess(METHODS | {"again": ms.pca}, replicates=30, n=400)
    gaps = result["diagonal"].risk.losses - result["PCA"].risk.losses
    assert result.difference("diagonal", "PCA") == pytest.approx((gaps.mean(), sem(gaps)))
    assert result.to_records()[1]["minus_first_stderr"] == pytest.approx(sem(gaps))
    assert result.difference("again", "PCA") == (0, 0)


def test_a_difference_counts_the_rare_samples():
    result = assess(n=3, lam=100, replicates=40)
    gap = result.difference("PCA", "diagonal")
    assert gap.mean == pytest.approx(result["PCA"].risk.mean - result["diagonal"].risk.mean)
    assert gap.stderr > 0


def test_the_error_of_a_ratio_counts_that_of_a_simulated_bound():
    result = assess(ms.pca, replicates=400, search_replicates=2, bound="bayes")
    risk, bound, (record,) = result["pca"].risk, result.bound, result.to_records()
    top, bottom = (
        np.random.default_rng(0).normal([risk.mean, bound.value], [risk.stderr, bound.stderr], (10**5, 2)).T
    )
    assert record["ratio_to_bound_stderr"] == pytest.approx((top / bottom).std(), rel=0.01)
    assert record["ratio_to_bound_stderr"] > risk.stderr / bound.value
    assert record["ratio_to_rate_stderr"] == pytest.approx(sem(risk.losses) / ms.rate(**PROBLEM))


def test_a_short_search_is_owned_up_to_everywhere_and_a_long_one_is_not():
    short, long = (assess(METHODS["diagonal"], p=12, search_replicates=draws) for draws in (3, 200))
    for result, expected in ((short, True), (long, False)):
        assert result.to_records()[0]["search_too_short"] is expected
        for text in (repr(result), result.to_latex(), *result._repr_mimebundle_().values()):
            assert ("too short" in text) is expected


def test_a_method_of_the_book_keeps_its_colour_and_no_other_takes_it():
    names = ["mine", "PCA", "truncated_power", "PCA, centred", "SparsePCA"]
    mine, pca, power, *others = _pens(names)
    assert (pca, power) == ("pca", "power")
    assert len({mine, pca, power, *others}) == len(names)


def test_the_plot_and_the_table_hold_every_value_and_names_stay_text(tmp_path):
    name = r"_<b>A</b> & $\input{x}$ 5%"
    result = assess({name: ms.pca}, n=[400, 100])
    figure, source = result.plot(), result.to_latex()
    for html in (figure.html(), result._repr_mimebundle_()["text/html"]):
        assert r"_&lt;b&gt;A&lt;/b&gt; &amp; $\input{x}$ 5%" in html
    risks, ratios = figure.to_matplotlib().axes
    assert [text.get_text() for text in risks.get_legend().get_texts()] == ["rate", "lower bound", name]
    records = result.to_records()[::-1]
    for axes, key in ((risks, "worst_risk"), (ratios, "ratio_to_rate")):
        assert axes.lines[-1].get_xydata() == pytest.approx(np.array([(r["n"], r[key]) for r in records]))
    figure.save(tmp_path / "plot.pdf")
    assert source.count(r"\_$<$b$>$A$<$/b$>$ \& \$\textbackslash{}input\{x\}\$ 5\%") == 2
    assert r"p = 5, s = 2, $\lambda$ = 2" in source
    assert source.isascii()


@given(st.text(st.characters(codec="ascii") | st.sampled_from("λΩ²⁻±")))
def test_no_text_opens_a_group_or_starts_a_command_of_its_own(text):
    source = latex(text)
    for escaped in (r"\textbackslash", *("\\" + character for character in "&%$#_{}")):
        source = source.replace(escaped, "")
    assert not set(source) & set("&%#~\n")
    assert source.count("{") == source.count("}")
    assert source.count("$") % 2 == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": [10, 20], "lam": [1, 2]}, "only one of n, p, s and lam may be a list, but n and lam are"),
        ({"n": []}, "n must be a number or a flat list"),
        ({"n": [[10, 20]]}, "flat list"),
        ({"n": range(1, 10**3)}, "1 to 100"),
        ({"n": [10, 10]}, "n repeats a value"),
        ({"n": [10, 0]}, "n must be at least 1"),
        ({"s": [2, 6]}, "s must"),
    ],
)
def test_a_bad_list_is_refused_before_any_method_runs(options, message):
    with pytest.raises(ValueError, match=message):
        assess(lambda S: 1 / 0, **options)
