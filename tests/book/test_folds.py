"""Hints, proofs and solutions that fold away."""

import re

from playwright.sync_api import expect

from tests.book.driving import PHONE
from tests.book.exercise_sources import example

CLOSED = re.compile("toggle-hidden")


def test_a_click_anywhere_on_a_bar_opens_that_fold_alone(open_page):
    page = open_page(example("typed").page, from_file=True)
    solution, closed = page.locator(".solution").first, page.locator(".toggle-hidden")
    bar, count = solution.locator(".admonition-title"), closed.count()
    expect(page.locator(".solution > .admonition-title a")).to_have_count(0)
    bar.evaluate("bar => bar.insertAdjacentHTML('afterbegin', '<em>A title with markup</em>')")
    box = bar.bounding_box()
    for x in (20, 80, 280, box["width"] - 25):
        for opened in (1, 0):
            bar.click(position={"x": x, "y": box["height"] / 2})
            expect(closed).to_have_count(count - opened)
            assert solution.evaluate("fold => fold.matches('.toggle-hidden')") != opened


def test_a_link_opens_the_fold_that_holds_its_target(open_page):
    page = open_page(example("typed").page, from_file=True)
    first, last = page.locator(".solution").first, page.locator(".solution").last
    inside = last.locator("section")
    page.locator("article h1").evaluate(
        "(h1, id) => h1.after(Object.assign(document.createElement('a'), {href: `#${id}`, text: 'There'}))",
        inside.get_attribute("id"),
    )
    for _ in range(2):
        page.get_by_role("link", name="There", exact=True).click()
        expect(last).not_to_have_class(CLOSED)
        expect(inside).to_be_in_viewport()
        last.locator(".toggle-button").click()
    page.reload()
    expect(last).not_to_have_class(CLOSED)
    expect(inside).to_be_in_viewport()
    expect(first).to_have_class(CLOSED)


def test_a_shut_fold_is_not_laid_out_and_once_open_its_wide_code_is_a_tab_stop(open_page):
    page = open_page(example("code").page, viewport=PHONE)
    solution = page.locator(".solution", has=page.locator("pre")).first
    code = solution.locator("pre").first
    assert code.bounding_box() is None
    page.wait_for_timeout(400)  # The theme's own look at what scrolls.
    solution.locator(".toggle-button").click()
    assert code.evaluate("code => code.scrollWidth > code.clientWidth")
    expect(code).to_have_attribute("tabindex", "0")
