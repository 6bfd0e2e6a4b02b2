"""Cuts from the written pages whatever a link refers to, for book/scripts/reading/previews.js to show."""

import hashlib
import re
import shutil
from copy import copy
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import Tag

from .frontend import data_script
from .written import STATEMENT, TEX_CLOSE, TEX_OPEN, WrittenPage, caption, has_class, number

FOLDER = "_previews"
_MARK = re.compile(r'(?<=<a) data-preview="\w+"')
_CONTROLS = ".controls, .cell_input, details, button, input, script, noscript"


def unmarked(html: str) -> str:
    """A page without the marks of an earlier build."""
    return _MARK.sub("", html)


def _with_its_formulas(paragraph: Tag) -> list[Tag]:
    """A paragraph, and the displays and further lines into which its last sentence runs."""
    parts = [paragraph]
    for following in paragraph.find_next_siblings(True):
        runs_on = parts[-1].name == "div" and following.name == "p" and following.get_text()[:1].islower()
        if not (runs_on or has_class(following, "math")):
            break
        parts.append(following)
    return parts


def _quoted(target: Tag) -> list[Tag]:
    """What a link to `target` shows. A link to a section, an exercise or a proof shows nothing."""
    if plot := target.css.closest(".plot"):
        return [plot, *filter(None, [caption(plot)])]
    if target.name == "p":
        return _with_its_formulas(target)
    if target.name == "span" and not target.contents and target.parent and target.parent.name == "p":
        return _with_its_formulas(target.parent)  # A paragraph's second label.
    return [target] if target.css.match(f"{STATEMENT}, div.math, .citation") else []


def _inert(part: Tag, page: WrittenPage) -> str:
    """A copy that can stand on any page: with no controls or ids, and with links from the book's root."""
    part = copy(part)
    for control in part.select(f"{_CONTROLS}, .citation > .label"):
        control.extract()
    if has_class(part, "plot"):
        part["class"] = "plot"
    for element in (part, *part.find_all(id=True)):
        del element["id"]
    for link in _internal_links(part):
        link["href"] = "#".join(page.destination(link))
    return str(part)


def _internal_links(root: Tag) -> list[Tag]:
    return [link for link in root.find_all("a", href=True) if not urlsplit(str(link["href"])).scheme]


def _onward(first: Tag, page: WrittenPage) -> str:
    """The words on the link from a preview to the thing itself."""
    if has_class(first, "citation"):
        return "Go to the references"
    chapter = re.match(r"\d+", page.title)
    place = f"Chapter {chapter[0]}" if chapter else f"“{re.sub(f'[{TEX_OPEN}{TEX_CLOSE}]', '', page.title)}”"
    name = number(first) or ("this line" if first.name == "p" else "the original")
    return f"Go to {name} in {place}"


def write_previews(site: Path, pages: dict[str, WrittenPage]) -> None:
    """Write one script for each thing that is referred to, and name that script on each link to it."""
    folder = site / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()

    @cache
    def script(path: str, anchor: str) -> str | None:
        page = pages[path]
        parts = _quoted(page.by_id[anchor])
        if not parts:
            return None
        preview = {"html": "".join(_inert(part, page) for part in parts), "onward": _onward(parts[0], page)}
        text = data_script(preview)
        # Named by its content, so that no browser's cache shows an old one.
        name = hashlib.sha256(text).hexdigest()[:12]
        (folder / f"{name}.js").write_bytes(text)
        return name

    for page in pages.values():
        lines = page.html.split("\n")
        for link in reversed(_internal_links(page.article)):
            path, anchor = page.destination(link)
            target = pages[path].by_id.get(anchor) if path in pages else None
            if target is None or not (name := script(path, anchor)):
                continue
            if any(parent is part for part in _quoted(target) for parent in link.parents):
                continue
            # Spliced in, as writing the parsed page back would respell all of it.
            assert link.sourceline is not None
            assert link.sourcepos is not None
            row, column = link.sourceline - 1, link.sourcepos + len("<a")
            lines[row] = f'{lines[row][:column]} data-preview="{name}"{lines[row][column:]}'
        marked, file = "\n".join(lines), site / page.path
        if marked != file.read_text("utf-8"):
            file.write_text(marked, "utf-8")
