"""Writes the instances of each exercise with new numbers, typeset, as a script that a page loads when it needs one."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any
from zlib import crc32

from sphinx.application import Sphinx

from minimax_spca.display.exercises.renewal import Renewable
from minimax_spca.display.exercises.slots import fill
from minimax_spca.display.text import rich

from .exercises import exercises_on
from .frontend import data_script, node_modules
from .katex import typeset
from .slots import templates_on

FOLDER = "_instances"
_BETWEEN = "\0"  # Parts the pieces while they are typeset together.


def typeset_all(app: Sphinx, pieces: Iterable[str], page: str) -> dict[str, str]:
    """Each piece of markup with its formulas set, in one run of Node."""
    pending = sorted(set(pieces))
    done = typeset(_BETWEEN.join(pending), node_modules(app), page).split(_BETWEEN)
    return dict(zip(pending, done, strict=False))


def write_script(site: Path, path: str, data: object) -> str:
    """Write `data` for a page to load. Its address is returned, and changes with it, so no cache holds a stale one."""
    script = data_script(data)
    (site / path).parent.mkdir(exist_ok=True)
    (site / path).write_bytes(script)
    return f"{path}?v={crc32(script):08x}"


def _markup(text: str) -> str:
    if text.startswith("$$"):
        return f'<span class="tex display">\\({escape(text.strip("$"))}\\)</span>'
    return rich(text)


def _pieces(question: Renewable, templates: list[str]) -> list[list[str]]:
    """For each instance, the markup of its question and then of each slot."""
    return [
        [instance.question.html(), *(_markup(fill(template, instance.values)) for template in templates)]
        for instance in question.instances
    ]


def _write_instances(app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: Any) -> None:
    templates = templates_on(app.env, page)
    questions = {
        one.label: one.question
        for one in exercises_on(app.env, page)
        if one.label in templates and isinstance(one.question, Renewable)
    }
    if not questions:
        return
    pieces = {label: _pieces(question, templates[label]) for label, question in questions.items()}
    done = typeset_all(app, (piece for rows in pieces.values() for row in rows for piece in row), page)
    for label, question in questions.items():
        instances = [
            {
                "name": instance.name,
                "answer": instance.values["answer"],
                "question": done[asked],
                "slots": [done[slot] for slot in slots],
            }
            for instance, (asked, *slots) in zip(question.instances, pieces[label], strict=True)
        ]
        address = context["content_root"] + write_script(Path(app.outdir), f"{FOLDER}/{label}.js", instances)
        context["body"] = context["body"].replace(
            f' id="{label}"', f' id="{label}" data-instances="{address}"'
        )


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-page-context", _write_instances)
    return {"parallel_read_safe": True}
