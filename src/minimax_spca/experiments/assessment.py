"""What :func:`assess` returns for one problem."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._checks import Floats, Indices
from ..theory.rate import rate
from ._report import Tabulated
from ._worst_case.trial import Outcome
from .lower_bound import LowerBound
from .risk import Difference, Risk

if TYPE_CHECKING:
    from ..display import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """How one method fared.

    Attributes
    ----------
    name : str
    risk : Risk
        On the hardest spike, from fresh draws. It has ``.mean``, ``.stderr`` and ``.losses``.
    hardest : str
        The name of that spike.
    seconds : float
        The median time of a fit there.
    by_spike : dict from names to Risk
        What the search found at each spike. Each is unbiased, but the largest of them is not.
    places : array of int, or None
        Where the hardest spike's loadings lie, counting from 0. None if no places proved harder than random ones.
    rivals : tuple of str
        The spikes that the search was too short to tell from the hardest: a 95% interval for the paired
        difference allows each to be over 20% harder. If there are any, the tables say so; raise `search_replicates`.
    """

    name: str
    hardest: str
    by_spike: Mapping[str, Risk]
    places: Indices | None
    rivals: tuple[str, ...]
    _final: Outcome

    @property
    def risk(self) -> Risk:
        return self._final.risk

    @property
    def seconds(self) -> float:
        return self._final.seconds

    def __repr__(self) -> str:
        return f"Verdict({self.name!r}, {self.risk}, hardest={self.hardest!r}, seconds={self.seconds:.2g})"


@dataclass(frozen=True, eq=False, repr=False)
class Assessment(Tabulated):
    r"""The worst risk found for each method. ``result[name]`` is that method's verdict.

    .. math:: \text{bound} \le R^* \le \sup_v \mathbb{E}_v L(\hat v, v)

    A worst risk found is an estimate from below of the right side, and proves no upper bound.

    Attributes
    ----------
    n, p, s, lam : numbers
    bound : LowerBound
    verdicts : tuple of Verdict
        In the order of the methods.
    spikes : dict from names to arrays
        The `s` loadings of each spike that was tried.
    seed : int
        Given as `rng`, it repeats the result, even if the first call had no seed.
    search_replicates : int

    Examples
    --------
    >>> methods = {"PCA": ms.pca, "sparse": lambda S: ms.truncated_power(S, s=2)}
    >>> result = ms.assess(methods, n=400, p=30, s=2, lam=1, rng=0, replicates=20, bound="rate_distortion")
    >>> gap = result.difference("PCA", "sparse")
    >>> gap.mean > 5 * gap.stderr
    True
    """

    n: int
    p: int
    s: int
    lam: float
    bound: LowerBound
    verdicts: tuple[Verdict, ...]
    spikes: Mapping[str, Floats]
    seed: int
    search_replicates: int

    @property
    def rate(self) -> float:
        """The minimax rate of the problem."""
        return rate(self.n, self.p, self.s, self.lam)

    def __getitem__(self, name: str) -> Verdict:
        by_name = {verdict.name: verdict for verdict in self.verdicts}
        if str(name) not in by_name:
            raise KeyError(f"{name!r} is not among the methods {list(by_name)}")
        return by_name[str(name)]

    def __iter__(self) -> Any:
        return iter(self.verdicts)

    def difference(self, first: str, second: str) -> Difference:
        """The worst risk of `first` minus that of `second`, each at its own hardest spike.

        The two share their random numbers, and the standard error is that of the paired differences.
        """
        return self[first]._final.minus(self[second]._final)

    def to_records(self) -> list[dict[str, Any]]:
        """A dictionary of plain numbers and text for each method, ready for JSON or a DataFrame.

        Each holds the problem and the seed, a standard error for each ratio, and as ``minus_first`` the paired
        difference from the first method.
        """
        return [self._record(verdict) for verdict in self.verdicts]

    def _record(self, verdict: Verdict) -> dict[str, Any]:
        risk, bound, rate = verdict.risk, self.bound, self.rate
        ratio = ratio_stderr = None
        if bound.value:  # Its draws are independent of the method's.
            ratio = risk.mean / bound.value
            ratio_stderr = math.hypot(risk.stderr, ratio * bound.stderr) / bound.value
        gap = self.difference(verdict.name, self.verdicts[0].name)
        return {
            "method": verdict.name,
            "worst_risk": risk.mean,
            "stderr": risk.stderr,
            "ratio_to_rate": risk.mean / rate,
            "ratio_to_bound": ratio,
            "hardest_spike": verdict.hardest,
            "seconds_per_fit": verdict.seconds,
            "zero_vectors": risk.zero_vectors,
            "rate": rate,
            "lower_bound": bound.value,
            "lower_bound_stderr": bound.stderr,
            "lower_bound_method": bound.method,
            "ratio_to_rate_stderr": risk.stderr / rate,
            "ratio_to_bound_stderr": ratio_stderr,
            "minus_first": gap.mean,
            "minus_first_stderr": gap.stderr,
            "search_too_short": bool(verdict.rivals),
            **{name: getattr(self, name) for name in ("n", "p", "s", "lam", "seed", "search_replicates")},
            "replicates": risk.losses.size,
        }

    def plot(self) -> "Figure":
        """A row of risks for each method. Outside a notebook, use its ``.save(path)`` or ``.to_matplotlib()``."""
        from ..display import Axis, Panel, Points, Rule, Segments, Text, figure, num

        rows = -np.arange(len(self.verdicts))
        worst, stderr = np.array([(v.risk.mean, v.risk.stderr) for v in self.verdicts]).T
        found = np.array([risk.mean for v in self.verdicts for risk in v.by_spike.values()])
        found_rows = np.repeat(rows, [len(v.by_spike) for v in self.verdicts])
        shown = [value for value in (*worst, self.rate, self.bound.value) if value > 0]
        low, high = min(shown) / 5, 1.5 * max(*shown, found.max())
        # Risks below the axis, which may be zero, are drawn on its edge.
        found, worst = np.maximum(found, low), np.maximum(worst, low)
        marks = [
            Rule("lower", x=max(self.bound.value, low), label="lower bound"),
            Rule("rate", x=self.rate, label="rate", dash="dashed"),
            Points(found, found_rows, "data", size=5, opacity=0.6, label="each spike, in the search"),
            Segments(np.maximum(worst - 2 * stderr, low), rows, worst + 2 * stderr, rows, "other"),
            Points(worst, rows, "other", size=9, label="hardest, ± 2 standard errors"),
            *(
                Text(low * (high / low) ** 0.01, row + 0.4, " ".join(v.name.split()), "truth", size=11)
                for row, v in zip(rows, self.verdicts, strict=True)
            ),
        ]
        panel = Panel(
            Axis("risk", low, high, log=True),
            Axis("", rows[-1] - 0.4, 0.7, hidden=True),
            title=self._problem(),
            aspect=0.06 + 0.11 * rows.size,
        )
        summary = "; ".join(f"{v.name} {num(v.risk.mean)}" for v in self.verdicts)
        alt = f"Worst risks found, beside the lower bound {num(self.bound.value)}: {summary}."
        return figure(marks, panels=panel, alt=alt)
