"""What :func:`analyze` returns: its fields, its sentences and its figure."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._checks import Floats, Indices, positive
from ..theory.rate import sample_size
from .cleaning import listed
from .groups import widest

if TYPE_CHECKING:
    from ..display import Figure

FOLDS = 5
STABLE = 4  # Votes.
LEVEL = 0.05
EXAMPLE_RATE = 0.05  # The target whose sample size is printed.
MOST_DRAWN, LONGEST_LABEL = 20, 16


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Report:
    """What :func:`~minimax_spca.analyze` found. Whatever the data do not support is ``None``.

    Attributes
    ----------
    n, p : int
        The rows and columns that were used.
    notes : tuple of str
        What was set aside.
    causes : tuple of str
        Why the model does not fit. One departure can pass for another, so read them as leads.
    p_value : float or None
        For "the variables are independent", if the model fits. It is never below 0.005. It belongs to the
        group, and not to each of its variables. From 0.05 up, all that follows is ``None``.
    direction : array or None
        A unit vector with an entry for each column of `X`. Its largest entry is positive.
    support : array of int or None
        Where the direction is nonzero, in increasing order.
    names : tuple or None
        The labels of the support, if `X` was a DataFrame.
    votes : array of int or None
        For each variable of the support, how many of five fits to four fifths of the rows chose it. The fits
        share rows, so even a chance group gets some votes.
    strength : float or None
        The variance along the refits' directions on their held-out rows, in units of the noise, less 1. It
        estimates λ times the squared cosine to the spike, so it errs low, and it is moved into the interval if
        it falls outside. Where the model fails, it is measured within each refit's group, standardised.
    strength_interval : pair of floats or None
        A 95% confidence interval for λ, if the model fits. The 5% is a share of all samples, and not of
        those in which a spike is found.
    stands_out : bool or None
        Where the model fails, whether the group is more correlated than the best that a search finds in
        Gaussian noise, the strength is two standard errors above what errors in the measured factors would
        give, and some refit's group beats shuffles of its held-out rows. It is a description, and not a test.
    """

    n: int
    p: int
    notes: tuple[str, ...] = ()
    causes: tuple[str, ...] = ()
    p_value: float | None = None
    direction: Floats | None = None
    support: Indices | None = None
    names: tuple[Any, ...] | None = None
    votes: Indices | None = None
    strength: float | None = None
    strength_interval: tuple[float, float] | None = None
    stands_out: bool | None = None

    @property
    def fits(self) -> bool:
        """Whether no departure from the model was found."""
        return not self.causes

    def sample_size(self, rate: float) -> tuple[int, float]:
        """The `n` at which the minimax rate falls to `rate`, at the two ends of the interval for λ, the lower first.

        It takes the support's size for `s`, which is too small if some loadings are too small to see. The second
        value is infinite if the interval reaches 0. Without a spike in a model that fits, it raises a ``ValueError``.
        """
        if self.strength_interval is None or self.support is None:
            cause = f"the model does not fit: {'; '.join(self.causes)}" if self.causes else self._no_spike()
            raise ValueError(f"there is no sample size to give, as {cause}")
        rate, (low, high), s = positive("rate", rate), self.strength_interval, self.support.size
        fewest, most = (sample_size(rate, self.p, s, lam) if lam else math.inf for lam in (high, low))
        return fewest, most  # type: ignore[return-value]

    def _no_spike(self) -> str:
        return f"no spike was found (p-value {self.p_value:.2g})"

    def _ranked(self) -> list[tuple[str, float, int]]:
        """The name, loading and votes of each variable, with the largest loading first."""
        if self.direction is None or self.support is None or self.votes is None:
            return []
        names = (" ".join(str(name).split()) for name in self.names or self.support)
        rows = zip(names, self.direction[self.support].tolist(), self.votes.tolist(), strict=True)
        return sorted(rows, key=lambda row: -abs(row[1]))

    def _sentences(self) -> list[str]:
        from ..display import num

        data, ranked = f"these {self.n:,} rows of {self.p:,} variables", self._ranked()
        tallies = []
        for count in sorted({votes for _, _, votes in ranked}, reverse=True):
            names = [name for name, _, votes in ranked if votes == count]
            kind = "" if self.names else "columns " if names[1:] else "column "
            tallies.append(f"{count or 'none'} chose {kind}{listed(names)}")
        most_allowed = ", the most that counts as sparse, so there may be more" * (
            len(ranked) == widest(self.p)
        )
        variables = f"{len(ranked)} variables{most_allowed}. Of {FOLDS} refits, {'; '.join(tallies)}"
        strength = num(self.strength or 0, 2)
        if self.causes:
            chance = (
                "" if self.stands_out else " Chance, or what is left of the factors, could give such a group."
            )
            if self.stands_out and sum(votes >= STABLE for _, _, votes in ranked) < 2:
                chance = " The refits disagree, so no one group clearly leads."
            return [
                f"The model does not fit {data}. It seems that {'; '.join(self.causes)}.",
                f"With scales and dense factors taken out, the leading group has {variables}.{chance}",
                f"On held-out rows, the groups that the refits chose have strength {strength}.",
                "This only describes the data: the p-value, the interval and the sample size are withheld.",
            ]
        fits = f"The model fits {data}, as far as its checks can tell."
        if self.strength_interval is None:
            return [
                fits,
                f"But {self._no_spike()} on 2 to {widest(self.p)} variables, though a weak one could be missed.",
                "So there are no variables, strength or sample size to report.",
            ]
        low, high = (num(limit, 2) for limit in self.strength_interval)
        fewest, most = self.sample_size(EXAMPLE_RATE)
        needed = f"{fewest:,} to {most:,} rows" if most < math.inf else f"{fewest:,} rows or more"
        return [
            fits,
            f"There is a spike (p-value {self.p_value:.2g}) on {variables}.",
            f"On held-out rows its strength is {strength}, and a 95% interval for λ is {low} to {high}.",
            f"The minimax rate falls to {EXAMPLE_RATE} at {needed}. That is a scale for the loss, not a guarantee.",
        ]

    def plot(self) -> "Figure":
        """The largest loadings, and their votes. Outside a notebook, use its ``.save(path)`` or ``.to_matplotlib()``."""
        from ..display import Axis, Mark, Panel, Rule, Segments, Text, figure

        ranked = self._ranked()
        lines, ink = min(max(len(ranked), 2), MOST_DRAWN), "power" if self.fits else "other"
        marks: list[Mark] = [Rule("guide", x=0)]
        for row, (name, loading, votes) in enumerate(ranked[:MOST_DRAWN]):
            label = name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
            x, anchor = (-0.05, "end") if loading > 0 else (0.05, "start")  # The empty side of the axis.
            marks += [
                Segments(0, -row, loading, -row, ink, weight=5, opacity=1 if votes >= STABLE else 0.45),
                Text(x, -row, f"{label} ({votes}/{FOLDS})", "truth", size=11, anchor=anchor),
            ]
        title = "The model does not fit" if self.causes else "The spike" if ranked else "No spike was found"
        title += f": {MOST_DRAWN} of {len(ranked)} variables" * (len(ranked) > MOST_DRAWN)
        across = Axis("loading (votes in brackets)", -1.05, 1.05)
        panel = Panel(
            across, Axis("", 0.4 - lines, 0.6, hidden=True), title=title, aspect=0.1 + 0.045 * lines
        )
        return figure(marks, panels=panel, alt=" ".join(self._sentences()[:2]))

    def __repr__(self) -> str:
        return "\n".join([*self.notes, *self._sentences()])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..display.text import Verbatim, markdown, rich

        lines = [Verbatim(line) for line in (*self.notes, *self._sentences())]
        return {
            "text/html": "<blockquote>" + "".join(f"<p>{rich(line)}</p>" for line in lines) + "</blockquote>",
            "text/markdown": "\n>\n".join(f"> {markdown(line)}" for line in lines),
        }
