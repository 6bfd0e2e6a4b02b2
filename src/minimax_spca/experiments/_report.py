"""The tables of :func:`assess`, for a screen and for a paper. All come from its records."""

from abc import ABC, abstractmethod
from html import escape
from typing import TYPE_CHECKING, Any

from ._worst_case.shapes import MATERIAL

if TYPE_CHECKING:
    from ..display import Table

SYMBOLS = {"n": "n", "p": "p", "s": "s", "lam": "λ"}
_TOO_SHORT = (
    f"† The search was too short to tell the hardest spikes apart: another may be over {MATERIAL:.0%} harder."
)


def _estimate(record: dict[str, Any], name: str, stderr: str = "") -> str:
    from ..display import plus_minus

    return "–" if record[name] is None else plus_minus(record[name], record[stderr or f"{name}_stderr"])


def _risk(record: dict[str, Any]) -> str:
    return _estimate(record, "worst_risk", "stderr") + " †" * record["search_too_short"]


def _bound(record: dict[str, Any]) -> str:
    from ..display import num

    return _estimate(record, "lower_bound") if record["lower_bound_stderr"] else num(record["lower_bound"])


def _shown(value: float) -> str:
    from ..display.text import round_number

    return round_number(value)


class Tabulated(ABC):
    @abstractmethod
    def to_records(self) -> list[dict[str, Any]]: ...

    def _varied(self) -> str | None:
        """The parameter that has a column of its own."""
        return None

    def _problem(self) -> str:
        first = self.to_records()[0]
        return ", ".join(
            f"{symbol} = {_shown(first[name])}" for name, symbol in SYMBOLS.items() if name != self._varied()
        )

    def _groups(self) -> list[tuple[dict[str, str], list[dict[str, Any]]]]:
        """The records of each problem, with the cell that tells it from the others."""
        groups: dict[float, list[dict[str, Any]]] = {}
        varied = self._varied()
        for record in self.to_records():
            groups.setdefault(record[varied or "n"], []).append(record)
        return [({SYMBOLS[varied]: _shown(key)} if varied else {}, rows) for key, rows in groups.items()]

    def _doubt(self) -> str:
        return _TOO_SHORT * any(record["search_too_short"] for record in self.to_records())

    def table(self) -> "Table":
        """A row for each method, and then the lower bound and the rate."""
        from ..display import Verbatim, num, table

        any_zero = any(record["zero_vectors"] for record in self.to_records())
        rows: list[dict[str, Any]] = []
        for lead, records in self._groups():
            rows += [
                lead
                | {
                    "method": Verbatim(" ".join(record["method"].split())),
                    "worst risk found": _risk(record),
                    "÷ rate": _estimate(record, "ratio_to_rate"),
                    "÷ bound": _estimate(record, "ratio_to_bound"),
                    "hardest spike": Verbatim(" ".join(record["hardest_spike"].split())),
                    "ms a fit": num(1000 * record["seconds_per_fit"], 2),
                }
                | ({"zero vectors": record["zero_vectors"]} if any_zero else {})
                for record in records
            ]
            first = records[0]
            floor = f"lower bound ({first['lower_bound_method']})"
            rows.append(lead | {"method": floor, "worst risk found": _bound(first)})
            rows.append(lead | {"method": "rate", "worst risk found": first["rate"]})
        return table(rows)

    def to_latex(self) -> str:
        """A table for a paper, which needs no package. Its caption gives the problem and the seed."""
        from ..display.latex import latex_table

        groups = self._groups()
        lead, records = groups[0]
        first, compared = records[0], len(records) > 1
        header = [*lead, "method", "worst risk found", "over the rate", "over the bound"]
        rows = []
        for lead, records in groups:
            for record in records:
                ratios = [_estimate(record, f"ratio_to_{base}") for base in ("rate", "bound")]
                gap = "" if record is records[0] else _estimate(record, "minus_first")
                rows.append([*lead.values(), record["method"], _risk(record), *ratios, *[gap] * compared])
            rows.append([*lead.values(), "lower bound", _bound(records[0]), *[""] * (2 + compared)])
        bounds = ", ".join(dict.fromkeys(records[0]["lower_bound_method"] for _, records in groups))
        caption = (
            f"Simulated worst risks at {self._problem()}, ± one standard error, from {first['replicates']} "
            f"replicates after a search with {first['search_replicates']}. Lower bound: {bounds}. "
            f"Seed {first['seed']}. {'Differences are paired. ' * compared}{self._doubt()}"
        )
        return latex_table([*header, *["minus the first"] * compared], rows, caption)

    def _advice(self) -> str:
        return f"{_TOO_SHORT} Raise search_replicates." if self._doubt() else ""

    def __repr__(self) -> str:
        return f"{self._problem()}\n{self.table()!r}\n{self._advice()}".rstrip()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        bundle = self.table()._repr_mimebundle_(**options)
        if advice := self._advice():
            bundle["text/html"] += f"<p>{escape(advice)}</p>"
            bundle["text/markdown"] += f"\n\n{advice}"
        return bundle
