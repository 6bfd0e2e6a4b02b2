"""Gives each chapter a notebook to download, with its numbers and references filled in, and the package."""

import ast
import shutil
import sys
import tomllib
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from minimax_spca.display.exercises.code import CodeExercise
from minimax_spca.display.exercises.notebook import CHAPTER_CELL
from minimax_spca.display.exercises.question import Question

from .frontend import data_script
from .plain_markdown import Writer, inline
from .questions import executed_notebook, questions_on
from .slots import renewable_boxes, statement_of, unfilled
from .tools import run_tool

_FOLDED = {"hide-input", "remove-input", "hide-cell"}
_WHEEL_FOLDER = "_package"
_PREFACE = """\
*From the book* Minimax Rates for Sparse PCA. This notebook needs Python 3.11 or later and the book's package.
Download `{wheel}` from the menu that gave you the notebook (it is the file `{folder}/{wheel}` of the book's
site), put it in the notebook's folder, and run these commands there, best in a virtual environment:

```sh
python -m pip install "./{wheel}[notebooks]"
python -m jupyterlab
```

Then open the notebook and choose Run All Cells. If you are in Jupyter already, run
`%pip install "./{wheel}[notebooks]"` in a cell instead, and restart the kernel."""


def _numbers(app: Sphinx, page: str, doctree: nodes.document) -> dict[str, str]:
    numbers = {name: n for kind in app.env.toc_fignumbers.get(page, {}).values() for name, n in kind.items()}
    top = doctree.next_node(nodes.section)["ids"][0]
    numbers |= {anchor[1:] or top: n for anchor, n in app.env.toc_secnumbers.get(page, {}).items()}
    return {name: ".".join(map(str, number)) for name, number in numbers.items()}


def _works_cited(doctree: nodes.document) -> list[str]:
    links = (
        link for link in doctree.findall(nodes.reference) if "references.html#" in link.get("refuri", "")
    )
    works = sorted({"- " + inline(nodes.Text(link["reftitle"])) for link in links if "reftitle" in link})
    return ["## Works cited", "\n".join(works)] if works else []


def _calling(source: str, call: str) -> str:
    """A cell's `source` with a method called on what it shows."""
    shown = ast.parse(source).body[-1]
    lines = source.splitlines()[: shown.end_lineno]
    lines[-1] = f"{lines[-1].encode()[: shown.end_col_offset].decode()}.{call}"
    return "\n".join(lines)


def _exercise_cells(source: str, exercise: CodeExercise) -> tuple[str, list[nbformat.NotebookNode]]:
    """For a cell that shows an editor: what it runs instead, and the reader's cell and the check that follow."""
    shown = ast.parse(source).body[-1]
    if exercise.checks and not isinstance(getattr(shown, "value", None), ast.Name):
        raise SphinxError(f"a code exercise needs a name, alone on its cell's last line:\n{source}")
    # With this tag, Run All goes on past an error in the reader's code.
    cells = [new_code_cell(exercise.starter, id=exercise.cell_id, metadata={"tags": ["raises-exception"]})]
    if exercise.checks:
        check = f"# The check sees your own names, np and ms, and none of the chapter's.\n{ast.unparse(shown)}.check()"
        cells.append(new_code_cell(check, id=f"{exercise.cell_id}-check"))
    return _calling(source, "begin()"), cells


def _wordings(writer: Writer, doctree: nodes.document) -> dict[int, str]:
    """For each cell that offers new numbers, the call that gives it the statement and solution to fill in."""
    calls = {}
    for box, solution in renewable_boxes(doctree):
        statement, worked = (
            "\n\n".join(
                text for part in parts for text in writer.blocks(unfilled(part), 0) if isinstance(text, str)
            )
            for parts in (statement_of(box), solution[-1].children)
        )
        calls[box["question_cell"]] = f"worded(\n    {statement!r},\n    {worked!r},\n)"
    return calls


def _code_cells(
    executed: nbformat.NotebookNode, questions: list[Question], wording: str | None, cell_id: str
) -> list[nbformat.NotebookNode]:
    source = _calling(executed.source, wording) if wording else executed.source
    following: list[nbformat.NotebookNode] = []
    for question in questions:
        if isinstance(question, CodeExercise):
            source, following = _exercise_cells(source, question)
    folded = _FOLDED.intersection(executed.metadata.get("tags", ()))
    metadata = {"jupyter": {"source_hidden": True}} if folded else {}
    return [new_code_cell(source, id=cell_id, metadata=metadata), *following]


def notebook(app: Sphinx, page: str, doctree: nodes.document) -> nbformat.NotebookNode:
    source, questions = executed_notebook(app.env, page), questions_on(app.env, page)
    writer = Writer(_numbers(app, page, doctree))
    title, *blocks = writer.blocks(doctree)
    wordings = _wordings(writer, doctree)
    preface = _PREFACE.format(wheel=app.config.package_wheel, folder=_WHEEL_FOLDER)
    cells: list[nbformat.NotebookNode] = []
    for is_text, run in groupby(
        [title, preface, *blocks, *_works_cited(doctree)], lambda b: isinstance(b, str)
    ):
        # No id is random, so that two builds agree.
        if is_text:
            cells.append(new_markdown_cell("\n\n".join(map(str, run)), id=f"{CHAPTER_CELL}{len(cells)}"))
            continue
        for index in map(int, run):
            cells += _code_cells(
                source.cells[index], questions[index], wordings.get(index), f"{CHAPTER_CELL}{len(cells)}"
            )
    return new_notebook(cells=cells, metadata={"kernelspec": source.metadata.kernelspec})


def build_wheel(project: Path, folder: Path) -> None:
    """Leave the project's wheel alone in `folder`. Hatchling needs no network, and fixes every date in it."""
    shutil.rmtree(folder, ignore_errors=True)
    command = (sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", folder)
    run_tool("build the package's wheel", *command, folder=project)


def _ship_wheel(app: Sphinx) -> None:
    if app.builder.format == "html":
        build_wheel(Path(app.srcdir), Path(app.outdir, _WHEEL_FOLDER))


def _offer_notebook(app: Sphinx, page: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None or not any("exec_count" in cell for cell in doctree.findall(nodes.container)):
        return
    target = Path(app.outdir, "_sources", f"{page}.ipynb")
    target.parent.mkdir(parents=True, exist_ok=True)
    text = nbformat.writes(notebook(app, page, doctree)) + "\n"
    target.write_bytes(text.encode())
    # The same again for book/scripts/download.js, which cannot read the file from file://.
    Path(f"{target}.js").write_bytes(data_script(text))
    app.add_js_file("download.js", loading_method="defer")
    context["ipynb_source"] = f"{page}.ipynb"


def _offer_wheel(app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: Any) -> None:
    if "ipynb_source" not in context:
        return
    (menu,) = (group for group in context["header_buttons"] if group["label"] == "download-buttons")
    button = {
        "type": "link",
        "url": context["pathto"](f"{_WHEEL_FOLDER}/{app.config.package_wheel}", 1),
        "text": ".whl",
        "icon": "fas fa-box",
        "tooltip": "Download the package that the notebook needs",
        "label": "download-wheel-button",
    }
    menu["buttons"].insert(1, button)


def setup(app: Sphinx) -> dict[str, Any]:
    version = tomllib.loads(Path(app.srcdir, "pyproject.toml").read_text("utf-8"))["project"]["version"]
    app.add_config_value("package_wheel", f"minimax_spca-{version}-py3-none-any.whl", "html")
    app.connect("builder-inited", _ship_wheel)
    # The theme makes its download menu between these two.
    app.connect("html-page-context", _offer_notebook, priority=500)
    app.connect("html-page-context", _offer_wheel, priority=502)
    return {"parallel_read_safe": True}
