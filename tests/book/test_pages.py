import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.book.driving import NOTEBOOKS, PAGES, PAINTED, PHONE, layout_shift, load_axe, transferred

MOST_SHIFT = 0.05
RINGED = """element => {
  const {outlineStyle, boxShadow} = getComputedStyle(element);
  return outlineStyle !== 'none' || boxShadow !== 'none';
}"""


@pytest.fixture(params=["desk", "phone"])
def screen(request, shared, name):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("name", [*PAGES, "search"])
def test_a_page_opens_as_a_file_with_its_mathematics_typeset(as_file, name):
    prose = as_file.evaluate("""() => {
      const copy = document.querySelector('#main-content').cloneNode(true);
      copy.querySelectorAll('.katex, pre, code, script, textarea, noscript').forEach(element => element.remove());
      return copy.textContent;
    }""")
    assert not re.findall(r".{0,30}(?:\$|\\[a-zA-Z(]|\{eval\}|\{prf:|```).{0,30}", prose)
    assert as_file.locator("h1").count() >= 1


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light(desk, served, name):
    assert 50_000 < transferred(desk, desk.requested, served) <= 800_000


@pytest.mark.parametrize("name", PAGES)
def test_a_page_loads_still(screen, name):
    assert screen.shift <= MOST_SHIFT


@pytest.mark.parametrize("name", PAGES)
def test_nothing_is_clipped_and_ticks_are_legible(screen, name):
    screen.evaluate(PAINTED)
    faults = screen.evaluate("""() => {
      const faults = [], all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
      if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
      const edge = document.querySelector('article.bd-article').getBoundingClientRect().right;
      for (const piece of all('span.math .katex-html > *, .katex-display')) {
        const scrolls = piece.closest('.results, .pst-scrollable-table-container');
        if (!scrolls && piece.getBoundingClientRect().right > edge + 1) faults.push('clipped: ' + piece.textContent);
      }
      for (const box of all('article :is(div, pre, span.katex-display)')) {
        if (box.scrollWidth <= box.clientWidth + 1) continue;
        const {overflowX, backgroundImage} = getComputedStyle(box), text = box.textContent.slice(0, 60);
        if (overflowX !== 'visible' && !backgroundImage.includes('gradient')) faults.push('cut with no sign: ' + text);
        if (box.matches('.output.stream pre')) faults.push('printed output is cut: ' + text);
      }
      for (const text of all('svg.axes text')) {
        if (/\\de[-−+]?\\d/.test(text.textContent)) faults.push("Python's notation: " + text.textContent);
        const box = text.getBoundingClientRect();
        if (parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 9) faults.push('tiny: ' + text.textContent);
        if (box.width && (box.left < 0 || box.right > innerWidth)) faults.push('off the page: ' + text.textContent);
      }
      for (const group of all('.ticks')) {
        const boxes = [...group.children].map(tick => [tick.textContent, tick.getBoundingClientRect()]);
        boxes.slice(1).forEach(([label, box], i) => {
          const before = boxes[i][1];
          if (Math.abs(box.top - before.top) < 1 && box.left < before.right && box.right > before.left)
            faults.push('ticks collide: ' + label);
        });
      }
      return faults;
    }""")
    assert faults == []


def test_a_link_to_an_exercise_loads_still(open_page, served):
    page = open_page("about:blank", viewport=PHONE)
    assert layout_shift(page, f"{served}notebooks/05_fano.html#ex-fano-best-test") <= MOST_SHIFT
    expect(page.locator("#ex-fano-best-test > .admonition-title")).to_be_in_viewport()


def test_the_shadow_on_a_wide_table_moves_to_the_side_that_is_hidden(open_page):
    page = open_page("notebooks/12_judge", viewport=PHONE)
    table = page.locator(".results.more-right").first.element_handle()
    assert table.get_attribute("class") == "results more-right"
    table.evaluate("box => box.scrollLeft = box.scrollWidth")
    page.evaluate(PAINTED)
    assert table.get_attribute("class") == "results more-left"


# The formulas are most of a page, and axe has nothing to say of their insides, which take the text's colour. It is shown
# only their TeX, without a change to the layout. Its own `exclude` would still walk them, and take three times as long.
# A rule has one impact, so those that cannot find anything serious need not run.
AXE = """async () => {
  const show = (parent, child) => Object.defineProperty(parent, 'childNodes', {value: [child], configurable: true});
  for (const hidden of document.querySelectorAll('.katex-mathml')) {
    show(hidden.parentElement, hidden);
    show(hidden, hidden.querySelector('annotation').firstChild);
  }
  document.createTreeWalker = (root, kinds) => Document.prototype.createTreeWalker.call(document, root, kinds,
    node => node.parentElement.matches('.katex') ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  const slight = axe._audit.rules.filter(rule => ['minor', 'moderate'].includes(rule.impact));
  const {violations} = await axe.run({
    resultTypes: ['violations'], rules: Object.fromEntries(slight.map(rule => [rule.id, {enabled: false}]))});
  delete document.createTreeWalker;
  document.querySelectorAll('.katex, .katex-mathml').forEach(element => delete element.childNodes);
  return violations;
}"""


@pytest.mark.parametrize("name", [*PAGES, "search"])
def test_axe_finds_nothing_serious(screen, name):
    assert screen.locator("html").get_attribute("data-theme") == (
        "dark" if screen.viewport_size == PHONE else "light"
    )
    load_axe(screen)
    serious = [
        (violation["id"], node["html"][:150], node["failureSummary"])
        for violation in screen.evaluate(AXE)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]
    assert serious == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_each_figure_has_a_text_alternative(site, name):
    html = (site / f"{name}.html").read_text("utf-8")
    alternatives = re.findall(r'class="panels" role="img" aria-label="([^"]*)"', html)
    assert len(alternatives) == html.count('data-panels="')
    assert all(len(text.split()) >= 10 and "$" not in text for text in alternatives)


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.targets = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "id":
                self.ids.append(value)
            elif name in ("href", "src") and not urlsplit(value).scheme:
                self.targets.add(value)


def test_every_internal_link_leads_somewhere(site):
    pages = {(path := site / f"{name}.html"): Links(path.read_text("utf-8")) for name in PAGES}
    broken = []
    for path, links in pages.items():
        for target in map(urlsplit, links.targets):
            file = (path.parent / unquote(target.path)).resolve() if target.path else path
            if not file.exists() or (target.fragment and unquote(target.fragment) not in pages[file].ids):
                broken.append((path.name, target.geturl()))
    assert broken == []
    assert sum(len(links.targets) for links in pages.values()) > 500


@pytest.mark.parametrize("from_file", [False, True])
def test_search_finds_a_chapter(open_page, from_file):
    page = open_page("notebooks/01_model", from_file=from_file)
    page.locator("button.search-button__button:visible").click()
    page.keyboard.type("Fano")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='05_fano']").first.click()
    page.wait_for_url(re.compile("05_fano"))
    assert "Fano" in page.locator("article h1").inner_text()


def test_the_menu_opens_on_a_phone(open_page):
    page = open_page("notebooks/01_model", viewport=PHONE)
    page.locator("button.primary-toggle:visible").click()
    page.locator("dialog[open] a[href='08_one_sparse.html']").click()
    page.wait_for_url(re.compile("08_one_sparse"))
    assert page.locator("article h1").inner_text().startswith("8.")


def test_a_tap_in_the_contents_closes_them_and_goes_to_the_section(open_page):
    page = open_page("notebooks/01_model", viewport=PHONE, has_touch=True)
    page.locator("button.secondary-toggle").tap()
    page.locator("dialog[open] a[href='#takeaway']").tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#takeaway h2")).to_be_in_viewport()
    expect(page.locator("#takeaway")).to_be_focused()


def test_the_bars_buttons_show_the_focus_and_get_it_back_on_escape(open_page):
    page = open_page("notebooks/01_model", viewport=PHONE, reduced_motion="reduce")
    page.evaluate("scrollTo(0, 2000)")
    page.keyboard.press("Shift")  # The browser draws rings once a key has been used.
    opened = page.locator("dialog[open], .dropdown-menu.show")
    for name in ("primary-toggle", "dropdown-toggle", "search-button", "secondary-toggle"):
        button = page.locator(f".bd-header-article button.{name}")
        button.focus()
        assert button.evaluate(RINGED), name
        page.keyboard.press("Enter")
        expect(opened).to_have_count(1)
        if name != "search-button":
            page.keyboard.press("Tab")
            assert page.locator(":focus").evaluate(RINGED), name
        page.keyboard.press("Escape")
        expect(opened).to_have_count(0)
        expect(button).to_be_focused()
        assert page.evaluate("scrollY") == 2000, name


def test_the_site_tells_github_to_keep_its_underscored_folders(site):
    assert (site / ".nojekyll").exists()


def test_the_front_door_leads_to_the_opening_page_with_its_logo(open_page):
    page = open_page("index")
    page.wait_for_url(re.compile("intro"))
    assert page.locator("link[rel=icon]").count() == 1
    assert page.locator(".navbar-brand img:visible").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
