"""Argument checks. Each error names the argument and the cause."""

import math
import sys
from collections.abc import Collection, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._memory import check_memory

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Seed: TypeAlias = int | np.random.Generator | np.random.SeedSequence | None

# Past this a float no longer holds every whole number.
LARGEST_COUNT = 2**53
# About how many arrays of its result's size a formula holds at once.
_TEMPORARIES = 6


def _first(values: Floats, bad: Any) -> str:
    return f"{values[bad].flat[0]:.15g}"


def _place(table: Any, array: NDArray[Any], flat_index: int) -> str:
    """Where an entry lies, as words to follow its value."""
    if array.ndim != 2:
        return f" at position {flat_index}" if array.ndim == 1 else ""
    row, column = divmod(flat_index, array.shape[1])
    return f" in column {(labels(table) or range(array.shape[1]))[column]!r}, row {row}"


def labels(table: object) -> tuple[Any, ...] | None:
    """The column labels of a DataFrame."""
    return tuple(table.columns) if hasattr(table, "dtypes") and hasattr(table, "columns") else None


def _refuse_hidden_meaning(name: str, value: Any) -> None:
    """Masks and categories vanish when NumPy converts them, and leave numbers that look sound."""
    for part in value if isinstance(value, list | tuple) else [value]:
        if hasattr(part, "mask") and np.ma.is_masked(part):
            raise ValueError(f"{name} has masked entries; drop or fill them first")
    columns = labels(value)
    for column, kind in (
        zip(columns, value.dtypes, strict=True) if columns else [(None, getattr(value, "dtype", 0))]
    ):
        if hasattr(kind, "categories"):
            where = f" in column {column!r}" if columns else ""
            raise ValueError(f"{name} holds categories{where}, not measurements; drop or convert them first")


def reals(name: str, value: ArrayLike) -> Floats:
    """Finite real numbers as float64, in the shape given. May share memory with `value`."""
    if type(value) is not np.ndarray:
        _refuse_hidden_meaning(name, value)
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must hold real numbers in rows of equal length, got {value!r:.60}"
        ) from None
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real  # np.linalg.eig gives real eigenvectors in this form.
    if array.dtype.kind not in "biuf":
        # One piece of text in a list turns every entry into text, so the search goes back to the list.
        for index, entry in enumerate(np.asarray(value, dtype=object).flat):
            if array.dtype.kind in "mM" or not isinstance(entry, Real | Decimal | np.bool_):
                where = _place(value, array, index)
                raise ValueError(f"{name} must hold real numbers{where}, got {entry!r:.60}")
    try:
        array = array.astype(np.float64, copy=False)
    except OverflowError:
        raise ValueError(f"{name} must hold real numbers below 1e308") from None
    if not (finite := np.isfinite(array)).all():
        index = int(finite.argmin())
        cause = "NaN" if np.isnan(array.flat[index]) else "infinity"
        raise ValueError(
            f"{name} must be finite, but it holds {cause}{_place(value, array, index)}; "
            "drop or replace such values first"
        )
    return array


def index_of(vector: Any) -> list[Any] | None:
    """The labels along a pandas Series, or along a DataFrame's single row or column."""
    axes = getattr(vector, "axes", None) if hasattr(vector, "iloc") else None
    return None if axes is None else list(max(axes, key=len))


def in_order(name: str, vector: Any, order: Sequence[Any] | None = None) -> Floats:
    """:func:`reals`, with a Series put back into `order`, or else into 0, 1, 2, …, if it was shuffled from that."""
    array, index = reals(name, vector), index_of(vector)
    if index is not None and array.size == len(index):
        where = {label: place for place, label in enumerate(index)}
        for wanted in (order or (), range(array.size)):
            if len(wanted) == len(where) == array.size and where.keys() == set(wanted):
                return array.ravel()[[where[label] for label in wanted]].reshape(array.shape)
    return array


def _is_one_number(value: Any, least: float, most: float) -> bool:
    """The usual case, for which NumPy's checks would cost several times the formula that follows."""
    if isinstance(value, np.ndarray) and value.shape == () and value.dtype == np.float64:
        value = value[()]
    return isinstance(value, int | float) and least <= value <= most


def positives(name: str, value: Any) -> Floats:
    if _is_one_number(value, sys.float_info.min, sys.float_info.max):
        return np.array(float(value))
    array = reals(name, value)
    if (bad := array <= 0).any():
        raise ValueError(f"{name} must be positive, got {_first(array, bad)}")
    return array


def non_negatives(name: str, value: ArrayLike) -> Floats:
    array = reals(name, value)
    if (bad := array < 0).any():
        raise ValueError(f"{name} must not be negative, got {_first(array, bad)}")
    return array


def counts(name: str, value: Any, least: int = 1) -> Floats:
    """Whole numbers, kept as floats because NumPy's integers have 32 bits in the browser."""
    if _is_one_number(value, least, LARGEST_COUNT) and value % 1 == 0:
        return np.array(float(value))
    array = reals(name, value)
    if (bad := array != np.floor(array)).any():
        raise ValueError(f"{name} must be a whole number, got {_first(array, bad)}")
    if (bad := array < least).any():
        raise ValueError(f"{name} must be at least {least}, got {_first(array, bad)}")
    if (bad := array > LARGEST_COUNT).any():
        raise ValueError(f"{name} must be at most 2**53, got {_first(array, bad)}")
    return array


def single(name: str, array: Floats) -> float:
    if array.ndim:
        raise ValueError(f"{name} must be one number, got an array of shape {array.shape}")
    return float(array)


def positive(name: str, value: ArrayLike) -> float:
    return single(name, positives(name, value))


def count(name: str, value: ArrayLike, least: int = 1, most: int = LARGEST_COUNT) -> int:
    if type(value) is int and least <= value <= most:
        return value  # The usual case, and in the inner loop of every simulation.
    if (number := int(single(name, counts(name, value, least)))) > most:
        raise ValueError(f"{name} must be at most {most:,}, got {number:,}")
    return number


def broadcast(**arrays: Floats) -> tuple[Floats, ...]:
    if not any(np.ndim(array) for array in arrays.values()):
        return tuple(map(np.asarray, arrays.values()))
    try:
        views = tuple(np.broadcast_arrays(*arrays.values()))
    except ValueError:
        raise ValueError(f"the arguments have mismatched lengths: {_shapes(arrays)}") from None
    if views[0].ndim:
        size = math.prod(views[0].shape)
        check_memory(
            _TEMPORARIES * size, f"{size:,} values, as {_shapes(arrays)},", "ask for fewer at a time"
        )
    return views


def _shapes(arrays: dict[str, Floats]) -> str:
    return ", ".join(f"{name} has shape {a.shape}" for name, a in arrays.items() if a.ndim)


def check_sparsity(p: ArrayLike, s: ArrayLike) -> None:
    """Refuse s > p, for counts that broadcast."""
    if (bad := np.greater(np.asarray(s), np.asarray(p))).any():
        p, s = np.broadcast_arrays(p, s)
        raise ValueError(f"s must be at most p, got s={_first(s, bad)} and p={_first(p, bad)}")


def unit_vector(name: str, value: ArrayLike, order: Sequence[Any] | None = None) -> Floats:
    """A new unit vector along `value`. A single row or column counts as a vector."""
    array = in_order(name, value, order)
    if array.ndim == 0 or array.size == 0 or array.size != max(array.shape):
        raise ValueError(f"{name} must be a vector, got shape {array.shape}")
    largest = np.abs(array).max()
    if largest == 0:
        raise ValueError(f"{name} is the zero vector, which spans no line")
    array = array.ravel() / largest  # So that the squares neither overflow nor vanish.
    return array / np.sqrt(array @ array)


def choice(name: str, value: object, options: Collection[str]) -> str:
    """One of `options`, whatever the case, and with a hyphen or space for an underscore."""
    key = "_".join(str(value).lower().replace("-", " ").replace("–", " ").split())
    if key not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, got {value!r}")
    return key


def generator(rng: Seed) -> np.random.Generator:
    given: Any = rng
    try:
        whole = isinstance(given, float | np.floating) and given.is_integer()
        return np.random.default_rng(int(given) if whole else given)
    except (TypeError, ValueError):
        raise ValueError(f"rng must be a non-negative integer, a Generator or None, got {rng!r}") from None


def plain(array: NDArray[Any]) -> Any:
    """A Python number for scalar arguments, and the array otherwise."""
    return array if np.ndim(array) else np.asarray(array).item()
