"""Builds the exercises' scripts, and the Python that runs in the page, from pinned third-party files."""

from pathlib import Path
from shutil import copyfile
from typing import Any

from sphinx.application import Sphinx

from minimax_spca.display.exercises import formula_spelling, spelling
from minimax_spca.display.exercises.code import CodeExercise

from .archives import library_archives, package_archive
from .exercise_index import has_index
from .exercises import exercises_on
from .frontend import generated, node_modules
from .questions import questions_on
from .tools import bundle

_PYODIDE_SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
_PYODIDE_DATA = ("pyodide.asm.wasm", "pyodide-lock.json")


def _notices(modules: Path) -> str:
    """The packages' licences, which bundling strips from the scripts."""
    files = sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")])
    return "\n\n".join(f"{file.parent.relative_to(modules)}\n\n{file.read_text('utf-8')}" for file in files)


def _build(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    modules, static, runtime = node_modules(app), generated(app) / "_static", generated(app) / "_runtime"
    runtime.mkdir(exist_ok=True)
    for name in (*_PYODIDE_SCRIPTS, *_PYODIDE_DATA):
        copyfile(modules / "pyodide" / name, runtime / name)
    package = package_archive(runtime)
    standard, numpy = library_archives(runtime, modules / "pyodide", package)
    downloads = [standard, numpy, package, *(runtime / name for name in _PYODIDE_DATA)]
    files = {
        "standardLibrary": standard.name,
        "archives": [numpy.name, package.name],
        "bytes": sum(file.stat().st_size for file in downloads),
    }
    rules = {
        "asTyped": spelling.AS_TYPED,
        "normalised": spelling.NORMALISED,
        "functions": spelling.FUNCTIONS,
        "messages": spelling.MESSAGES,
    }
    book = modules.parent
    (static / "licences.txt").write_text(_notices(modules), "utf-8")
    bundle(
        book, "exercises/main.js", static / "exercises.js", SPELLING=rules, FORMULAS=formula_spelling.FOR_PAGE
    )
    bundle(book, "figures/main.js", static / "figures.js", SPELLING=rules)
    bundle(book, "download.js", static / "download.js")
    bundle(book, "python/main.js", static / "editor.js")
    bundle(book, "python/worker.js", runtime / "worker.js", "esm", RUNTIME=files)


def _add_scripts(app: Sphinx, page: str, *_: object) -> None:
    if exercises_on(app.env, page) or has_index(app.env, page):
        app.add_js_file("exercises.js", loading_method="defer")
    if any(isinstance(one, CodeExercise) for cell in questions_on(app.env, page).values() for one in cell):
        app.add_js_file("editor.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _build)
    app.connect("html-page-context", _add_scripts, priority=400)
    return {"parallel_read_safe": True}
