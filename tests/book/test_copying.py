"""What the copy buttons put on the clipboard."""

import ast
import code
import doctest
import subprocess
import sys

import pytest

from tests.book.driving import NOTEBOOKS


def copies(page):
    """For each copy button, the text beside it and the text that it copies."""
    found = []
    # A locator would search the page anew for each button.
    for button in page.query_selector_all("button.copybtn"):
        button.press("Enter")
        shown = button.evaluate("button => button.previousElementSibling.textContent")
        found.append((shown, page.evaluate("navigator.clipboard.readText()")))
    return found


@pytest.mark.parametrize("name", ["book/api"])
def test_each_example_of_the_package_runs_by_itself_and_gives_the_answers_shown(desk, name, capsys):
    examples = copies(desk)
    assert len(examples) > 50
    for shown, copied in examples:
        steps = doctest.DocTestParser().get_examples(shown)
        assert ast.dump(ast.parse(copied)) == ast.dump(ast.parse("".join(step.source for step in steps)))
        prompt = code.InteractiveConsole()  # It starts with no names, and shows values as Jupyter does.
        for line in [*copied.splitlines(), ""]:
            prompt.push(line)
        assert capsys.readouterr() == ("".join(step.want for step in steps), ""), copied


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name != "notebooks/playground"])
def test_a_chapters_code_is_copied_whole_and_needs_no_name_that_the_page_keeps_back(desk, name):
    cells = copies(desk)
    assert cells
    assert [copied for _, copied in cells] == [shown.removesuffix("\n") for shown, _ in cells]
    undefined_names = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "-"]
    program = "\n".join(copied for _, copied in cells)
    done = subprocess.run(undefined_names, input=program, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout
