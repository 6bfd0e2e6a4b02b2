"""Installs the front-end packages, and puts the book's styles and scripts on its pages."""

import base64
import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError

from minimax_spca.display.figures import stylesheet

_LEAST_NODE = 20
# The first two must run before anything is painted.
_SCRIPTS = {"theme.js": None, "loading.js": None, "site.js": "defer"}


@cache
def _require_node() -> None:
    found = shutil.which("node") and shutil.which("npm")
    release = subprocess.check_output(["node", "--version"], text=True).strip() if found else ""
    if not release or int(release.lstrip("v").split(".")[0]) < _LEAST_NODE:
        # Not a SphinxError, which Jupyter Book would bury under two tracebacks.
        raise SystemExit(f"Building the book needs Node {_LEAST_NODE} or later, with npm: https://nodejs.org")


def node_modules(app: Sphinx) -> Path:
    """The folder of the packages in book/package-lock.json, installed if it is absent or out of date."""
    _require_node()
    book = Path(app.srcdir, "book")
    lock = (book / "package-lock.json").read_bytes()
    # Written last, so an interrupted installation is done again.
    installed = book / "node_modules" / ".installed-lock"
    if not installed.exists() or installed.read_bytes() != lock:
        command = [str(shutil.which("npm")), "ci", "--ignore-scripts", "--loglevel=error"]
        if subprocess.run(command, cwd=book, check=False).returncode:
            raise SphinxError("npm could not install the packages of book/package-lock.json")
        installed.write_bytes(lock)
    return installed.parent


def generated(app: Sphinx) -> Path:
    """A folder whose contents are copied into the root of the site."""
    return Path(app.doctreedir).parent / "generated"


def data_script(data: object) -> bytes:
    """A script from which `loadData` of book/scripts/files.js takes `data`."""
    return f"document.currentScript.data = {json.dumps(data)};\n".encode()


def with_fonts(css: str, folder: Path, names: str) -> str:
    """`css` with the WOFF2 files of `folder` that match `names` inside it. A font that came later would move the text."""

    def embed(match: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{base64.b64encode((folder / match[1]).read_bytes()).decode()})"

    return re.sub(rf"url\(((?:{names})\.woff2)\)", embed, css)


def _register_folders(app: Sphinx, config: Config) -> None:
    (generated(app) / "_static").mkdir(parents=True, exist_ok=True)
    config.html_extra_path.append(str(generated(app)))


def _add_assets(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    book, static = Path(app.srcdir, "book"), Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    sheets = [stylesheet(), *(path.read_text("utf-8") for path in sorted(book.glob("styles/*.css")))]
    typeface = node_modules(app) / "@fontsource" / "source-serif-4"
    (static / "book.css").write_text(with_fonts("\n".join(sheets), typeface, r"files/[\w-]+"), "utf-8")
    app.add_css_file("book.css", priority=900)
    (static / "fonts").mkdir(exist_ok=True)
    shutil.copy(typeface / "LICENSE", static / "fonts")
    for name, loading in _SCRIPTS.items():
        shutil.copyfile(book / "scripts" / name, static / name)
        app.add_js_file(name, loading_method=loading)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", _register_folders)
    app.connect("builder-inited", _add_assets)
    return {"parallel_read_safe": True}
