"""Opens the book's pages in Chromium, under a guard: no request may leave the machine."""

import re

from tests.book.driving import DESK, SITE

# Unlike a function, a pattern lets the book's own requests pass without a call to Python.
_FOREIGN = re.compile(r"^(?!file:|data:|blob:|http://127\.0\.0\.1:\d+/)")


class Tabs:
    """Pages that are closed together. `problems` lists their foreign requests, failed loads and errors."""

    def __init__(self, browser, served):
        self.browser, self.served = browser, served
        self.contexts, self.problems = [], []

    def open(self, name, *, from_file=False, context=None, init_script=None, **options):
        if context is None:
            context = self.browser.new_context(**{"viewport": DESK, **options})
            context.route(_FOREIGN, self._refuse)
            self.contexts.append(context)
        page = context.new_page()
        page.problems = problems = self.problems
        page.on("pageerror", lambda error: problems.append(f"uncaught: {error}"))
        page.on("console", lambda m: m.type == "error" and problems.append(f"{m.text} {m.location['url']}"))
        if init_script:
            page.add_init_script(init_script)
        base = SITE.as_uri() + "/" if from_file else self.served
        page.goto(name if ":" in name else base + name + ("" if ".html" in name else ".html"))
        return page

    def _refuse(self, route):
        self.problems.append(f"request to {route.request.url}")
        route.abort()

    def close(self):
        while self.contexts:
            self.contexts.pop().close()


class SharedTabs(Tabs):
    """Keeps the loads of one page of the book for the tests that follow, until another page is asked for."""

    def __init__(self, browser, served):
        super().__init__(browser, served)
        self.name, self.kept = None, {}

    def get(self, name, load):
        """What `load(self, name)` returns. It is called only the first time."""
        if name != self.name:
            self.close()
            self.name = name
        if load not in self.kept:
            self.kept[load] = load(self, name)
        return self.kept[load]

    def close(self):
        super().close()
        self.kept.clear()
