"""The Sphinx extension that the book's build needs."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx

# A change to one of these parts runs every page again, as they act while a page is read.
_READING = (
    "execution",
    "examples",
    "proofs",
    "references",
    "questions",
    "exercises",
    "slots",
    "exercise_index",
    "figures",
)
# A change to one of these only writes the pages again.
_WRITING = (
    "frontend",
    "katex",
    "theme",
    "runtime",
    "instances",
    "cells",
    "downloads",
    "printing",
    "games",
    "proof_links",
    "reading",
)
# These take no part in the build.
_PROGRAMS = ("serve", "tex")
# At Python's default the collector walks the pages' million nodes again and again, and they are all in use.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def setup(app: "Sphinx") -> dict[str, Any]:
    from .execution import fingerprint

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for part in (*_READING, *_WRITING):
        app.setup_extension(f"{__name__}.{part}")
    reading = {Path(__file__).with_name(f"{part}.py") for part in _READING}
    programs = {Path(__file__).with_name(f"{name}.py") for name in _PROGRAMS}
    app.add_config_value("reading_fingerprint", fingerprint(reading), "env")
    app.add_config_value(
        "writing_fingerprint", fingerprint(set(Path(__file__).parent.glob("*.py")) - programs), "html"
    )
    return {"parallel_read_safe": True}
