"""The book's exercises, from the records that its build keeps."""

import json
from dataclasses import dataclass
from functools import cache

from minimax_spca.display.exercises.kinds import from_record
from tests.book.driving import SITE

_RECORDS = SITE / "exercises.json"


@dataclass(frozen=True)
class Source:
    page: str
    label: str
    classes: tuple[str, ...]
    kind: str  # As in the page, except that a number is "typed". A proof has the kind of its checked step.
    hints: list[str]  # Their titles.
    question: dict | None

    def code(self):
        return from_record(self.question)


def _source(page, label, level, is_proof, kind, hints, question, **_):
    kind = "typed" if kind == "number" else kind
    return Source(page, label, (level, "proof") if is_proof else (level,), kind, hints, question)


# With no build there are none, and the tests that count them fail.
EXERCISES = [_source(**record) for record in json.loads(_RECORDS.read_bytes())] if _RECORDS.exists() else []


def of_kind(kind):
    """The kind "proof" gives every proof, whatever its checked step."""
    return [exercise for exercise in EXERCISES if kind in (exercise.kind, *exercise.classes)]


def pages_with(kind):
    return sorted({exercise.page for exercise in of_kind(kind)})


@cache
def example(kind):
    """One on the page that loads soonest, and no proof's step, as a proof keeps its progress in its own way."""
    return min(
        of_kind(kind), key=lambda one: ("proof" in one.classes, (SITE / f"{one.page}.html").stat().st_size)
    )
