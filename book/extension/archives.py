"""The archives from which the Python in the page starts: its standard library, NumPy and the package."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .execution import PACKAGE
from .tools import run_tool

# The wheel must be built for the Pyodide of book/package.json.
NUMPY = "2.6.0"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
WHEEL_TAGS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


def _write_archive(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    """Write a zip file that is the same for the same members, and is either whole or absent."""
    partial = path.with_suffix(".partial")
    with ZipFile(partial, "w") as archive:
        for name, content in members:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    partial.replace(path)


def _runs_in_page(member: str) -> bool:
    """Whether a library's file is used at run time. Tests, stubs and headers are half of NumPy's wheel."""
    path = PurePosixPath(member)
    return not ({"tests", "f2py", "include"} & set(path.parts) or path.suffix in {".pyi", ".a", ".pxd"})


def package_archive(folder: Path) -> Path:
    """The package as it is now."""
    sources = sorted(path for ending in ("py", "css") for path in PACKAGE.rglob(f"*.{ending}"))
    path = folder / "minimax_spca.zip"
    _write_archive(
        path, ((file.relative_to(PACKAGE.parent).as_posix(), file.read_bytes()) for file in sources)
    )
    return path


def library_archives(folder: Path, pyodide: Path, package: Path) -> tuple[Path, Path]:
    """The standard library and NumPy, made unless `folder` has them.

    Both come as source, and compiling it would be half of every start. So what a start imports is compiled here.
    """
    release = json.loads((pyodide / "package.json").read_bytes())["version"]
    standard, numpy = folder / f"pyodide-{release}.zip", folder / f"numpy-{NUMPY}.zip"
    if not (standard.exists() and numpy.exists()):
        with TemporaryDirectory() as scratch:
            wheel = _download_numpy(Path(scratch))
            command = ("node", Path(__file__).with_name("precompile.mjs"), wheel, package)
            compiled = json.loads(run_tool("compile the page's libraries", *command))
            _repack(wheel, numpy, compiled["numpy"])
        _repack(pyodide / "python_stdlib.zip", standard, compiled["standard"])
    return standard, numpy


def _download_numpy(folder: Path) -> Path:
    pin = folder / "pin.txt"
    pin.write_text(f"numpy=={NUMPY} --hash=sha256:{NUMPY_SHA256}\n", "utf-8")
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *WHEEL_TAGS)
    run_tool("download NumPy for the page", *pip, "--requirement", pin, "--dest", folder)
    return next(folder.glob("*.whl"))


def _repack(source: Path, target: Path, compiled: dict[str, str]) -> None:
    with ZipFile(source) as archive:
        kept = [(name, archive.read(name)) for name in archive.namelist() if _runs_in_page(name)]
    _write_archive(target, kept + [(name, bytes.fromhex(code)) for name, code in sorted(compiled.items())])
