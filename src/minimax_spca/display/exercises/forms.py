"""The widgets in which Jupyter asks a question. Imported only there, because it needs ipywidgets."""

import json
import os
from collections.abc import Callable, Mapping
from functools import cache
from html import escape
from pathlib import Path
from time import monotonic
from typing import Any
from zlib import crc32

import ipywidgets as widgets
from IPython.display import DisplayHandle

from ..text import rich
from .feedback import Feedback

_STYLE = (
    "<style>.spca-exercise :is(.widget-html-content,.widget-htmlmath-content,pre){line-height:1.5}"
    ".jp-OutputArea:has(.spca-exercise) .spca-saved{display:none}</style>"
)
# A field holds back its last keystrokes until the kernel has answered earlier ones, so Enter can overtake them.
# They follow within a round trip, which is slow to a busy or distant kernel.
_OVERTAKEN_S = 1.0
_METADATA = "minimax_spca"


@cache
def _answers() -> dict[str, str]:
    """The answer last checked for each question, so that running its cell again does not clear it.

    They start as those in the outputs of the saved notebook, whose path Jupyter Server gives to its kernels.
    """
    try:
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
    except (KeyError, OSError, ValueError):  # A console, say, has no file.
        return {}
    outputs = (output for cell in cells for output in cell.get("outputs", ()))
    return dict(pair for output in outputs for pair in output.get("metadata", {}).get(_METADATA, {}).items())


class Reply:
    """The feedback in a widget, and again in an ordinary output, since a saved notebook keeps no widget."""

    def __init__(self, question: object) -> None:
        self.key = f"{crc32(repr(question).encode()):08x}"
        self.earlier_answer = _answers().get(self.key, "")
        self.widget, self.saved = widgets.HTMLMath(), DisplayHandle()
        self.saved.display({"text/html": ""}, raw=True)

    def show(self, answer: str, feedback: Feedback) -> None:
        _answers()[self.key] = answer
        # Only a message on unreadable text quotes the reader, and it is never typeset.
        words = (escape if feedback.state == "unreadable" else rich)(feedback.message)
        self.widget.value = framed = feedback.framed(words)
        saved = f'<div class="spca-saved">You answered <code>{escape(answer)}</code>.{framed}</div>'
        self.saved.update({"text/html": saved}, raw=True, metadata={_METADATA: {self.key: answer}})

    def clear(self) -> None:
        if self.widget.value:
            _answers().pop(self.key, None)
            self.widget.value = ""
            self.saved.update({"text/html": ""}, raw=True)


def make_button(description: str, action: Any) -> Any:
    button = widgets.Button(description=description, layout={"width": "6em", "flex": "none"})
    button.on_click(action)
    return button


def stack(*rows: Any) -> Any:
    return widgets.VBox([*rows, widgets.HTML(_STYLE)]).add_class("spca-exercise")


def text_field(
    question: object,
    request: str,
    mark: Callable[[str], Feedback],
    preview: Callable[[str], str] | None = None,
    placeholder: str = "a number, or a formula",
) -> Any:
    """A field and a button. The last answer is saved under the `repr` of `question`.

    `preview` turns what has been typed so far into a line to show below it, which may hold `$…$`.
    """
    reply = Reply(question)
    field = widgets.Text(reply.earlier_answer, placeholder=placeholder)
    entered = -float("inf")

    def check(_event: object = None) -> None:
        reply.show(field.value, mark(field.value))

    def enter(_field: object, _message: object, _buffers: object) -> None:
        nonlocal entered
        check()
        entered = monotonic()

    field.on_msg(enter)  # A field's only message is that Enter was pressed.
    field.observe(lambda _: check() if monotonic() - entered < _OVERTAKEN_S else reply.clear(), "value")
    if field.value:
        check()
    rows = [
        (widgets.HTMLMath if preview else widgets.HTML)(request),
        widgets.HBox([field, make_button("Check", check)]),
    ]
    if preview:
        rows.append(shown := widgets.HTMLMath())
        widgets.dlink((field, "value"), (shown, "value"), lambda text: rich(preview(text)))
    return stack(*rows, reply.widget)


def option_buttons(
    question: object, request: str, texts: Mapping[str, str], mark: Callable[[str], Feedback]
) -> Any:
    """A button for each key of `texts`, beside its text: radio buttons cannot hold mathematics."""
    reply = Reply(question)

    def choose(chosen: str) -> None:
        for name, button in buttons.items():
            button.button_style = "primary" if name == chosen else ""
        reply.show(chosen, mark(chosen))

    buttons = {name: make_button(name, lambda button: choose(button.description)) for name in texts}
    rows = [widgets.HBox([buttons[name], widgets.HTMLMath(rich(text))]) for name, text in texts.items()]
    if reply.earlier_answer in texts:
        choose(reply.earlier_answer)
    return stack(widgets.HTML(request), *rows, reply.widget)


def note(html: str) -> Any:
    return stack(widgets.HTML(html))
