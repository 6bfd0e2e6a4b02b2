"""The notebooks that a reader downloads, run outside the checkout."""

import json
import os
import re
import subprocess
import sys
import time
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from book.extension.downloads import build_wheel
from minimax_spca.display.output import BOOK_VARIABLE
from tests.book.driving import NOTEBOOKS, ROOT
from tests.book.exercise_sources import of_kind

WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(autouse=True)
def _outside_the_build(monkeypatch):
    monkeypatch.delenv(BOOK_VARIABLE, raising=False)


@pytest.mark.long
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_downloaded_notebook_runs_from_top_to_bottom(site, tmp_path, name):
    assert f"_sources/{name}.ipynb" in (site / f"{name}.html").read_text("utf-8")
    notebook = nbformat.read(site / "_sources" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.findall(
        r"\{(?:eval|prf:\w+|cite:\w|numref|exercise[\w-]*|solution[\w-]*|admonition)\}", prose
    )
    # Each exercise's cell and check run three times: as they are, solved, and emptied.
    exercises = [source.code() for source in of_kind("code") if source.page == name]
    for exercise in exercises:
        at = [cell.id for cell in notebook.cells].index(exercise.cell_id)
        starter, check = notebook.cells[at : at + 2]
        assert starter.source == exercise.starter
        spoiling = "\ntyped_answer = multiple_choice = right = wrong = num = None"
        again = [exercise.solution + spoiling, check.source, notebook.cells[at - 1].source, check.source]
        notebook.cells[at + 2 : at + 2] = map(nbformat.v4.new_code_cell, again)
    verdicts = []

    def note_verdict(cell, **_):
        if cell.source.endswith(".check()"):
            verdicts.append(cell.outputs[0].data["text/plain"])

    NotebookClient(
        notebook,
        on_cell_executed=note_verdict,
        resources={"metadata": {"path": tmp_path}},
        store_widget_state=False,
    ).execute()
    assert ["Correct" in verdict for verdict in verdicts] == [False, True, False] * len(exercises), verdicts
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert [o for o in cell.outputs if o.get("name") == "stderr" or o.output_type == "error"] == []
        if "plot(sizes" in cell.source and "playground(" not in cell.source:
            assert any("<svg" in output.get("data", {}).get("text/html", "") for output in cell.outputs)
        if "@explorer" in cell.source:
            assert any(WIDGET in output.get("data", {}) for output in cell.outputs)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_no_chapter_imports_the_toolchain(name):
    source = (ROOT / f"{name}.md").read_text("utf-8")
    assert not re.findall(
        r"^\s*(?:from|import) \S*(?:sphinx|myst|jupyter_book|docutils)", source, re.MULTILINE
    )


@pytest.mark.parametrize("from_file", [False, True])
def test_the_menu_gives_the_notebook_and_the_wheel_that_it_names(site, open_page, from_file):
    page = open_page("notebooks/01_model", from_file=from_file)

    def download(kind):
        page.get_by_role("button", name="Download this page").click()
        with page.expect_download() as started:
            page.get_by_role("link", name=kind).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    name, notebook = download(".ipynb")
    assert (name, notebook) == ("01_model.ipynb", (site / "_sources/notebooks" / name).read_bytes())
    name, wheel = download(".whl")
    assert wheel == (site / "_package" / name).read_bytes()
    first_cell = nbformat.reads(notebook.decode(), as_version=4).cells[0].source
    assert set(re.findall(r"pip install ([^`\n]*)", first_cell)) == {f'"./{name}[notebooks]"'}


def test_the_wheel_is_the_package_as_it_is_now_and_two_builds_agree(site, tmp_path):
    (shipped,) = (site / "_package").iterdir()
    build_wheel(ROOT, tmp_path / "again")
    assert shipped.read_bytes() == (tmp_path / "again" / shipped.name).read_bytes()
    with ZipFile(shipped) as wheel:
        for name in ("minimax_spca/display/figures.css", "minimax_spca/display/exercises/notebook.py"):
            assert wheel.read(name) == (ROOT / "src" / name).read_bytes()


@pytest.fixture
def jupyterlab(tmp_path):
    """The address of a JupyterLab on loopback that asks nothing of the outside, serving `tmp_path`."""
    private = {f"JUPYTER_{kind}_DIR": str(tmp_path / f".{kind}") for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--LabApp.news_url="),
        *(
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            "--LabApp.expose_app_in_browser=True",
        ),
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | private, stderr=subprocess.DEVNULL) as lab:
        try:
            while not list(tmp_path.glob(".RUNTIME/jpserver-*-open.html")):
                assert lab.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            info = json.loads(next(tmp_path.glob(".RUNTIME/jpserver-*.json")).read_text("utf-8"))
            yield f"{info['url']}doc/tree/chapter.ipynb?token={info['token']}"
        finally:
            lab.terminate()


IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
# Its second frame waits for a file, so that the test decides how slow it is.
SLOW_FIGURE = """
import os, time
from minimax_spca.display import Axis, Frame, Panel, Points, Slider, explorer

@explorer(Slider("lam", [1, 2], start=1), panels=Panel(Axis("x", 0, 3), Axis("y", 0, 3)), alt="A point.")
def slow(lam):
    while lam == 2 and not os.path.exists("go"):
        time.sleep(0.05)
    return Frame([Points(lam, lam, "truth")], readout={"patience": 111 * lam})

slow
"""


@pytest.mark.long
def test_a_notebook_is_worked_saved_and_reopened_in_jupyterlab(site, tmp_path, jupyterlab, open_page):
    notebook = nbformat.read(site / "_sources/notebooks/01_model.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(SLOW_FIGURE))
    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    exercise = next(source.code() for source in of_kind("code") if source.page == "notebooks/01_model")
    at = [cell.id for cell in notebook.cells].index(exercise.cell_id)
    # Every cell is kept in the page, and not only those in view.
    settings = tmp_path / ".CONFIG/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    page = open_page(jupyterlab, viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(60_000)

    def command(name):
        page.wait_for_function(IDLE)
        page.evaluate(
            "name => jupyterapp.restored.then(() => jupyterapp.commands.execute(name)).then(() => {})", name
        )

    def write_and_run(source):
        mine.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(source)
        page.keyboard.press("Shift+Enter")

    command("notebook:run-all-cells")
    cloud = page.locator(".plot", has_text="first coordinate")
    before = cloud.locator(".ink").first.get_attribute("d")
    cloud.locator(".noUi-handle").first.press("End")
    cloud.get_by_text("0.00250").wait_for()  # (1 + λ) / (λ² n) at λ = 2 and n = 300
    assert cloud.locator(".ink").first.get_attribute("d").count("m") == 10 * before.count("m")
    strength = cloud.locator("input[type=text]").last
    strength.fill("0,7")
    strength.press("Enter")
    cloud.get_by_text("0.0116").wait_for()
    strength.fill("-1")
    strength.press("Enter")
    cloud.get_by_text("lam must be positive").wait_for()
    expect(strength).to_have_value("0.7")

    slow = page.locator(".plot", has_text="patience")
    expect(slow).not_to_contain_text("Computing")
    slow.locator(".noUi-handle").press("End")
    expect(slow).to_contain_text("Computing")
    expect(slow.locator(".readout")).to_have_css("opacity", "0.25")
    (tmp_path / "go").touch()
    slow.get_by_text("222").wait_for()
    expect(slow).not_to_contain_text("Computing")
    expect(slow.locator(".readout")).to_have_css("opacity", "1")

    typed = page.locator(".jp-Cell", has=page.get_by_placeholder("a number")).first
    field, said = typed.get_by_placeholder("a number"), typed.locator(".spca-exercise [role=status]")
    field.press_sequentially("12345\n")
    expect(said).to_contain_text("Read as 12345.")
    page.wait_for_timeout(1100)  # Until then, a keystroke counts as one that Enter overtook.
    field.press("6")
    expect(said).to_have_count(0)
    field.press("Enter")
    expect(said).to_contain_text("Read as 123456.")
    expect(typed.get_by_text("You answered")).to_be_hidden()

    formula = page.locator(".jp-Cell", has=page.get_by_placeholder("type lam"))
    formula.get_by_placeholder("type lam").press_sequentially("2 + 2/(1+lambda)\n")
    expect(formula.locator(".spca-exercise [role=status]")).to_contain_text("Read as 2 + 2/(1 + λ). Correct.")
    expect(formula.locator("mjx-mfrac")).to_be_visible()

    mine, check = (page.locator(".jp-Notebook .jp-Cell").nth(index) for index in (at, at + 1))
    verdict = check.locator(".jp-OutputArea")
    for source, words in (
        ("1 +", "raised an error"),
        ("pass", "does not define"),
        (exercise.solution, "Correct"),
    ):
        write_and_run(source)
        expect(verdict).to_contain_text("Your code has changed")
        page.keyboard.press("Shift+Enter")
        verdict.get_by_text(words).wait_for()

    command("docmanager:save")
    assert nbformat.read(tmp_path / "chapter.ipynb", as_version=4).cells[at].source == exercise.solution
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    page.get_by_text("You answered 123456").wait_for()
    expect(verdict).to_contain_text("Correct")
    command("notebook:run-all-cells")
    expect(page.locator(".plot", has_text="patience")).to_contain_text("111")
    expect(verdict).to_contain_text("Correct")
    expect(field).to_have_value("123456")
    expect(said).to_contain_text("Read as 123456.")
    expect(mine.locator(".cm-line")).to_have_text(exercise.solution.splitlines())
    # JupyterLab's own console messages are not the book's affair.
    page.problems[:] = [problem for problem in page.problems if problem.startswith("request to")]
