"""Runs each visible cell of an executed notebook alone, with the page's libraries only, and prints how it compares."""

import json
import re
import sys
from functools import cache
from pathlib import Path

NUMBER = re.compile(r"\d+(?:\.\d+)?")


def alike(first, second):
    """Whether two texts differ at most by two in the last digit of their numbers."""
    pairs = zip(NUMBER.findall(first), NUMBER.findall(second), strict=True)
    return NUMBER.sub("", first).split() == NUMBER.sub("", second).split() and all(
        abs(float(a) - float(b)) <= 2.5 * 10 ** -len(a.partition(".")[2]) for a, b in pairs
    )


def content(html):
    """The paths of a figure, and the words of a table or a read-out. A game's cell shows its figure alone."""
    html = re.sub(r'<div class="board">.*?</dl>', "", html)
    drawn = re.findall(r'class="ink"[^>]* d="([^"]*)"', html)
    return " ".join(drawn + re.findall(r"<(?:td|b|th scope=\"col\")>(.*?)</(?:td|b|th)>", html))


def compare(cells):
    from minimax_spca.display.exercises.cells import run_cell
    from minimax_spca.display.exercises.dependencies import absent_libraries
    from minimax_spca.experiments import bracket

    # Several cells ask for the same seeded simulations. Each is run once, under the same conditions as the rest.
    bracket.bracket = cache(bracket.bracket)
    sources = ["".join(cell["source"]) for cell in cells]
    for index, cell in enumerate(cells):
        if "remove-input" in cell["metadata"].get("tags", []) or absent_libraries(sources[: index + 1]):
            continue
        printed, text, html = [], "", ""
        request = {"source": sources[index], "above": [[one, one] for one in sources[:index]], "run": ""}
        outcome = json.loads(run_cell(json.dumps(request), printed.append))
        # The build has added the text of any later stream to the first.
        streams = [output for output in cell["outputs"] if "text" in output]
        for output in streams[:1] + [output for output in cell["outputs"] if "data" in output]:
            data = output.get("data", {"text/plain": output.get("text")})
            html += "".join(data.get("text/html", ""))
            text += "" if "text/html" in data else "".join(data["text/plain"])
        shown = "".join(one["html"] for one in outcome["shown"])
        same = alike("".join(printed), text) and alike(content(shown), content(html))
        yield index, outcome["feedback"] if same or not outcome["passed"] else "The output differs."


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(["scipy", "sklearn", "matplotlib", "joblib", "threadpoolctl"]))
    notebook = json.loads(Path(sys.argv[1]).read_bytes())
    print(json.dumps(dict(compare([cell for cell in notebook["cells"] if cell["cell_type"] == "code"]))))
