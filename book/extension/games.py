"""Gives the games' script to the pages that have a game."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from .frontend import generated, node_modules
from .tools import bundle


def _build(app: Sphinx) -> None:
    if app.builder.format == "html":
        bundle(node_modules(app).parent, "games/main.js", Path(generated(app), "_static", "games.js"))


def _add_script(app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: Any) -> None:
    if '<div class="game">' in context.get("body", ""):
        app.add_js_file("games.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _build)
    app.connect("html-page-context", _add_script, priority=400)
    return {"parallel_read_safe": True}
