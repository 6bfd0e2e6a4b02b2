"""Writes the page that prints a worksheet or its key, and cuts each exercise from the written pages for it."""

import shutil
from collections.abc import Mapping
from copy import copy
from html import escape
from pathlib import Path
from urllib.parse import urlsplit
from zlib import crc32

from bs4 import Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from minimax_spca.display.exercises.choice import MultipleChoice
from minimax_spca.display.exercises.code import CodeExercise
from minimax_spca.display.exercises.flaw import FindTheFlaw
from minimax_spca.display.exercises.formula import FormulaAnswer
from minimax_spca.display.exercises.order import ProofOrder
from minimax_spca.display.exercises.question import Question
from minimax_spca.display.exercises.slots import shown
from minimax_spca.display.exercises.typed import TypedAnswer
from minimax_spca.display.text import rich

from .exercises import Exercise, exercises_on
from .frontend import node_modules
from .instances import typeset_all, write_script
from .tools import bundle
from .written import WrittenPage, number, words

FOLDER, PAGE = "_worksheet", "worksheet.html"
_NOT_ON_PAPER = ".exercise-level, .controls, .offer, .headerlink, button, input, script, noscript, [hidden]"
_FOLDS = ".hint, .dropdown, details"
_QUESTION = "\ue002"  # Holds the place of a question in its statement.

_MARKDOWN = MarkdownIt().use(dollarmath_plugin)
_MARKDOWN.add_render_rule("math_inline", lambda _self, tokens, at, *_: rich(f"${tokens[at].content}$"))


def _asked(question: Question) -> str:
    """The question's form for print, so that nothing of the page's key or remarks comes with it."""
    line = "" if isinstance(question, CodeExercise) else '<p class="blank">Answer:</p>'
    return f'<div class="asked">{_MARKDOWN.render(question.markdown())}{line}</div>'


def _answer(question: Question) -> str:
    match question:
        case TypedAnswer():
            text = shown("answer", question.value, exact=question.tolerance == 0)
        case FormulaAnswer():
            factor = ", up to a constant factor" if question.up_to_constant else ""
            text = f"{question.preview(question.answer)}{factor}, or any equal form."
        case MultipleChoice():
            text = next(f"{letter} {one.text}" for letter, one in question.lettered.items() if one.correct)
        case ProofOrder():
            text = f"{question.model_answer}, or any order of these in which each step follows."
        case FindTheFlaw():
            text = question.model_answer
        case CodeExercise():
            return f"<pre>{escape(question.solution)}</pre>"
        case _:
            raise NotImplementedError(f"a worksheet's key has no form for the kind {question.kind!r}")
    return f'<p><span class="value">{rich(text)}</span></p>'


def _on_paper(part: Tag, page: WrittenPage, pages: Mapping[str, WrittenPage]) -> str:
    """What `part` holds, with no controls or ids. A link becomes words, which name what it led to."""
    for control in part.select(_NOT_ON_PAPER):
        control.extract()
    for element in part.find_all(id=True):
        del element["id"]
    for link in part.find_all("a", href=True):
        if urlsplit(str(link["href"])).scheme:
            continue
        path, anchor = page.destination(link)
        target = pages[path].by_id.get(anchor) if path in pages else None
        name = number(target) if target else ""
        if name and name.split()[-1] not in words(link):
            link.append(f" ({name})")
        link.unwrap()
    return part.decode_contents()


def _solution_to(name: str, page: WrittenPage) -> Tag:
    """A copy of its body. It is empty if there is no solution, of which the build has warned."""
    for title, box in page.solutions.items():
        if f"{title} ".startswith(f"Solution to {name} "):
            return copy(box.find_all("section")[0])
    return Tag(name="section")


def _cut(
    exercise: Exercise, page: WrittenPage, pages: Mapping[str, WrittenPage], typeset: Mapping[str, str]
) -> dict[str, str | None]:
    box, question = page.by_id[exercise.label], exercise.question
    name, title = number(box), copy(box.find_all(class_="admonition-title")[0])
    title.find_all(class_="caption-number")[0].extract()
    solution = _solution_to(name, page)
    body = copy(box.find_all("section")[0])
    checklists = body.select(".checklist")
    for fold in body.select(_FOLDS):
        fold.extract()
    solution.extend(checklists)
    answer = typeset[_answer(question)] if question else None
    if isinstance(question, CodeExercise) and question.solution in solution.get_text():
        answer = None
    for cell in body.select(".cell:has(.question)"):
        cell.replace_with(_QUESTION)
    instances = box.get("data-instances")
    return {
        "title": _on_paper(title, page, pages).strip().removeprefix("(").removesuffix(")"),
        "source": f"{name}, {exercise.level}",
        "statement": _on_paper(body, page, pages).replace(
            _QUESTION, typeset[_asked(question)] if question else ""
        ),
        "answer": answer,
        "answerTo": "Answer to the checked step" if exercise.is_proof else "Answer",
        "solution": _on_paper(solution, page, pages),
        "instances": str(instances).lstrip("./") if instances else None,
    }


def write_worksheet(app: Sphinx, pages: Mapping[str, WrittenPage]) -> None:
    site = Path(app.outdir)
    shutil.rmtree(site / FOLDER, ignore_errors=True)
    exercises = [(page, one) for page in app.env.collect_relations() for one in exercises_on(app.env, page)]
    questions = [one.question for _, one in exercises if one.question]
    typeset = typeset_all(app, [*map(_asked, questions), *map(_answer, questions)], PAGE)
    parts = {
        one.label: write_script(
            site, f"{FOLDER}/{one.label}.js", _cut(one, pages[f"{page}.html"], pages, typeset)
        )
        for page, one in exercises
    }
    script = site / "_static" / "worksheet.js"
    bundle(node_modules(app).parent, "worksheet/main.js", script, PARTS=parts)
    context = {
        "book": app.config.html_title or app.config.project,
        "digest": f"{crc32(script.read_bytes()):08x}",
    }
    (site / PAGE).write_text(app.builder.templates.render(PAGE, context), "utf-8")
