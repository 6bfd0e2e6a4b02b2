"""Gives the pages previews, search, copying as TeX and the worksheet. Their data is made anew from all the pages of each build."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from .frontend import node_modules
from .previews import FOLDER, unmarked, write_previews
from .search_index import INDEX, SELECTORS, write_index
from .tools import bundle
from .worksheet import write_worksheet
from .written import TEX_CLOSE, TEX_OPEN, WrittenPage

# Sphinx's own search. It copies the scripts whether or not they are used.
_REPLACED = (
    "searchindex.js",
    "_static/searchtools.js",
    "_static/language_data.js",
    "_static/sphinx_highlight.js",
)


def bundle_scripts(book: Path, site: Path) -> None:
    constants = {"SELECTORS": SELECTORS, "PREVIEWS": FOLDER, "TEX_MARKS": [TEX_OPEN, TEX_CLOSE]}
    for name in ("reading", "search"):
        bundle(book, f"{name}/main.js", site / "_static" / f"{name}.js", "iife", **constants)


def write_data(site: Path, paths: Iterable[str]) -> dict[str, WrittenPage]:
    pages = {path: WrittenPage(path, unmarked((site / path).read_text("utf-8"))) for path in paths}
    write_previews(site, pages)
    write_index(site, pages)
    return pages


def _start(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False
        bundle_scripts(node_modules(app).parent, Path(app.outdir))
        app.add_js_file("reading.js", loading_method="defer")


def _search_page(_app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {"search_index": INDEX}, "search.html"


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    write_worksheet(app, write_data(site, (f"{page}.html" for page in sorted(app.env.found_docs))))
    for name in _REPLACED:
        (site / name).unlink(missing_ok=True)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _start)
    app.connect("html-collect-pages", _search_page)
    app.connect("build-finished", _finish)
    return {"parallel_read_safe": True}
