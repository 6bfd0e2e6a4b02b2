"""What an estimator may ask of a covariance, and the two that are held in dense arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._array_like import ArrayLikeMatrix
from .._checks import Floats, Indices, count, in_order, reals
from .._memory import check_memory

# Entries in one temporary block of rows.
BLOCK = 2**20
# These three affect only speed.
FORMED_AT_ONCE = 128  # Up to this p, forming X'X is quicker than a search's passes over the data.
STRIP = 64  # The fewest rows to handle at once.
SPARSE_PRODUCT = 4  # A product reads only the rows that it needs, if they are at most one in this many.


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A read-only view."""
    view = array.view()
    view.setflags(write=False)
    return view


class Covariance(ArrayLikeMatrix):
    """A symmetric `p` by `p` matrix that computes only what is read.

    ``S.diagonal()``, ``S.columns(indices)``, ``S.submatrix(indices)`` and ``S @ u`` read parts of it, and
    ``np.asarray(S)`` gives a copy of all of it. Whatever else works on an array works on `S`, and reads all of
    it too. Assigning to entries changes this object alone, and ``S -= A`` binds the name to a new array.

    Attributes
    ----------
    p : int
        The number of variables.
    n : int or None
        The number of observations, where it is known.
    names : tuple or None
        The column labels of a DataFrame, in their order.
    """

    # Whether a few rows cost less than a product with a full vector.
    _rows_are_cheap = False

    def __init__(self, diagonal: Floats, n: int | None, names: tuple[Any, ...] | None = None) -> None:
        self.p, self.n, self.names = diagonal.size, n, names
        self._diagonal = frozen(diagonal)
        self._matrix: Floats | None = None
        self._kept: dict[int, Floats] = {}

    def _rows(self, indices: Indices) -> Floats:
        """A new array of these rows, while the whole matrix has not been formed."""
        raise NotImplementedError

    def _factor(self, indices: Indices | slice) -> Floats:
        """Some F for which F'F is the submatrix on `indices`."""
        raise NotImplementedError

    def _block(self, indices: Indices | slice) -> Floats:
        """A new array of this submatrix, while the whole matrix has not been formed."""
        factor = self._factor(indices)
        return factor.T @ factor

    def _times(self, u: Floats) -> Floats:
        factor = self._factor(slice(None))
        return ((factor @ u).T @ factor).T

    def ceiling(self, s: int, outside: Indices) -> float:
        """A variance that no `s` variables `outside` these exceed, if one is known without reading them."""
        return np.inf

    @property
    def is_stored(self) -> bool:
        """Whether the whole matrix is in memory."""
        return self._matrix is not None

    @property
    def is_small(self) -> bool:
        """Whether the whole matrix fits in one temporary block."""
        return self.p**2 <= BLOCK

    def diagonal(self, *arguments: Any, **options: Any) -> Floats:
        """The `p` variances, read-only."""
        if self._lent or arguments or options:
            return self.matrix().diagonal(*arguments, **options)
        return self._diagonal

    def columns(self, indices: ArrayLike) -> Floats:
        """The columns at `indices`, as a new `p` by k array."""
        indices = self.checked(indices)
        return self.matrix()[:, indices] if self._lent else self.rows(indices).T

    def submatrix(self, indices: ArrayLike) -> Floats:
        """The k by k covariance of the variables at `indices`."""
        indices = self.checked(indices)
        check_memory(indices.size**2, f"the submatrix on {indices.size:,} indices", "ask for fewer")
        return self.block(indices)

    def block(self, indices: Indices) -> Floats:
        """:meth:`submatrix` for inner loops: `indices` is not checked."""
        if self._matrix is not None:
            return self._matrix[indices[:, None], indices]
        return self._block(indices)

    def rows(self, indices: Indices) -> Floats:
        """:meth:`columns` transposed, for inner loops: `indices` is not checked."""
        check_memory(indices.size * self.p, f"{indices.size:,} columns of length {self.p:,}", "ask for fewer")
        if self._matrix is not None:
            return self._matrix[indices]
        # A search asks for much the same rows again and again, so the latest are kept.
        wanted, kept = indices.tolist(), self._kept
        room = max(2 * len(wanted), 2 * BLOCK // self.p)
        if missing := [j for j in wanted if j not in kept]:
            if len(kept) + len(missing) > room:
                kept = {j: kept[j].copy() for j in wanted if j in kept}
            self._kept = kept = kept | dict(zip(missing, self._rows(np.array(missing, np.intp)), strict=True))
        return np.array([kept[j] for j in wanted]).reshape(-1, self.p)

    def expect_full_reading(self) -> None:
        """Get ready to give every entry, in the cheapest way, or refuse before any work is done."""
        if self.is_small:
            self.matrix()
        elif not self.is_stored:
            self._times(np.ones(self.p))

    def row_blocks(self, wanted: Indices | None = None) -> Iterator[tuple[Indices, Floats]]:
        """Every row, or each one `wanted`, a new block at a time, with its indices."""
        self.expect_full_reading()
        step, wanted = max(STRIP, BLOCK // self.p), np.arange(self.p) if wanted is None else wanted
        for first in range(0, wanted.size, step):
            indices = wanted[first : first + step]
            yield indices, self._rows(indices) if self._matrix is None else self._matrix[indices]

    def times(self, u: Floats) -> Floats:
        """``S @ u`` for inner loops: `u` is not checked."""
        used = np.flatnonzero(u if u.ndim == 1 else u.any(axis=1))
        if SPARSE_PRODUCT * used.size <= self.p and (self._matrix is not None or self._rows_are_cheap):
            return self.rows(used).T @ u[used]
        return self._times(u) if self._matrix is None else self._matrix @ u

    def matrix(self) -> Floats:
        """The whole matrix, read-only. It is kept, and serves every later request."""
        if self._matrix is None:
            check_memory(
                3 * self.p**2,
                f"forming the whole {self.p:,} by {self.p:,} covariance",
                "read S.diagonal() and S.columns(indices), as truncated_power does",
            )
            matrix = self._block(slice(None))
            np.fill_diagonal(matrix, self._diagonal)
            self._matrix = frozen(matrix)
        return self._matrix

    def __matmul__(self, u: Any) -> Any:
        if self._lent or np.ndim(u) > 2 or np.iscomplexobj(u) or hasattr(u, "toarray"):
            return self.matrix() @ u
        u = in_order("u", u, self.names)
        if u.ndim == 0 or len(u) != self.p:
            raise ValueError(f"u must have length p={self.p} in S @ u, got shape {u.shape}")
        return self.times(u)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(p={self.p}, n={self.n})"

    def checked(self, indices: ArrayLike, name: str = "indices") -> Indices:
        """The places that a list of indices, a list of the columns' names or a mask stands for."""
        array = np.atleast_1d(list(indices) if isinstance(indices, set | frozenset) else indices)
        if array.dtype.kind in "UO" and any(isinstance(entry, str) for entry in array.flat):
            return np.array([self._place_of(label, name) for label in array.ravel().tolist()], np.intp)
        if array.dtype == bool and array.shape == (self.p,):
            return np.flatnonzero(in_order(name, indices, self.names))
        values = reals(name, array)
        if array.dtype == bool or values.ndim != 1 or (values != np.floor(values)).any():
            raise ValueError(f"{name} must be a list of whole numbers or a mask of length {self.p}")
        if (bad := (values < -self.p) | (values >= self.p)).any():
            raise ValueError(f"{name} must be below p={self.p}, got {values[bad][0]:.0f}")
        return values.astype(np.intp) % self.p

    def _place_of(self, label: object, name: str) -> int:
        if self.names is None:
            raise ValueError(f"{name} holds the name {label!r}, but only a DataFrame's covariance has names")
        if (found := self.names.count(label)) != 1:
            raise ValueError(f"{name} holds {label!r}, which names {found or 'none'} of the columns")
        return self.names.index(label)


class MatrixCovariance(Covariance):
    """A symmetric matrix that is already in memory. The constructor checks nothing."""

    def __init__(self, matrix: Floats, n: int | None = None, names: tuple[Any, ...] | None = None) -> None:
        super().__init__(matrix.diagonal().copy(), n, names)
        self._matrix = frozen(matrix)


class DataCovariance(Covariance):
    """F'F for an `n` by `p` array F, which holds the data divided by the root of `n`."""

    def __init__(self, factor: Floats, names: tuple[Any, ...] | None = None) -> None:
        super().__init__(np.einsum("ij,ij->j", factor, factor), len(factor), names)
        self._data = factor

    def _rows(self, indices: Indices) -> Floats:
        return self.matrix()[indices] if self.p <= FORMED_AT_ONCE else self._factor(indices).T @ self._data

    def _factor(self, indices: Indices | slice) -> Floats:
        return self._data[:, indices]


def observations(S: Covariance, n: int | None) -> int:
    """The sample size: `n` if it is given, and otherwise what `S` knows."""
    if n is not None:
        return count("n", n)
    if S.n is None:
        raise ValueError("n is needed, as a plain matrix does not know its sample size; pass n=")
    return S.n
