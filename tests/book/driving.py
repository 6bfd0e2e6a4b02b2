"""What the browser tests and the page benchmark share."""

import gzip
import os
import shutil
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import yaml

ROOT = Path(__file__).parents[2]
SITE = Path(os.environ.get("BOOK_HTML", ROOT / "_build" / "html")).resolve()

_toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
PAGES = [_toc["root"], *(chapter["file"] for part in _toc["parts"] for chapter in part["chapters"])]
NOTEBOOKS = [page for page in PAGES if page.startswith("notebooks/")]

PHONE, LANDSCAPE = {"width": 375, "height": 667}, {"width": 667, "height": 375}
DESK = {"width": 1280, "height": 900}

_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


NO_BROWSER = "BROWSER TESTS DID NOT RUN"


def missing(browser, advice):
    """Skip a test for want of a browser; on CI, fail it."""
    stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
    stop(f"{NO_BROWSER}: there is no {browser}. {advice}")


def launch(playwright):
    """A Chromium from PATH, else Playwright's own, else None."""
    # The headless shell makes no window, and so opens a page with less than half of the work.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        return None
    return playwright.chromium.launch(executable_path=path, args=_QUIET)


def move(slider, position):
    """Set a slider as dragging it does."""
    slider.evaluate(
        "(input, to) => { input.value = to; input.dispatchEvent(new Event('input', {bubbles: true})); }",
        position,
    )


UNFOLD = """async () => {
  document.querySelectorAll('.toggle-hidden .toggle-button').forEach(button => button.click());
  document.querySelectorAll('article details').forEach(details => (details.open = true));
  await document.fonts.ready;
}"""


PAINTED = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


# The command for the browser, how it is set while a page loads, and how afterwards.
SLOW_PROCESSOR = "Emulation.setCPUThrottlingRate", {"rate": 4}, {"rate": 1}
_LINE = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
SLOW_LINE = "Network.emulateNetworkConditions", _LINE | {"latency": 30, "downloadThroughput": 3e6}, _LINE


def layout_shift(page, url, hindrance=SLOW_PROCESSOR):
    """Go to `url` slowly, and add up how far the page jumps."""
    session, (command, slow, normal) = page.context.new_cdp_session(page), hindrance
    session.send("Network.enable")
    session.send(command, slow)
    page.goto(url)
    page.evaluate("document.fonts.ready")
    page.evaluate(PAINTED)
    session.send(command, normal)
    return page.evaluate("""() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({type: 'layout-shift', buffered: true});
      return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
    }""")


def requests_of(page):
    """The set of addresses that `page` asks for from now on."""
    requested = set()
    page.on("request", lambda request: requested.add(request.url))
    return requested


def transferred(page, requested, base):
    """The gzipped bytes of all that a page has `requested` of the book at `base`, once it is read to its end."""
    page.evaluate("scrollTo({top: document.body.scrollHeight, behavior: 'instant'})")
    page.evaluate(PAINTED)
    page.evaluate("document.fonts.ready")
    names = {unquote(urlsplit(url.removeprefix(base)).path) for url in requested if url.startswith(base)}
    return sum(map(_gzipped, names))


@cache
def _gzipped(name):
    return len(gzip.compress((SITE / name).read_bytes(), compresslevel=6))


# The theme gives a tab stop to whatever scrolls, but only a moment after the page has changed.
_TAB_STOPS_ARE_SET = """() => [...document.querySelectorAll('pre, .cell_output > .output, .pst-scrollable-table-container')]
  .every(box => box.tabIndex === 0 || box.scrollWidth <= box.clientWidth + 1 || getComputedStyle(box).overflowX === 'visible')"""


def load_axe(page):
    page.wait_for_function(_TAB_STOPS_ARE_SET, polling=100)
    page.add_script_tag(path=ROOT / "book/node_modules/axe-core/axe.min.js")
