"""The worksheet and its key: chosen on the index, and read back from the printed PDF."""

import json
import re
import subprocess
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from book.extension.tools import bundle
from tests.book.driving import PHONE, ROOT, load_axe
from tests.book.exercise_sources import EXERCISES
from tests.book.test_new_numbers import RENEWABLE
from tests.book.test_print import printed, words

# The first of each kind of question, a proof, and one with new numbers.
_FIRSTS = {(one.kind, "proof" in one.classes, one in RENEWABLE): one for one in reversed(EXERCISES)}
SAMPLE = [one for one in EXERCISES if one in _FIRSTS.values()]
TEXTS = "sections => sections.map(section => section.textContent)"


def ready(page):
    page.get_by_role("button", name="Print").wait_for()
    return page


def address(sources, **query):
    return "worksheet.html?" + urlencode({"exercises": " ".join(source.label for source in sources), **query})


def letters(text):
    """Without the spaces and signs that typesetting changes."""
    return re.sub(r"[^A-Za-z0-9]", "", text)


def prose(texts):
    """The longer stretches of these texts that are not mathematics."""
    return [piece for text in texts for piece in map(letters, text.split("$")[::2]) if len(piece) > 20]


def secrets(record):
    """Every remark and reason in a question's record."""
    if isinstance(record, list):
        return [text for item in record for text in secrets(item)]
    if not isinstance(record, dict):
        return []
    own = [*record.get("mistakes", ()), *([record["reason"]] if "reason" in record else [])]
    return own + secrets([value for name, value in record.items() if name != "instances"])


def test_a_sheet_of_every_exercise_holds_no_hint_remark_or_solution_even_unseen(open_page):
    page = ready(open_page(address(EXERCISES, code="A"), from_file=True))
    assert page.eval_on_selector_all("main > section", "all => all.map(one => one.id)") == [
        source.label for source in EXERCISES
    ]
    forbidden = ".hint, .checklist, .key, .remarks, .question, [data-key], [hidden], details, button, input, a:not([href^=http])"
    expect(page.locator("main").locator(forbidden)).to_have_count(0)
    texts = page.eval_on_selector_all("main > section", TEXTS)
    for source, text in zip(EXERCISES, texts, strict=True):
        assert not re.search(r"\$|\\\(|@\w+@", text), source.label
        assert not [secret for secret in prose(secrets(source.question)) if secret in letters(text)]
        if source.kind == "code":
            assert source.code().starter in text
            assert source.code().solution not in text


def test_the_key_of_every_exercise_has_an_answer_that_the_book_marks_right(open_page):
    page = ready(open_page(address(EXERCISES, code="A", key="yes"), from_file=True))
    keys = page.eval_on_selector_all(
        ".key", "all => all.map(key => [key.querySelector('.value')?.textContent, key.textContent])"
    )
    for source, (answer, text) in zip(EXERCISES, keys, strict=True):
        assert len(text.partition("Solution")[2]) > 20, source.label
        question = source.question and source.code()
        if source in RENEWABLE:
            (instance,) = (one for one in question.instances if one.question.check(answer).state == "correct")
            assert instance is not question.instances[0]
        elif source.kind == "typed":
            assert question.check(answer).state == "correct", source.label
        elif source.kind == "choice":
            assert question.lettered[answer[:3]].correct, source.label
        elif source.kind == "order":
            assert question.check(re.findall(r"\(\w\)", answer)).state == "correct", source.label
        elif source.kind == "flaw":
            assert answer.startswith(f"Line {question.flaw}. "), source.label
        elif source.kind == "code":
            assert text.count(question.solution) == 1, source.label
        elif source.kind == "formula":
            assert "any equal form" in answer, source.label


def test_a_sheet_and_its_key_are_chosen_on_the_index_and_printed(open_page, tmp_path):
    page = open_page("book/exercises", from_file=True, color_scheme="dark")
    expect(page.locator(".exercise-index input:visible")).to_have_count(0)
    page.get_by_text("Make a worksheet").press("Enter")
    for source in reversed(SAMPLE):
        page.locator(f'li:has(a[href$="#{source.label}"]) .pick').press("Space")
    code = '<b>"é\\ 7'
    page.get_by_label("Version code").fill(f" {code} ")
    page.get_by_label("Version code").press("Enter")
    sheet_pixels, sheet = printed(ready(page), tmp_path / "sheet")
    statements = page.eval_on_selector_all(".statement > p", TEXTS)
    assert page.locator(".version").inner_html() == 'Version &lt;B&gt;"É\\ 7'

    page.get_by_role("link", name="Change the exercises").click()
    page.reload()
    expect(page.locator("li .pick:checked")).to_have_count(len(SAMPLE))
    page.get_by_role("button", name="Show the key").click()
    _, key = printed(ready(page), tmp_path / "key")
    assert page.eval_on_selector_all(".statement > p", TEXTS) == statements

    assert np.median(sheet_pixels) == 1
    for document in (sheet, key):
        assert all(f"Version {code.upper()}" in words([one]) for one in document)
        assert len(re.findall(r"Exercise [B\d]+\.\d+, (?:warm-up|core|hard)", words(document))) == len(SAMPLE)
        assert not re.findall(r"Hint|Print|Change the|New numbers|Click|\\[a-z]+|\$", words(document))
    assert "Solution" not in words(sheet)
    assert words(key).count("Solution") == len(SAMPLE)
    for source in (source for source in SAMPLE if source.kind == "code"):
        assert letters(source.code().starter) in letters(words(sheet))
    for answer in page.locator("section:has(.slot) .value").all_text_contents():
        assert letters(answer) in letters(words(key))


def test_the_same_code_gives_the_same_numbers_whatever_else_is_ticked(open_page):
    def statement(sources, code):
        page = ready(open_page(address(sources, code=code)))
        return page.locator(f"#{RENEWABLE[0].label} .statement").text_content()

    first = statement(RENEWABLE[:1], "GROUP A")
    assert statement(SAMPLE[::-1], "  group a ") == first
    assert len({first, statement(RENEWABLE[:1], "GROUP B"), statement(RENEWABLE[:1], " ")}) == 3


def test_a_chapter_is_ticked_at_once_on_a_phone_and_a_bad_link_says_what_is_wrong(open_page):
    page = open_page("book/exercises.html?code=A", viewport=PHONE, has_touch=True)
    chapter = [source for source in EXERCISES if source.page == EXERCISES[0].page]
    whole = page.locator(".rubric .pick").first
    whole.tap()
    page.locator(".exercise-index li .exercise-kind").first.tap()
    assert whole.evaluate("box => box.indeterminate")
    expect(page.locator(".picker")).to_contain_text(f"{len(chapter) - 1} ticked")

    def assert_accessible():
        load_axe(page)
        assert (
            page.evaluate(
                "async () => (await axe.run()).violations.filter(v => /serious|critical/.test(v.impact))"
            )
            == []
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    assert_accessible()
    page.get_by_role("button", name="Show the sheet").tap()
    expect(ready(page).locator("main > section")).to_have_count(len(chapter) - 1)
    assert_accessible()
    for query, notice in {
        f"exercises={chapter[0].label}+<i>+constructor": "does not have them: <i>, constructor.",
        f"exercises={chapter[0].label}&code={'A' * 41}": "at most 40 characters",
        "code=A": "No exercise",
    }.items():
        page.goto(f"{page.url.partition('?')[0]}?{query}")
        expect(page.get_by_role("status")).to_contain_text(notice)


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    """places(codes, count): for each code, the instance that it gives each of twenty exercises."""
    module = tmp_path_factory.mktemp("version") / "version.cjs"
    bundle(ROOT / "book", "worksheet/version.js", module, "cjs")
    script = """const [module, codes, count] = JSON.parse(process.argv[1]), {placeFor} = require(module);
    console.log(JSON.stringify(codes.map(code => Array.from({length: 20}, (_, i) => placeFor(code, `ex-${i}`, count)))))"""
    return lambda codes, count: np.array(
        json.loads(subprocess.check_output(["node", "-e", script, json.dumps([str(module), codes, count])]))
    )


@pytest.mark.parametrize("count", [24, 31, 40])
def test_successive_codes_differ_in_every_exercise_and_no_sheet_comes_twice(places, count):
    runs = [
        list("ABCDEFGHIJKLMNOPQRSTUVW"),
        [f"{letter}-2027" for letter in "ABCDEFGH"],
        [f"quiz {number}b" for number in range(1, 23)],
        [str(number) for number in range(1, 130)],
        [str(10**30 + number) for number in range(-3, 4)],
    ]
    given = places([code for run in runs for code in run], count)
    assert (given.min(), given.max()) == (1, count - 1)
    assert len(np.unique(given, axis=0)) == len(given)
    for run in np.split(given, np.cumsum([len(run) for run in runs])[:-1]):
        for gap in range(1, 13):
            assert (run[gap:] != run[:-gap]).all()


def test_a_code_means_what_it_meant_when_sheets_were_printed_from_it(places):
    given = places(["A1", "a 1", "\u00a0Ａ\u200b１", "A01"], 40)
    assert given[:, :5].tolist() == [[37, 32, 22, 35, 35]] * 4
