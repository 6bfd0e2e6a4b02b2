"""The Python in the page: code exercises and the playground."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import minimax_spca as ms
from tests.book.driving import ROOT, load_axe
from tests.book.exercise_sources import example, of_kind, pages_with
from tests.book.working import PATIENCE_MS, draft, editor, feedback, finish, printed, run, write

# Runs when the page is parsed, and before its deferred scripts.
GATHER = """document.addEventListener('readystatechange', () => {
  for (const [name, label] of %s) {
    const request = new XMLHttpRequest();
    request.open('GET', `../${name}.html`, false);
    request.send();
    const page = new DOMParser().parseFromString(request.responseText, 'text/html');
    document.querySelector('article').append(page.getElementById(label));
  }
}, {once: true})"""


def _with_every_code_exercise(tabs, name):
    exercises = json.dumps([[source.page, source.label] for source in of_kind("code")])
    page = tabs.open(name, init_script=GATHER % exercises)
    page.clock.install()
    return page


@pytest.fixture
def workshop(shared):
    """The playground, with the code exercises of the built chapters moved in, so that one Python serves them all."""
    return shared.get("notebooks/playground", _with_every_code_exercise)


@pytest.fixture
def playground(workshop):
    return workshop.locator(".question").first


@pytest.fixture
def exercise(workshop):
    return workshop.locator(f"#{example('code').label}")


@pytest.mark.parametrize("name", pages_with("code"))
def test_an_editor_holds_its_starter_and_from_a_file_says_how_to_serve_the_book(as_file, name):
    for source in (source for source in of_kind("code") if source.page == name):
        exercise = as_file.locator(f"#{source.label}")
        assert draft(exercise) == source.code().starter
        assert "make serve" in run(exercise)
        assert exercise.get_attribute("data-state") is None


@pytest.mark.parametrize("source", of_kind("code"), ids=lambda source: source.label)
def test_the_model_solution_passes_and_the_starter_and_the_mistake_fail(workshop, source):
    exercise, code = workshop.locator(f"#{source.label}"), source.code()
    for attempt, state in (
        (code.starter, "incorrect"),
        (code.solution, "correct"),
        (code.wrong, "incorrect"),
    ):
        said = run(exercise, attempt)
        assert exercise.get_attribute("data-state") == state, said
    assert printed(exercise).count("Traceback") == 0


def test_python_loads_on_first_use_alone_with_progress_and_a_stop_meanwhile_runs_nothing(open_page):
    page, requests = open_page("about:blank"), []
    page.context.on("request", lambda request: requests.append(request.url))
    exercise = open_page(example("code").page, context=page.context).locator(f"#{example('code').label}")
    write(exercise, "print('ran')")
    assert requests
    assert not [url for url in requests if "_runtime" in url]
    exercise.locator("button.run").click()
    expect(exercise.get_by_role("progressbar")).to_be_visible()
    exercise.locator("button.stop").click()
    assert finish(exercise).startswith("Stopped")
    run(exercise, "print('again')")
    assert printed(exercise) == "again\n"
    assert any(url.endswith("/course/book/_runtime/pyodide.asm.wasm") for url in requests)
    expect(exercise.get_by_role("progressbar")).to_be_hidden()


def test_a_page_loads_only_the_scripts_that_it_needs(site):
    assert not re.search(r"(exercises|editor)\.js", (site / "book/references.html").read_text("utf-8"))
    assert "editor.js" not in (site / "book/exercises.html").read_text("utf-8")


def test_the_page_runs_the_package_as_it_is_now(site):
    with ZipFile(site / "_runtime" / "minimax_spca.zip") as archive:
        names = archive.namelist()
        assert "minimax_spca/theory/rate.py" in names
        assert not [name for name in names if b"import sphinx" in archive.read(name)]
        assert [name for name in names if archive.read(name) != (ROOT / "src" / name).read_bytes()] == []


def test_the_libraries_start_from_bytecode_and_keep_their_source(playground):
    run(
        playground,
        "import argparse, inspect, os, random\n"
        "print(random.__file__[-4:], argparse.__file__[-3:], os.path.exists(np.__spec__.cached))\n"
        "print(inspect.getsource(np.tril).count('def tril'))",
    )
    assert printed(playground) == ".pyc .py True\n1\n"


def test_by_keyboard(exercise):
    keyboard = exercise.page.keyboard
    editor(exercise).press("ControlOrMeta+a")
    keyboard.type("if True:\nprint(6 / 4)")
    assert draft(exercise) == "if True:\n    print(6 / 4)"
    keyboard.press("Shift+Enter")
    finish(exercise)
    assert printed(exercise) == "1.5\n"
    for key in ("Enter", "Tab", "Tab", "Tab", "Shift+Tab", "Space"):
        keyboard.press(key)
    typed = "if True:\n    print(6 / 4)\n" + 13 * " "
    assert draft(exercise) == typed
    expect(exercise.locator(".keys")).to_contain_text("Escape and then Tab")
    keyboard.press("Escape")
    exercise.page.clock.fast_forward(10_000)
    for name in ("run", "stop", "reset"):
        keyboard.press("Tab")
        expect(exercise.locator(f"button.{name}")).to_be_focused()
    keyboard.press("Enter")
    expect(feedback(exercise)).to_contain_text("starting code is back")
    assert draft(exercise) == example("code").code().starter
    editor(exercise).press("ControlOrMeta+z")
    assert draft(exercise) == typed
    keyboard.press("Tab")
    expect(editor(exercise)).to_be_focused()


def test_stop_ends_a_loop_or_a_flood_and_keeps_the_draft(exercise):
    for source in ("print('in')\nwhile True: pass", "while True: print('in' * 99)"):
        write(exercise, source)
        exercise.locator("button.run").click()
        expect(exercise.locator(".printed")).to_contain_text("in", timeout=PATIENCE_MS)
        exercise.locator("button.stop").click()
        assert finish(exercise).startswith("Stopped")
        assert draft(exercise) == source
        assert len(printed(exercise)) < 21_000
    assert run(exercise, example("code").code().solution).startswith("Correct")


def test_an_exercise_that_never_ends_stops_itself(exercise):
    write(exercise, "while True: pass")
    exercise.locator("button.run").click()
    expect(feedback(exercise)).to_have_text("Running…", timeout=PATIENCE_MS)
    exercise.page.clock.fast_forward(31_000)
    assert "never ends" in finish(exercise)


def test_errors_are_the_readers_own_and_python_carries_on(playground):
    run(playground, "def f():\n    return ms.rate(500, 5, 10, 1)\nf()")
    assert re.findall(r'File "(.*)", line (\d)', printed(playground)) == [
        ("<your code>", "3"),
        ("<your code>", "2"),
    ]
    for source, words in {
        "import scipy.stats": "needs SciPy",
        "import matplotlib.pyplot as plt": "plot(x, y)",
        "def f(): f()\nf()": "RecursionError",
        "np.ones((16000, 16000)) + np.ones((16000, 16000))": "out of memory",
        "import os; os._exit(1)": "crashed",
    }.items():
        assert words in run(playground, source)
    playground.page.problems.clear()  # Pyodide logs its crash.
    run(playground, "ms.rate(n=1e10, p=10**9, s=123, lam=0.07)")
    assert float(printed(playground)) == pytest.approx(ms.rate(1e10, 10**9, 123, 0.07), rel=1e-12)


def test_the_playground_and_its_suggestions_run_and_plot(playground):
    suggestions = re.findall(
        r"```python\n(.*?)```", (ROOT / "notebooks/playground.md").read_text("utf-8"), re.DOTALL
    )
    assert suggestions
    playground.locator("button.reset").click()
    for source in (None, *suggestions):
        assert run(playground, source) == "Done.", printed(playground)
        curve = playground.locator(".plot path.ink").first
        assert curve.evaluate("path => path.getBBox().width") > 500
        assert curve.evaluate("path => getComputedStyle(path).stroke") != "none"


def test_what_the_readers_code_gives_stays_text(playground):
    markup = "<img src=x><b>bold</b>"
    run(playground, f"t = {markup!r}\nprint(t)\nplot({{t: [1, 2]}}, xlabel=t)\nraise ValueError(t)")
    for part in (".printed", ".x-label", ".legend", ".feedback"):
        expect(playground.locator(part)).to_contain_text(markup)
    expect(playground.locator("img, b")).to_have_count(0)
    own_markup = f"{markup}<div style='color:red' onclick='void 0' id='own'>kept</div>"
    run(
        playground,
        "from minimax_spca.display import Figure\n"
        f"class Own(Figure):\n    html = lambda self: {own_markup!r}\nOwn((), (), 'A figure.')",
    )
    assert playground.locator(".figures").inner_html() == "bold<div>kept</div>"


def test_a_failed_download_can_be_tried_again_and_a_wrong_media_type_does_no_harm(open_page, site):
    playground = open_page("notebooks/playground").locator(".question")
    context, wasm = playground.page.context, site / "_runtime" / "pyodide.asm.wasm"
    context.route("**/*.wasm", lambda route: route.fulfill(path=wasm, content_type="text/plain"))
    context.route("**/minimax_spca.zip", lambda route: route.fulfill(status=404))
    assert "could not start (minimax_spca.zip gave HTTP 404)" in run(playground, "1 + 1")
    context.unroute("**/minimax_spca.zip")
    assert run(playground) == "Done."
    playground.page.problems.clear()


def test_a_used_editor_is_accessible_in_both_themes_and_fits_a_phone(open_page):
    page = open_page("notebooks/playground", viewport={"width": 375, "height": 700}, reduced_motion="reduce")
    run(page.locator(".question"), f"# note\nplot([1, 2.5])\nprint('{'wide ' * 40}')\nif True: 1 / 0")
    load_axe(page)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        violations = page.evaluate("axe.run('.question')")["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == [], theme
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
