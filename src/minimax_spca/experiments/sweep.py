"""What :func:`assess` returns when one of its parameters is a list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from ._report import SYMBOLS, Tabulated
from .assessment import Assessment, Verdict
from .risk import Difference

if TYPE_CHECKING:
    from ..display import Figure, Mark

_NAMES = {"n": "sample size $n$", "p": "dimension $p$", "s": "sparsity $s$", "lam": r"eigengap $\lambda$"}
_PENS = ("firm", "pca", "maximizer", "power", "covariance", "diagonal", "other", "divergence")
_MARGIN = 1.25  # How far each axis reaches beyond what it shows, as a factor.
_MOST_TICKS = 7  # With more values than this, the axis chooses its own ticks.


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Tabulated):
    """An assessment at each value of one parameter. ``result[name]`` lists that method's verdicts.

    Each is what :func:`~minimax_spca.assess` gives for that value alone, with the same seed.

    Attributes
    ----------
    parameter : "n", "p", "s" or "lam"
    assessments : tuple of Assessment
        In the order of the list.

    Examples
    --------
    >>> result = ms.assess(ms.pca, n=[100, 400], p=4, s=2, lam=1, rng=0, replicates=20, bound="rate_distortion")
    >>> [(record["n"], record["seed"]) for record in result.to_records()]
    [(100, 0), (400, 0)]
    >>> "Seed 0" in result.to_latex()
    True
    """

    parameter: str
    assessments: tuple[Assessment, ...]

    @property
    def values(self) -> tuple[float, ...]:
        """The values that the parameter took."""
        return tuple(getattr(one, self.parameter) for one in self.assessments)

    def __getitem__(self, name: str) -> list[Verdict]:
        return [one[name] for one in self.assessments]

    def __iter__(self) -> Iterator[Assessment]:
        return iter(self.assessments)

    def __len__(self) -> int:
        return len(self.assessments)

    def difference(self, first: str, second: str) -> list[Difference]:
        """At each value, the worst risk of `first` minus that of `second`, with its paired standard error."""
        return [one.difference(first, second) for one in self.assessments]

    def to_records(self) -> list[dict[str, Any]]:
        """The records of each assessment in turn."""
        return [record for one in self.assessments for record in one.to_records()]

    def _varied(self) -> str:
        return self.parameter

    def plot(self) -> "Figure":
        """Risks, and their ratios to the rate, with bars of two standard errors and the lower bound.

        Outside a notebook, use its ``.save(path)`` or ``.to_matplotlib()``.
        """
        from ..display import Axis, Panel, figure

        ordered = sorted(self.assessments, key=lambda one: getattr(one, self.parameter))
        x, rate = np.array(sorted(self.values), dtype=float), np.array([one.rate for one in ordered])
        rows = [
            [(one.bound.value, one.bound.stderr), *((v.risk.mean, v.risk.stderr) for v in one)]
            for one in ordered
        ]
        means, errors = np.transpose(rows)  # A row for the bound, and one for each method.
        names = [" ".join(verdict.name.split()) for verdict in ordered[0]]
        across = Axis(
            _NAMES[self.parameter], x[0] / _MARGIN, x[-1] * _MARGIN, log=True,
            ticks=list(x) if x.size <= _MOST_TICKS else None,
        )  # fmt: skip
        marks, panels = [], []
        for panel, (label, unit) in enumerate((("worst risk found", 1.0), ("its ratio to the rate", rate))):
            shown = np.vstack([means, means + 2 * errors, rate]) / unit
            up = Axis(label, shown[shown > 0].min() / _MARGIN**2, shown.max() * _MARGIN, log=True)
            panels.append(Panel(across, up, title="± 2 standard errors" if panel else self._problem()))
            marks += _curves(x, rate / unit, means / unit, errors / unit, names, up.low, panel)
        alt = f"Worst risks found, and their ratios to the rate, against {SYMBOLS[self.parameter]}: {'; '.join(names)}."
        return figure(marks, panels=panels, alt=alt)


def _curves(
    x: Any, rate: Any, means: Any, errors: Any, names: list[str], low: float, panel: int
) -> "list[Mark]":
    """Values below `low`, which may be zero, are drawn on that edge. The first panel has the legend."""
    from ..display import Line, Points, Stems, Verbatim

    marks: list[Mark] = [Line(x, rate, "rate", dash="dashed", label="" if panel else "rate", panel=panel)]
    pens = [("lower bound", "lower"), *zip(names, _pens(names), strict=True)]
    for (name, pen), mean, error in zip(pens, means, errors, strict=True):
        bottom, middle, top = (np.maximum(mean + 2 * side * error, low) for side in (-1, 0, 1))
        marks += [
            Line(x, middle, pen, label="" if panel else Verbatim(name), panel=panel),
            Stems(x, top, pen, base=bottom, dash="solid", panel=panel),
            Points(x, middle, pen, size=5, panel=panel),
        ]
    return marks


def _pens(names: list[str]) -> list[str]:
    """A method that is named as in the book keeps the book's colour, and the others share the rest."""
    own: dict[str, str] = {}
    for pen in _PENS:
        if named := [name for name in names if pen in re.findall("[a-z]+", name.lower()) and name not in own]:
            own[named[0]] = pen
    spare = cycle([pen for pen in _PENS if pen not in own.values()] or _PENS)
    return [own.get(name) or next(spare) for name in names]
