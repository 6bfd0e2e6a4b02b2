"""Drives the built book in Chromium. No request may leave the machine and no error may be logged."""

import threading

import pytest
from playwright.sync_api import sync_playwright

from book.extension.serve import server
from tests.book.driving import (
    DESK,
    NO_BROWSER,
    PHONE,
    SITE,
    SLOW_LINE,
    SLOW_PROCESSOR,
    UNFOLD,
    launch,
    layout_shift,
    missing,
    requests_of,
)
from tests.book.tabs import SharedTabs, Tabs

pytest.register_assert_rewrite("tests.book.readings")


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), f"{SITE} holds no book: run `make book` first"
    return SITE


@pytest.fixture(scope="session")
def served(site, tmp_path_factory):
    """The book's address on loopback, under a sub-path as on GitHub Pages. It ends in a slash."""
    root = tmp_path_factory.mktemp("host")
    (root / "course").mkdir()
    (root / "course" / "book").symlink_to(site)
    with server(root, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/course/book/"
        running.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        if chromium is None:
            missing(
                "Chromium",
                "Install it with your package manager, or run `.venv/bin/playwright install --with-deps chromium`.",
            )
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, served):
    """open_page("notebooks/01_model", from_file=False, context=None, init_script=None, **context_options).

    Each call has fresh storage, unless it is given the `context` of an earlier page. `page.problems` lists the
    foreign requests, failed loads and errors so far; a test that expects some clears it.
    """
    tabs = Tabs(browser, served)
    yield tabs.open
    tabs.close()
    assert tabs.problems == []


@pytest.fixture(scope="session")
def _shared_tabs(browser, served):
    return SharedTabs(browser, served)


@pytest.fixture
def shared(_shared_tabs, request):
    """Pages that outlive a test. A test that fails takes them with it, so that it fails alone."""
    failures = request.session.testsfailed
    yield _shared_tabs
    problems = _shared_tabs.problems.copy()
    _shared_tabs.problems.clear()
    if problems or request.session.testsfailed > failures:
        _shared_tabs.close()
    assert problems == []


def _from_file(tabs, name):
    return tabs.open(name, from_file=True)


def _unfolded(tabs, name, hindrance, **options):
    page = tabs.open("about:blank", permissions=["clipboard-read", "clipboard-write"], **options)
    page.requested = requests_of(page)
    page.shift = layout_shift(page, f"{tabs.served}{name}.html", hindrance)
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(UNFOLD)
    return page


def _on_a_desk(tabs, name):
    return _unfolded(tabs, name, SLOW_LINE, viewport=DESK, color_scheme="light")


def _on_a_phone(tabs, name):
    return _unfolded(tabs, name, SLOW_PROCESSOR, viewport=PHONE, color_scheme="dark", has_touch=True)


@pytest.fixture
def as_file(shared, name):
    """The page `name`, opened as a file. A test may answer its exercises, but leaves its folds shut."""
    return shared.get(name, _from_file)


@pytest.fixture
def desk(shared, name):
    """The page `name`, served over a slow line, light and unfolded. `shift` and `requested` tell of its loading."""
    return shared.get(name, _on_a_desk)


@pytest.fixture
def phone(shared, name):
    """As `desk`, but dark, and on a small touch screen with a slow processor."""
    return shared.get(name, _on_a_phone)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that share a page go to one worker, in a row. Long jobs start first, so the workers end together."""

    def place(item):
        group = item.get_closest_marker("xdist_group")
        return not item.get_closest_marker("long"), not group, group.args if group else ()

    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if "workshop" in fixtures:
            item.add_marker(pytest.mark.xdist_group("workshop"))
            item.add_marker(pytest.mark.long)
        elif "shared" in fixtures:
            item.add_marker(pytest.mark.xdist_group(item.callspec.params["name"]))
    items.sort(key=place)


def pytest_terminal_summary(terminalreporter):
    reasons = {
        report.longrepr[2].removeprefix("Skipped: ") for report in terminalreporter.stats.get("skipped", [])
    }
    for reason in sorted(reason for reason in reasons if reason.startswith(NO_BROWSER)):
        terminalreporter.section("NO BROWSER", sep="!", red=True, bold=True)
        terminalreporter.line(reason, red=True, bold=True)
