"""Offers "Edit and run" under each visible code cell, and says beforehand if the page's Python cannot run it."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import PurePosixPath
from typing import Any
from zlib import crc32

from docutils import nodes
from sphinx.application import Sphinx

from minimax_spca.display.exercises.dependencies import DOWNLOADED_DATA, absent_libraries

from .frontend import generated, node_modules
from .questions import code_cells, executed_notebook, questions_on
from .tools import bundle

_LISTING = re.compile(r'<div class="cell_input[^>]*>.*?</pre></div>\s*</div>', re.DOTALL)
_LIBRARIES = {
    "scipy": "SciPy",
    "sklearn": "scikit-learn",
    "matplotlib": "Matplotlib",
    DOWNLOADED_DATA: "the expression data",
}


def _has_listing(cell: nodes.Element) -> bool:
    return any(part.get("nb_element") == "cell_code_source" for part in cell.findall(nodes.container))


def _in_exercise(node: nodes.Element | None) -> bool:
    return node is not None and (
        node.tagname.startswith(("exercise", "solution")) or _in_exercise(node.parent)
    )


def offer(sources: Sequence[str]) -> str:
    """The button of the last of these cells, and what it needs that the page lacks."""
    absent = " and ".join(_LIBRARIES.get(name, name) for name in absent_libraries(sources))
    needs = (
        absent
        and f'<span class="needs">Needs {escape(absent)}, so as written it runs only in Jupyter.</span>'
    )
    return f'<div class="offer">{needs}<button type="button" class="edit">Edit and run</button></div>'


def _add_buttons(app: Sphinx, page: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    listed = [cell for cell in code_cells(doctree) if _has_listing(cell)] if doctree else []
    questions = questions_on(app.env, page)
    offered = [
        cell["cell_index"]
        for cell in listed
        if not questions.get(cell["cell_index"]) and not _in_exercise(cell)
    ]
    if not offered:
        return
    start = f"cell:{PurePosixPath(page).name}:"
    sources, chapter, offers, seen = [], [], {}, Counter[str]()
    for index, cell in enumerate(executed_notebook(app.env, page).cells[: offered[-1] + 1]):
        if cell.cell_type != "code":
            continue
        sources.append(source := cell.source.strip())
        if index in offered:
            seen[source] += 1
            # The page holds a visible cell's source already.
            chapter.append({"label": f"{start}{crc32(source.encode()):08x}:{seen[source]}"})
            offers[index] = offer(sources)
        else:
            chapter.append({"source": source})
    following = (offers.get(cell["cell_index"], "") for cell in listed)
    data = json.dumps({"start": start, "chapter": chapter}).replace("<", "\\u003c")
    context["body"] = _LISTING.sub(lambda listing: listing[0] + next(following), context["body"])
    context["body"] += f'<script type="application/json" id="chapter-cells">{data}</script>'
    app.add_js_file("cells.js", loading_method="defer", priority=600)  # After editor.js.


def _bundle(app: Sphinx) -> None:
    if app.builder.format == "html":
        book = node_modules(app).parent
        bundle(book, "python/cells.js", generated(app) / "_static" / "cells.js")
        bundle(book, "python/katex.js", generated(app) / "_runtime" / "katex.js", "esm")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _bundle)
    app.connect("html-page-context", _add_buttons, priority=450)
    return {"parallel_read_safe": True}
