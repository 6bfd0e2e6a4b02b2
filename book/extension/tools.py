"""Runs the programs that the build needs."""

import json
import subprocess
from pathlib import Path

from sphinx.errors import SphinxError


def run_tool(purpose: str, *command: str | Path, folder: Path | None = None, stdin: str = "") -> str:
    done = subprocess.run(
        command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise SphinxError(f"could not {purpose}:\n{done.stderr.strip()}")
    return done.stdout


def bundle(book: Path, entry: str, target: Path, kind: str = "iife", **constants: object) -> None:
    """Bundle a script of book/scripts, with `constants` defined. Classic scripts load from file:// too."""
    options = {
        "entryPoints": [f"scripts/{entry}"],
        "outfile": str(target),
        "format": kind,
        "define": {name: json.dumps(value) for name, value in constants.items()},
        "bundle": True,
        "minify": True,
        "target": "es2022",
    }
    # Through Node, as the place of esbuild's own program differs between systems.
    script = "require('esbuild').buildSync(JSON.parse(require('fs').readFileSync(0, 'utf8')))"
    command = ("node", "--input-type=commonjs", "--eval", script)
    run_tool(f"bundle book/scripts/{entry}", *command, folder=book, stdin=json.dumps(options))
