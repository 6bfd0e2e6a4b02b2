"""`pca` of a matrix in memory, beside SciPy's two solvers for the top eigenpair."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import eigh, toeplitz
from scipy.sparse.linalg import eigsh

import minimax_spca as ms

from .measure import duration, flat_model, header, row, timed

SIZES = (2000, 600)
REPEATS = 3


def matrices(p: int) -> Iterator[tuple[str, Any]]:
    ranks = np.arange(p)
    yield "0.3^|i−j|", toeplitz(0.3**ranks)
    yield "0.99^|i−j|", toeplitz(0.99**ranks)
    yield "a strong spike", np.asarray(flat_model(p, 10, 100).sample_covariance(p, rng=0))
    yield "noise", np.asarray(flat_model(p, 10, 0).sample_covariance(p, rng=0))
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((p, p)))[0]
    spectra = {
        "evenly spaced": 1 - ranks / p,
        "1/k": 1 / (1 + ranks),
        "a close pair": np.r_[2, 2 - 1e-7, np.linspace(1, 0, p - 2)],
        "a gap of 1%": np.r_[1.01, np.linspace(1, 0, p - 1)],
        "a gap of 0.2%": np.r_[1.002, np.linspace(1, 0, p - 1)],
    }
    for name, spectrum in spectra.items():
        matrix = rotation * spectrum @ rotation.T
        yield name, (matrix + matrix.T) / 2


def main() -> None:
    header("spectrum", "p", "`pca`", "`eigh`", "`eigsh`", "over the better")
    for p in SIZES:
        solvers = (
            lambda S: ms.pca(S).variance,
            lambda S: eigh(S, subset_by_index=[len(S) - 1] * 2)[0][0],
            lambda S: eigsh(S, 1, which="LA", v0=np.random.default_rng(0).standard_normal(len(S)))[0][0],
        )
        for name, S in matrices(p):
            times, values = [], []
            for solver in solvers:
                seconds, value = timed(solver, S)
                again = (timed(solver, S)[0] for _ in range(REPEATS - 1 if seconds < 1 else 0))
                times.append(min([seconds, *again]))
                values.append(value)
            np.testing.assert_allclose(values, values[1], rtol=1e-10)
            row(name.replace("|", r"\|"), p, *map(duration, times), f"{times[0] / min(times[1:]):.2f}")
