r"""Proofs that no sparse direction at a node of the search has variance above a level μ.

Fix a maximiser u, with support T and variance above μ ≥ max S_jj, scaled so that max |u_j| = 1. A *node*
stands for the case that T contains its forced variables F and lies within F and its free variables R, so
that m = s - |F| slots are left. It carries bounds |u_j| ≤ w_j, and is *closed* when a test shows that it
cannot hold u. No test assumes that S has full rank, and only the last that it is positive semidefinite.

1. **Peeling.** Row j of the eigenvalue equation gives (μ - S_jj) |u_j| ≤ Σ |S_jk| w_k over the other k in
   T: the forced terms, and at most the m largest free ones (m - 1 if j is free). That lowers w_j, and so
   on. The node is closed when every w_j is below 1. For large p each row keeps only its largest entries,
   and counts the others at the size of the largest one dropped, which can only raise the sums.
2. **The peak.** Where peeling leaves many w_j = 1, or very few, the search branches on which has |u_j| = 1.
   The sum in that one row must then reach μ - S_jj. If it falls short the node is closed. If it exceeds
   that by some slack, a free variable whose term is more than the slack below the m-th largest cannot be
   in T, and is dropped. This often drops most variables, which lowers the other sums in turn.
3. **Elimination.** If μI - S_FF is positive definite, then by Schur's complement S_TT has an eigenvalue
   above μ exactly when C = S_RR + S_RF (μI - S_FF)⁻¹ S_FR has one on the free part of T. This is the same
   problem with m for s and nothing forced, and it respects signs. For m = 1 the diagonal of C settles it.
   Otherwise C is peeled afresh, and then faces the next test.
4. **The spectrum.** For every c, C ⪯ cI + (C - cI)₊, where ₊ drops the negative eigenvalues. A positive
   semidefinite matrix has no eigenvalue above its trace, so no m variables get more than c plus the m
   largest diagonal entries of (C - cI)₊. Each eigenvalue of C is tried for c: the smallest gives the trace
   bound, and the largest gives the variance of PCA. Slack drops variables as it does for the peak.
   And if just one eigenvalue of C exceeds μ, every j with (μI - C)⁻¹_jj < 0 is forced: by Cramer's rule
   μI - C without j has a positive determinant, so by interlacing it is positive definite.
5. **The trace.** If S is positive semidefinite then so is C, and test 4 holds with c = 0. That needs only the
   diagonal of C, so it serves where the free variables are too many for a spectrum. It pays when the variances
   are uneven, as in expression data, and the search then branches on the largest entry of that diagonal.

The level is the best variance found times 1 + 1e-9. That settles ties, and is far above the rounding error of
any test. Tests 3 and 4 are in `elimination.py`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._checks import Floats, Indices
from .._search.ranking import top_sums
from .links import Links

TOLERANCE = 1e-9
# Peeling gives way to branching once a round lowers no bound by STALL; or, with a peak, none by PEAKED_STALL
# and the peak's slack by less than SLACK_SHARE. These affect only speed.
STALL = 0.02
PEAKED_STALL = 0.06
SLACK_SHARE = 0.15


class Node(NamedTuple):
    forced: Indices
    free: Indices
    w_forced: Floats
    w_free: Floats
    peaked: bool = False  # Whether the first forced variable is the one with |u_j| = 1.

    @classmethod
    def root(cls, p: int) -> "Node":
        return cls(np.arange(0), np.arange(p), np.ones(0), np.ones(p))

    @property
    def closed(self) -> bool:
        """Whether the bounds leave no variable to have |u_j| = 1."""
        if self.peaked:
            return bool(self.w_forced[0] < 1)
        return bool(max(self.w_forced.max(initial=0), self.w_free.max(initial=0)) < 1)

    def keeping(self, kept: Indices) -> "Node":
        return Node(self.forced, self.free[kept], self.w_forced, self.w_free[kept], self.peaked)

    def without(self, j: int) -> "Node":
        return self.keeping(np.flatnonzero(self.free != j))

    def forcing(self, variables: int | Indices) -> "Node":
        moved = self.free == variables if np.ndim(variables) == 0 else np.isin(self.free, variables)
        forced = np.concatenate([self.forced, self.free[moved]])
        w_forced = np.concatenate([self.w_forced, self.w_free[moved]])
        return Node(forced, self.free[~moved], w_forced, self.w_free[~moved], self.peaked)

    def peaks(self) -> Indices:
        """The variables that may still have |u_j| = 1."""
        return np.concatenate([self.forced[self.w_forced >= 1], self.free[self.w_free >= 1]])

    def peaking(self, j: int) -> "Node":
        node = self if j in self.forced else self.forcing(j)
        order = np.argsort(node.forced != j, kind="stable")
        return node._replace(forced=node.forced[order], w_forced=node.w_forced[order], peaked=True)


def _lowered(w: Floats, sums: Floats, room: Floats) -> Floats:
    return np.divide(sums, room, out=w.copy(), where=sums < w * room)


def peeling_rounds(links: Links, node: Node, slots: int, level: float) -> Iterator[Node]:
    """Tests 1 and 2: the node after each round, until it is closed or its bounds stall."""
    forced, free, w_forced, w_free, peaked = node
    room = level - links.variances
    among, across = links.among(forced), links.between(forced, free)
    slack, fall, last = np.inf, 1.0, False
    while not last:
        terms = across * w_free
        ranked = terms.copy()
        sums = among @ w_forced + top_sums(ranked, slots)
        before, w_forced = w_forced, _lowered(w_forced, sums, room[forced])
        if peaked:
            slack_before, slack = slack, sums[0] - room[forced[0]]
            kept = np.flatnonzero(terms[0] >= ranked[0, -slots] - slack)
            free, w_free, across = free[kept], w_free[kept], across[:, kept]
            stalled = slack >= (1 - SLACK_SHARE) * slack_before and fall < PEAKED_STALL
            last = slack < 0 or free.size <= slots or stalled
        if not last:
            sums = before @ across + links.sums(free, w_free, slots - 1) if slots else 0 * w_free
            lower = _lowered(w_free, sums, room[free])
            fall, w_free = (w_free - lower).max(initial=0), lower
        yield (node := Node(forced, free, w_forced, w_free, peaked))
        if not peaked:
            last = node.closed or (before - w_forced).max(initial=fall) < STALL


def peel(links: Links, node: Node, slots: int, level: float) -> Node | None:
    """The node after the last round, or None if it is closed."""
    *_, node = peeling_rounds(links, node, slots, level)
    return None if node.closed else node
